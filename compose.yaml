# docker compose up                                        a server on port 8080
# docker compose run --rm client play cards --reference    the reference client, against it
# docker compose --profile workers up --scale worker=3 worker
#                                                          in its place, one with a queue and 3 workers
services:
  server:
    build: &build
      context: .
      dockerfile: docker/Dockerfile
    ports:
      - "${PARLEY_PORT:-8080}:8080"
    volumes:
      - data:/data
    environment:
      PARLEY_CONTEST: /usr/local/share/parley/examples/contest.toml
    restart: unless-stopped
    # Docker's default keeps a log for ever.
    logging: &logging
      driver: json-file
      options: {max-size: 20m, max-file: "5"}
    cap_drop: [ALL]

  client:
    build: *build
    profiles: [client]
    entrypoint: [parley]
    command: [tasks]
    environment:
      PARLEY_SERVER: http://server:8080
    healthcheck:
      disable: true
    depends_on:
      server:
        condition: service_healthy

  # Makes the keys once, and copies the workers' file to a volume that holds no other.
  queue-keys:
    build: *build
    profiles: [workers]
    entrypoint: [sh, -ec]
    command:
      - |
        test -e /keys/nats.conf || parley-server queue-keys /keys
        cp -p /keys/worker.keys /worker-keys/
    volumes:
      - keys:/keys
      - worker-keys:/worker-keys
    network_mode: none
    healthcheck:
      disable: true
    cap_drop: [ALL]

  queue:
    build: *build
    profiles: [workers]
    entrypoint: [/usr/sbin/nats-server]
    command: [-c, /keys/nats.conf]
    volumes:
      - keys:/keys:ro
    networks: [default, workers]
    healthcheck:
      disable: true
    depends_on:
      queue-keys:
        condition: service_completed_successfully
    restart: unless-stopped
    logging: *logging
    cap_drop: [ALL]

  # It has the port and the data of `server`, so only one of the two can run.
  queue-server:
    extends: server
    profiles: [workers]
    command: [serve, --queue, "nats://queue:4222", --queue-keys, /keys/server.keys, --judges, "1"]
    volumes:
      - keys:/keys:ro
    depends_on: [queue]

  worker:
    build: *build
    profiles: [workers]
    command: [worker, --queue, "nats://queue:4222", --queue-keys, /worker-keys/worker.keys, --judges, "1"]
    volumes:
      - worker-keys:/worker-keys:ro
    networks: [workers]
    healthcheck:
      disable: true
    depends_on: [queue-server]
    restart: unless-stopped
    logging: *logging
    cap_drop: [ALL]

networks:
  workers:
    internal: true

volumes:
  data:
  keys:
  worker-keys:
