version: "2"

run:
  tests: true
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - lll
    - misspell
    - nilerr
    - unconvert
  settings:
    lll:
      line-length: 120
  exclusions:
    rules:
      # A struct tag cannot be broken, and those of the commands hold their help.
      - linters: [lll]
        source: 'help:"'
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
