package bitrow

import "syscall"

// askForHugePages is only advice, so a refusal changes nothing.
func askForHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
