# Build from the repository's root: docker build -f docker/Dockerfile -t parley .
# That has C, C++, Java, JavaScript and Python. Add --target full for all languages.

FROM debian:bookworm-slim AS base
ENV DEBIAN_FRONTEND=noninteractive
COPY scripts/packages/runtime.txt /tmp/packages.txt
# curl is for the health check.
RUN apt-get update \
 && grep -v '^#' /tmp/packages.txt | xargs apt-get install -y --no-install-recommends curl \
 && rm -rf /var/lib/apt/lists/* /tmp/packages.txt

FROM base AS toolchain
COPY scripts/packages/build.txt /tmp/packages.txt
RUN apt-get update \
 && grep -v '^#' /tmp/packages.txt | xargs apt-get install -y --no-install-recommends nodejs npm \
 && rm -rf /var/lib/apt/lists/* /tmp/packages.txt

FROM toolchain AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,id=parley-ccache,target=/ccache \
    CCACHE_DIR=/ccache scripts/build -DPARLEY_TESTS=OFF \
 && cmake --install build --prefix /opt/parley --component programs --strip

FROM base AS runtime
COPY scripts/packages/judge.txt /tmp/packages.txt
# The JDK's installation fails without the folder of manuals, which the slim image lacks.
# nats-server, /keys and /worker-keys are for the profile `workers` of compose.yaml.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && grep -v '^#' /tmp/packages.txt | xargs apt-get install -y --no-install-recommends nats-server \
 && rm -rf /var/lib/apt/lists/* /tmp/packages.txt
RUN useradd --uid 10001 --create-home parley \
 && install -d -o parley -g parley /data \
 && install -d -o parley -g parley -m 700 /keys /worker-keys
USER 10001
WORKDIR /data
ENV PARLEY_LISTEN=0.0.0.0:8080 PARLEY_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s \
  CMD curl --fail --silent --noproxy '*' "http://127.0.0.1:${PARLEY_LISTEN##*:}/healthz" || exit 1
ENTRYPOINT ["parley-server"]
CMD ["serve"]

FROM mambaorg/micromamba:2 AS micromamba

FROM runtime AS full
USER root
RUN --mount=source=scripts,target=/src/scripts \
    --mount=from=micromamba,source=/bin/micromamba,target=/usr/local/bin/micromamba \
    /src/scripts/install-dependencies --languages all \
 && rm -rf /var/lib/apt/lists/*
USER 10001
COPY --from=build /opt/parley /usr/local

FROM runtime
COPY --from=build /opt/parley /usr/local
