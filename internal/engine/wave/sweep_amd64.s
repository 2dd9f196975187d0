//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define S      DI
#define UNSEEN SI
#define NOW    R8  // the end of the list
#define LATER  R9  // likewise
#define PLACE  R10 // word and column, as they lie in seeds
#define WORD   R11
#define RUN    R12
#define FREE   R13
#define COLUMN R14
#define ROW    R15

// PUSH adds the cells in BX, less those that are seen, at the place in AX.
#define PUSH(list) \
	MOVL    AX, CX                \
	ANDQ    (UNSEEN)(CX*8), BX    \
	MOVQ    AX, (list)            \
	MOVQ    BX, seeds_cells(list) \
	LEAQ    seeds__size(list), CX \
	CMOVQNE CX, list

// DOUBLE is a step of bitrow.FillLeft, with the open cells in AX.
#define DOUBLE(shift) \
	MOVQ RUN, BX     \
	SHRQ $shift, BX  \
	ANDQ AX, BX      \
	ORQ  BX, RUN     \
	MOVQ AX, BX      \
	SHRQ $shift, BX  \
	ANDQ BX, AX

// OPEN sets end to the end of a list, and last to the furthest end that leaves room.
#define OPEN(list, end, last) \
	MOVQ list(S), AX                                \
	MOVQ (list+8)(S), end                           \
	SHLQ $4, end                                    \
	ADDQ AX, end                                    \
	MOVQ (list+16)(S), BX                           \
	SHLQ $4, BX                                     \
	LEAQ (-const_mostSeeds*seeds__size)(AX)(BX*1), BX \
	MOVQ BX, last

#define CLOSE(list, end) \
	SUBQ list(S), end \
	SHRQ $4, end      \
	MOVQ end, (list+8)(S)

#define MARK(half) \
	MOVQ half(AX), BX              \
	MOVQ (sweeper_rank+half)(S), CX \
	XORQ BX, CX                    \
	ANDQ RUN, CX                   \
	XORQ BX, CX                    \
	MOVQ CX, half(AX)

// func sweepBMI(s *sweeper) (work int)
TEXT ·sweepBMI(SB), NOSPLIT, $16-16
	MOVQ s+0(FP), S
	MOVQ sweeper_unseen(S), UNSEEN
	MOVL sweeper_row(S), ROW
	OPEN(sweeper_now, NOW, lastNow-8(SP))
	OPEN(sweeper_later, LATER, lastLater-16(SP))
	MOVQ $0, (sweeper_hit+seeds_cells)(S)
	XORL DX, DX

next:
	CMPQ NOW, sweeper_now(S)
	JEQ  done
	CMPQ NOW, lastNow-8(SP)
	JGT  done
	CMPQ LATER, lastLater-16(SP)
	JGT  done
	SUBQ $seeds__size, NOW
	MOVQ (NOW), PLACE
	MOVL PLACE, WORD
	MOVQ (UNSEEN)(WORD*8), FREE
	MOVQ seeds_cells(NOW), RUN
	ANDQ FREE, RUN
	JEQ  next
	INCQ DX
	MOVL seeds_column(NOW), COLUMN
	SHLQ $4, COLUMN
	ADDQ sweeper_columns(S), COLUMN

	MOVQ  column_rightward(COLUMN), AX
	ADDQ  AX, AX
	ANDQ  FREE, AX
	ORQ   RUN, AX
	LEAQ  (AX)(RUN*1), BX
	ANDNQ AX, BX, BX
	ORQ   BX, RUN

	MOVQ column_leftward(COLUMN), AX
	SHRQ $1, AX
	ANDQ FREE, AX
	MOVQ RUN, BX
	SHRQ $1, BX
	ANDQ AX, BX
	JEQ  filled
	DOUBLE(1)
	DOUBLE(2)
	DOUBLE(4)
	DOUBLE(8)
	DOUBLE(16)
	DOUBLE(32)

filled:
	ANDNQ FREE, RUN, FREE
	MOVQ  FREE, (UNSEEN)(WORD*8)
	MOVQ  WORD, AX
	SHLQ  $4, AX
	ADDQ  sweeper_ranks(S), AX
	MARK(rankBits_low)
	MARK(rankBits_high)
	MOVQ  sweeper_targets(S), AX
	MOVQ  (AX)(WORD*8), AX
	ANDQ  RUN, AX
	JEQ   aside
	MOVQ  PLACE, sweeper_hit(S)
	MOVQ  AX, (sweeper_hit+seeds_cells)(S)
	MOVQ  $0, lastNow-8(SP)                // this word is the last

aside:
	MOVQ RUN, BX
	SHRQ $1, BX
	LEAQ (RUN)(RUN*1), AX
	ORQ  AX, BX
	MOVQ PLACE, AX
	PUSH(LATER)

	SUBQ ROW, AX
	MOVQ RUN, BX
	CMPL AX, sweeper_aimedRow(S)
	JLT  upAway
	PUSH(NOW)
	JMP  down

upAway:
	PUSH(LATER)

down:
	LEAQ (PLACE)(ROW*1), AX
	MOVQ RUN, BX
	CMPL WORD, sweeper_aimedRow(S)
	JLT  downNearer
	PUSH(LATER)
	JMP  ends

downNearer:
	PUSH(NOW)

ends:
	RORXQ $63, RUN, AX
	TESTQ $3, AX
	JEQ   next
	MOVQ  $(1<<32+1), FREE // a word and a column
	MOVQ  PLACE, AX
	SUBQ  FREE, AX
	MOVQ  RUN, BX
	SHLQ  $63, BX
	TESTB $1, column_leftward(COLUMN)
	JEQ   leftAway
	PUSH(NOW)
	JMP   right

leftAway:
	PUSH(LATER)

right:
	LEAQ (PLACE)(FREE*1), AX
	MOVQ RUN, BX
	SHRQ $63, BX
	CMPQ column_rightward(COLUMN), $0
	JGE  rightAway
	PUSH(NOW)
	JMP  next

rightAway:
	PUSH(LATER)
	JMP next

done:
	CLOSE(sweeper_now, NOW)
	CLOSE(sweeper_later, LATER)
	MOVQ DX, work+8(FP)
	RET
