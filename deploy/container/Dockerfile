# From the top of the repository: docker build -f deploy/container/Dockerfile -t tankarena-server .
ARG GO_IMAGE=docker.io/library/golang:1.27

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
COPY proto proto
COPY shared shared
COPY server server
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w" -o /out/ ./server/cmd/tankarena-server && mkdir /data

FROM scratch
# A relay needs these to check a wss:// server.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/tankarena-server /
COPY --from=build --chown=65532:65532 /data /data
COPY LICENSE /
USER 65532:65532
ENV TANKARENA_STATE_DIR=/data
VOLUME /data
EXPOSE 7777
ENTRYPOINT ["/tankarena-server"]
