# A blog with HTTPS and its private Redis:
#   REDINK_DOMAIN=blog.example.com docker compose -f deploy/compose.yaml up -d
name: redink

services:
  redink:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      REDINK_DOMAIN: ${REDINK_DOMAIN:?name the blog's domain}
      REDINK_ACME_EMAIL: ${REDINK_ACME_EMAIL:-}
      REDINK_SMTP: ${REDINK_SMTP:-}
      REDINK_LISTEN: ":8443"
      REDINK_HTTP_LISTEN: ":8080"
    ports: ["443:8443", "80:8080"]
    volumes: ["data:/var/lib/redink"]
    tmpfs: [/tmp]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    # Requests in flight get 15 seconds, and then Redis stops.
    stop_grace_period: 1m

# Without IPv6 on this network, Docker relays IPv6 visitors itself, and they all share its address and one rate limit.
networks:
  default:
    enable_ipv6: true

volumes:
  data:
