//go:build !purego

package bitrow

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestClassifyWithoutAVX512(t *testing.T) {
	defer func(had bool) { cpu.X86.HasAVX512VBMI = had }(cpu.X86.HasAVX512VBMI)
	cpu.X86.HasAVX512VBMI = false
	TestClassifyAgreesWithItsPortableTwinAndTheSet(t)
}
