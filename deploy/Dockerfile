# From the repository's root: docker build -f deploy/Dockerfile -t redink .
FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -tags nodynamic -trimpath -ldflags="-s -w -X main.release=$VERSION" -o /redink ./cmd/redink

FROM alpine:3.22
RUN apk add --no-cache ca-certificates redis \
  && adduser -D -H -u 10001 redink \
  && install -d -o redink -g redink -m 700 /var/lib/redink
COPY --from=build /redink /usr/local/bin/redink
USER redink
ENV REDINK_DATA=/var/lib/redink REDINK_LISTEN=:8080
VOLUME /var/lib/redink
EXPOSE 8080
ENTRYPOINT ["redink"]
