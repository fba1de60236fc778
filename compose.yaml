# docker compose up                                        a server on port 8080
# docker compose run --rm client play cards --reference    the reference client, against it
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
    logging:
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

volumes:
  data:
