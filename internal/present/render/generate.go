package render

// The pictures in the docs: go generate ./internal/present/render

//go:generate go run ../../../cmd/latchkey render ../../../examples/keep.toml -o ../../../docs/keep.svg
//go:generate go run ../../../cmd/latchkey render ../../../examples/keep.toml -o ../../../docs/keep.gif --cell 22
//go:generate go run ../../../cmd/latchkey render ../../../examples/escape.txt -o ../../../docs/reach.svg --show reach
//go:generate go run ../../../cmd/latchkey render ../../../examples/keep.toml -o ../../../docs/softlock.svg --start cellar:2,7 --finding 1
