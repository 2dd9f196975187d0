//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define WORDS SI
#define QUEUE DI
#define MASK  R8
#define HEAD  R9
#define TAIL  R10
#define ROW   R11
#define FIND  R12
#define ZERO  R13
#define INDEX R14
#define RUN   R15

// TOUCH is front.touch for the word whose index is in AX.
#define TOUCH(cells) \
	MOVQ    TAIL, BX                      \
	ANDQ    MASK, BX                      \
	MOVL    AX, (QUEUE)(BX*4)             \
	SHLQ    $5, AX                        \
	MOVQ    word_touched(WORDS)(AX*1), BX \
	MOVQ    word_unseen(WORDS)(AX*1), CX  \
	MOVQ    BX, DX                        \
	ORQ     cells, DX                     \
	MOVQ    DX, word_touched(WORDS)(AX*1) \
	ANDQ    CX, DX                        \
	TESTQ   CX, BX                        \
	CMOVQNE ZERO, DX                      \
	NEGQ    DX                            \
	ADCQ    $0, TAIL

// func spreadBMI2(f *front) int
TEXT ·spreadBMI2(SB), NOSPLIT, $16-16
	MOVQ f+0(FP), AX
	MOVQ front_words(AX), WORDS
	MOVQ front_queue(AX), QUEUE
	MOVQ (front_queue+8)(AX), MASK
	DECQ MASK
	MOVQ front_head(AX), HEAD
	MOVQ front_tail(AX), TAIL
	MOVQ front_row(AX), ROW
	LEAQ front_finds(AX), FIND
	LEAQ const_wordsPerSpread(HEAD), BX
	MOVQ BX, end-8(SP)
	XORL ZERO, ZERO

next:
	CMPQ HEAD, TAIL
	JEQ  done
	CMPQ HEAD, end-8(SP)
	JEQ  done
	MOVQ HEAD, AX
	INCQ HEAD
	ANDQ MASK, AX
	MOVL (QUEUE)(AX*4), INDEX
	MOVQ INDEX, AX
	SHLQ $5, AX
	ADDQ WORDS, AX

	// One addition finds the top of each run that has a seed. The nth top belongs to the nth bottom,
	// and a run is twice its top less its bottom.
	MOVQ  word_bump(AX), BX
	ANDNQ word_unseen(AX), BX, BX // open
	MOVQ  word_touched(AX), CX
	ANDQ  BX, CX                  // seeds
	LEAQ  (BX)(CX*1), DX
	ANDNQ BX, DX, RUN
	ORQ   CX, RUN                 // filled to the right
	MOVQ  BX, CX
	SHRQ  $1, CX
	ANDNQ BX, CX, CX              // all tops
	LEAQ  (BX)(BX*1), DX
	ANDNQ BX, DX, DX              // all bottoms
	PEXTQ CX, RUN, BX
	PDEPQ DX, BX, BX
	ANDQ  CX, RUN
	ADDQ  RUN, RUN
	SUBQ  BX, RUN

	MOVQ  RUN, BX
	SHRQ  $1, BX
	LEAQ  (RUN)(RUN*1), CX
	ORQ   word_touched(AX), BX
	ORQ   CX, BX
	MOVQ  BX, word_touched(AX)
	MOVQ  word_unseen(AX), CX
	ANDNQ CX, BX, DX
	MOVQ  DX, word_unseen(AX)
	ANDQ  CX, BX                 // reached
	ANDQ  word_pickups(AX), BX
	MOVQ  INDEX, find_word(FIND)
	MOVQ  BX, find_cells(FIND)
	LEAQ  find__size(FIND), CX
	CMOVQNE CX, FIND

	MOVQ INDEX, AX
	SUBQ ROW, AX
	TOUCH(RUN)
	LEAQ (INDEX)(ROW*1), AX
	TOUCH(RUN)
	RORXQ $63, RUN, AX
	TESTQ $3, AX
	JEQ  next

	// The run is at an end of its word.
	MOVQ RUN, AX
	SHRQ $63, AX
	MOVQ AX, right-16(SP)
	SHLQ $63, RUN
	LEAQ -1(INDEX), AX
	TOUCH(RUN)
	LEAQ 1(INDEX), AX
	TOUCH(right-16(SP))
	JMP  next

done:
	MOVQ f+0(FP), AX
	MOVQ HEAD, front_head(AX)
	MOVQ TAIL, front_tail(AX)
	LEAQ front_finds(AX), AX
	SUBQ AX, FIND
	SHRQ $4, FIND
	MOVQ FIND, ret+8(FP)
	RET
