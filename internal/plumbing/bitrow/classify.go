package bitrow

// A ByteSet is a set of byte values, laid out as the two 16-byte tables that a vector shuffle can index.
type ByteSet [32]byte

func position(b byte) (index, bit byte) { return b&15 | b>>7<<4, 1 << (b >> 4 & 7) }

// Add puts b in the set.
func (s *ByteSet) Add(b byte) {
	index, bit := position(b)
	s[index&31] |= bit
}

// Remove takes b out of the set.
func (s *ByteSet) Remove(b byte) {
	index, bit := position(b)
	s[index&31] &^= bit
}

// Has reports whether b is in the set.
func (s *ByteSet) Has(b byte) bool {
	index, bit := position(b)
	return s[index&31]&bit != 0
}

// EveryByte returns the set of all 256 values.
func EveryByte() (s ByteSet) {
	for i := range s {
		s[i] = 0xff
	}
	return s
}

// Classify sets bit i of dst to whether src[i] is in the set. src holds 64 bytes for each word of dst.
func Classify(dst Plane, src []byte, set *ByteSet) {
	if len(dst) > 0 {
		classify(dst, src[:len(dst)*64], set)
	}
}

func classifyPortable(dst Plane, src []byte, set *ByteSet) {
	var member [256]uint8
	for b := range member {
		if set.Has(byte(b)) {
			member[b] = 1
		}
	}
	for i := range dst {
		var word uint64
		for shift := 0; shift < 64; shift += 8 {
			s := src[i*64+shift:][:8]
			eight := member[s[0]] | member[s[1]]<<1 | member[s[2]]<<2 | member[s[3]]<<3 |
				member[s[4]]<<4 | member[s[5]]<<5 | member[s[6]]<<6 | member[s[7]]<<7
			word |= uint64(eight) << shift
		}
		dst[i] = word
	}
}
