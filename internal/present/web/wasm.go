package web

import (
	"encoding/binary"
	"errors"
	"slices"
)

// The codes of WebAssembly's binary format that a data section needs.
const (
	wasmHeaderSize  = 8
	wasmDataSection = 11
	wasmI32Const    = 0x41
	wasmEnd         = 0x0b
)

var errWasmLayout = errors.New("the linker has laid out the WebAssembly in a way that is not known")

// joinSegments returns a WebAssembly module with its data in one piece. Go's linker cuts the data at runs of zeros, into
// 100,000 segments whose addresses take 176 kB more to compress than the zeros do.
func joinSegments(module []byte) ([]byte, error) {
	for rest := wasmReader(module[wasmHeaderSize:]); len(rest) > 0; {
		before := module[:len(module)-len(rest)]
		id := rest.number()
		section := wasmReader(rest.take(rest.number()))
		if id != wasmDataSection {
			continue
		}
		var memory []byte
		for range section.number() {
			if !slices.Equal(section.take(2), []byte{0, wasmI32Const}) {
				return nil, errWasmLayout
			}
			at := section.number() // signed, but an address reads the same
			section.take(1)
			data := section.take(section.number())
			memory = append(memory, make([]byte, max(at+len(data)-len(memory), 0))...)
			copy(memory[at:], data)
		}
		joined := slices.Concat([]byte{1, 0, wasmI32Const, 0, wasmEnd}, sized(memory))
		return slices.Concat(before, []byte{wasmDataSection}, sized(joined), rest), nil
	}
	return nil, errWasmLayout
}

func sized(data []byte) []byte { return append(binary.AppendUvarint(nil, uint64(len(data))), data...) }

// A wasmReader is what is still to be read.
type wasmReader []byte

func (r *wasmReader) take(size int) (taken []byte) {
	taken, *r = (*r)[:size], (*r)[size:]
	return taken
}

func (r *wasmReader) number() int {
	n, size := binary.Uvarint(*r)
	r.take(size)
	return int(n)
}
