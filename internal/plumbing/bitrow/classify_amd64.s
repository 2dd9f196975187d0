//go:build !purego

#include "textflag.h"

// A byte's low nibble and top bit pick a byte of the set; the rest of its high nibble picks the bit.
#define MEMBERS(from, to) \
	VMOVDQU   from, Y0    \
	VPXOR     Y0, Y12, Y1 \
	VPSRLW    $4, Y0, Y2  \
	VPSHUFB   Y0, Y8, Y0  \
	VPSHUFB   Y1, Y9, Y1  \
	VPAND     Y2, Y11, Y2 \
	VPOR      Y0, Y1, Y0  \
	VPSHUFB   Y2, Y10, Y2 \
	VPAND     Y0, Y2, Y0  \
	VPCMPEQB  Y0, Y2, Y0  \
	VPMOVMSKB Y0, AX      \
	MOVL      AX, to

#define BROADCAST(value, x, y) \
	MOVQ         $value, AX \
	VMOVQ        AX, x      \
	VPBROADCASTQ x, y

// func classifyAVX2(dst *uint64, src *byte, words int, set *ByteSet)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ words+16(FP), CX
	MOVQ set+24(FP), DX
	VBROADCASTI128 (DX), Y8
	VBROADCASTI128 16(DX), Y9
	BROADCAST(0x8040201008040201, X10, Y10)
	BROADCAST(0x0f0f0f0f0f0f0f0f, X11, Y11)
	BROADCAST(0x8080808080808080, X12, Y12)

word:
	MEMBERS((SI), (DI))
	MEMBERS(32(SI), 4(DI))
	ADDQ $64, SI
	ADDQ $8, DI
	DECQ CX
	JNZ  word
	VZEROUPPER
	RET

// func classifyAVX512(dst *uint64, src *byte, words int, set *ByteSet)
TEXT ·classifyAVX512(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ words+16(FP), CX
	MOVQ set+24(FP), DX
	VBROADCASTI32X4 (DX), Z8
	VBROADCASTI32X4 16(DX), Z9
	BROADCAST(0x8040201008040201, X10, Z10)
	BROADCAST(0x8080808080808080, X12, Z12)

word:
	VMOVDQU64 (SI), Z0
	VPXORQ    Z0, Z12, Z1
	VPSRLW    $4, Z0, Z2
	VPSHUFB   Z0, Z8, Z0
	VPSHUFB   Z1, Z9, Z1
	VPERMB    Z10, Z2, Z2 // the table repeats, so the bits above the nibble do no harm
	VPORQ     Z0, Z1, Z0
	VPTESTMB  Z0, Z2, K1
	KMOVQ     K1, (DI)
	ADDQ      $64, SI
	ADDQ      $8, DI
	DECQ      CX
	JNZ       word
	VZEROUPPER
	RET
