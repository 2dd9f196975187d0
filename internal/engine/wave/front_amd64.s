//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both loops keep the records in DI, the slots in SI, their count in CX, the next one's index in BX and the level in DX.
// The first list is R8 with length R9, and the second R10 with length R11.
#define LOAD_LISTS \
	MOVQ 8(R8), R9   \
	MOVQ (R8), R8    \
	MOVQ 8(R10), R11 \
	MOVQ (R10), R10

// func approachAMD64(r *records, slots []slot, level uint16, free, paid *[]slot)
TEXT ·approachAMD64(SB), NOSPLIT, $0-56
	MOVQ    r+0(FP), DI
	MOVQ    records_all(DI), DI
	MOVQ    slots_base+8(FP), SI
	MOVQ    slots_len+16(FP), CX
	MOVWLZX level+32(FP), DX
	MOVQ    free+40(FP), R8
	MOVQ    paid+48(FP), R10
	LOAD_LISTS
	XORL    BX, BX
	JMP     more

next:
	MOVL    (SI)(BX*4), AX
	MOVL    AX, (R8)(R9*4)
	MOVL    AX, (R10)(R11*4)
	SHRL    $const_indexShift, AX
	MOVWLZX (DI)(AX*2), R12
	MOVL    R12, R13
	ANDL    $~const_solid, R13
	ORL     DX, R13
	XORL    R15, R15
	CMPL    R12, DX
	CMOVLCC R12, R13
	SETCS   R15                // it rose
	MOVW    R13, (DI)(AX*2)
	ANDL    R15, R12           // and is breakable, the lowest flag
	SUBL    R12, R15
	ADDQ    R15, R9
	ADDQ    R12, R11
	INCQ    BX

more:
	CMPQ BX, CX
	JLT  next
	MOVQ free+40(FP), R8
	MOVQ paid+48(FP), R10
	MOVQ R9, 8(R8)
	MOVQ R11, 8(R10)
	RET

// STEP writes a neighbour of the slot in AX, whose record is at R14 and steps at R12, and keeps it if it is below the level.
#define STEP(offset, list, length) \
	MOVLQSX offset(R15)(R12*8), R13 \
	CMPW    (R14)(R13*2), DX        \
	LEAL    (AX)(R13*4), R13        \
	MOVL    R13, (list)(length*4)   \
	ADCQ    $0, length

// func spreadAMD64(r *records, slots []slot, level uint16, nearer, further *[]slot) (done int)
TEXT ·spreadAMD64(SB), NOSPLIT, $0-64
	MOVQ    r+0(FP), DI
	LEAQ    records_steps(DI), R15
	MOVQ    records_all(DI), DI
	MOVQ    slots_base+8(FP), SI
	MOVQ    slots_len+16(FP), CX
	MOVWLZX level+32(FP), DX
	MOVQ    nearer+40(FP), R8
	MOVQ    further+48(FP), R10
	LOAD_LISTS
	XORL    BX, BX
	JMP     more

next:
	MOVL    (SI)(BX*4), AX
	MOVL    AX, R14
	SHRL    $const_indexShift, R14
	LEAQ    (DI)(R14*2), R14
	TESTB   $const_unusual, (R14)
	JNZ     stop
	LEAL    (AX)(AX*1), R12              // a bearing's steps take twice 8 bytes
	ANDL    $(2*const_bearings-1), R12
	STEP(0, R8, R9)
	STEP(4, R8, R9)
	STEP(8, R10, R11)
	STEP(12, R10, R11)
	INCQ    BX

more:
	CMPQ BX, CX
	JLT  next

stop:
	MOVQ nearer+40(FP), R8
	MOVQ further+48(FP), R10
	MOVQ R9, 8(R8)
	MOVQ R11, 8(R10)
	MOVQ BX, done+56(FP)
	RET
