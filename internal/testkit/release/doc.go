// Package release holds the slow tests of the command as it is shipped: the ways to install it, and its refusal of
// inputs past the limits. Run them with "go test -tags release ./internal/testkit/release"; they need git and goreleaser.
package release
