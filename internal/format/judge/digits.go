package judge

import "encoding/binary"

const (
	eachByte = 0x0101010101010101
	eachPair = 0x0001000100010001
)

// packDigits copies the regular beginning of a row of digits up to top, several at a time, and returns how many bytes and cells that was.
func packDigits(row, text []byte, top byte) (taken, cells int) {
	if len(text) > 1 && text[1] == ' ' {
		cells = packSpaced(row[:min(len(row), len(text)/2)], text, top)
		return 2 * cells, cells
	}
	for ; cells+8 <= min(len(text), len(row)); cells += 8 {
		eight := binary.LittleEndian.Uint64(text[cells:])
		if digits := eight ^ '0'*eachByte; (digits|(digits+excess(top)*eachByte))&(0x80*eachByte) != 0 {
			break
		}
		binary.LittleEndian.PutUint64(row[cells:], eight)
	}
	return cells, cells
}

// excess is what sets the top bit of a digit above top, when added to its value.
func excess(top byte) uint64 { return uint64(0x7f - (top - '0')) }

// packSpacedPortable fills the row, eight cells at a time, for as long as each digit is followed by one space.
func packSpacedPortable(row, text []byte, top byte) (cells int) {
	for ; cells+8 <= len(row); cells += 8 {
		low := binary.LittleEndian.Uint64(text[2*cells:]) ^ (' '<<8|'0')*eachPair
		high := binary.LittleEndian.Uint64(text[2*cells+8:]) ^ (' '<<8|'0')*eachPair
		if (low|high)&^(0x7f*eachPair)|((low+excess(top)*eachPair)|(high+excess(top)*eachPair))&(0x80*eachPair) != 0 {
			break
		}
		low, high = (low|low>>8)&0x0000ffff0000ffff, (high|high>>8)&0x0000ffff0000ffff
		binary.LittleEndian.PutUint64(row[cells:], uint64(uint32(low|low>>16))|(high|high>>16)<<32|'0'*eachByte)
	}
	return cells
}
