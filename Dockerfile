FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-X github.com/ogive/ogive/platform/build.version=$VERSION" -o /ogive ./cmd/ogive \
    && packaging/notices > /THIRD-PARTY-NOTICES.txt && mkdir -m 700 /data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /ogive /THIRD-PARTY-NOTICES.txt /src/LICENSE /
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV OGIVE_ADDR=0.0.0.0:8080 OGIVE_DATA=/data TMPDIR=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/ogive"]
CMD ["serve"]
