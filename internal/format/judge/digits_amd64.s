//go:build !purego

#include "textflag.h"

// PACK takes 16 pairs from the cell in AX on. As a number, a good pair is from " 0" to that plus the digits' range.
#define PACK \
	VMOVDQU      (SI)(AX*2), Y0 \
	VPSUBW       Y8, Y0, Y1     \
	VPMAXUW      Y1, Y7, Y7     \
	VPAND        Y9, Y0, Y0     \
	VEXTRACTI128 $1, Y0, X1     \
	VPACKUSWB    X1, X0, X0     \
	VMOVDQU      X0, (DI)(AX*1)

#define BROADCAST(x, y) \
	VMOVD        AX, x \
	VPBROADCASTW x, y

// func packSpacedAVX2(row, text *byte, cells int, top byte) bool
TEXT ·packSpacedAVX2(SB), NOSPLIT, $0-33
	MOVQ    row+0(FP), DI
	MOVQ    text+8(FP), SI
	MOVQ    cells+16(FP), CX
	MOVL    $0x2030, AX
	BROADCAST(X8, Y8)
	MOVL    $0x00ff, AX
	BROADCAST(X9, Y9)
	MOVBLZX top+24(FP), AX
	SUBL    $0x30, AX
	BROADCAST(X10, Y10)
	VMOVDQA Y10, Y7
	SUBQ    $16, CX
	XORL    AX, AX

sixteen:
	PACK
	ADDQ $16, AX
	CMPQ AX, CX
	JLT  sixteen

	// The last sixteen may overlap the ones before.
	MOVQ   CX, AX
	PACK
	VPXOR  Y10, Y7, Y7
	VPTEST Y7, Y7
	SETEQ  ret+32(FP)
	VZEROUPPER
	RET
