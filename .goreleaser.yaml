# Builds the release archives into dist/: goreleaser release --snapshot --clean
version: 2
project_name: latchkey

before:
  hooks: [go run ./cmd/playground playground]

builds:
  - main: ./cmd/latchkey
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/latchkey/latchkey/internal/present/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "latchkey_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README*, docs, examples, playground, schema/*.json]

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# The archives are the release; where they are published is up to whoever builds them.
release:
  disable: true
