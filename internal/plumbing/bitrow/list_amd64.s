//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define WRITE(offset) \
	TZCNTQ AX, DX               \
	ADDL   R8, DX               \
	MOVL   DX, offset(DI)(BX*4) \
	BLSRQ  AX, AX

// func listCellsBMI(dst []int32, p Plane, first int32) int
TEXT ·listCellsBMI(SB), NOSPLIT, $0-64
	MOVQ  dst_base+0(FP), DI
	MOVQ  dst_len+8(FP), R10
	SUBQ  $const_ListSlack, R10
	MOVQ  p_base+24(FP), SI
	MOVQ  p_len+32(FP), CX
	MOVL  first+48(FP), R8
	XORL  R9, R9
	TESTQ CX, CX
	JEQ   done

word:
	MOVQ    (SI), AX
	MOVQ    R9, BX
	POPCNTQ AX, DX
	ADDQ    DX, R9
	CMPQ    R9, R10
	JGT     full

four:
	WRITE(0)
	WRITE(4)
	WRITE(8)
	WRITE(12)
	LEAQ 4(BX), BX
	JNE  four
	ADDQ $8, SI
	ADDL $64, R8
	DECQ CX
	JNE  word

done:
	MOVQ R9, ret+56(FP)
	RET

full:
	MOVQ $-1, ret+56(FP)
	RET
