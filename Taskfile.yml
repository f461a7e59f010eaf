version: "3"

tasks:
  run:
    desc: Build and start the blog (arguments go after --)
    cmd: scripts/run {{.CLI_ARGS}}

  dev:
    desc: Serve the blog at http://127.0.0.1:7331 with live reload
    cmd: scripts/dev

  generate:
    desc: Turn the templ files into Go
    cmd: go tool templ generate

  bundle:
    desc: Bundle the editor into static/editor
    cmd: scripts/bundle

  lint:
    desc: Run the static checks (-- --fix mends what it can)
    cmd: scripts/lint {{.CLI_ARGS}}

  test:
    desc: Run the tests with the race detector (arguments go after --)
    cmd: scripts/test {{.CLI_ARGS}}

  build:
    desc: Build a static binary into dist/
    deps: [generate]
    cmd: CGO_ENABLED=0 go build -tags nodynamic -trimpath -ldflags='-s -w' -o dist/ ./cmd/redink

  package:
    desc: Build archives and .deb packages into dist/ (targets such as linux/arm64 go after --)
    cmd: scripts/package {{.CLI_ARGS}}

  bench:
    desc: Measure the built binary with wrk (options go after --)
    deps: [build]
    cmd: go run ./internal/testkit/bench {{.CLI_ARGS}}

  lighthouse:
    desc: Score the front page and an article with Lighthouse
    cmd: scripts/lighthouse

  vendor:
    desc: Refresh the vendored browser libraries from npm
    cmd: scripts/vendor
