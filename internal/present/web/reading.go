package web

import (
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"time"

	"github.com/latchkey/latchkey/internal/format/decode"
)

// clockGrain is the coarsest clock of a file system. A file as young as this can change and keep its time.
const clockGrain = 2 * time.Second

// A reading remembers all that it was asked for, to tell when any of it has changed.
type reading struct {
	files   map[string]*stamp
	folders map[string][]string
}

// A stamp is a file as it was when it was read.
type stamp struct {
	info     os.FileInfo // nil if it was missing
	checksum uint32
	failure  string
	young    bool
}

func newReading() *reading { return &reading{map[string]*stamp{}, map[string][]string{}} }

func (r *reading) read(path string, held int) ([]byte, error) {
	info, _ := os.Stat(path) // before reading, so that a save in between is seen later
	data, err := decode.RegularFile(path, held)
	if r.files[path] == nil {
		r.files[path] = &stamp{info, crc32.ChecksumIEEE(data), fmt.Sprint(err), true}
	}
	return data, err
}

func (r *reading) list(folder string) []string {
	r.folders[folder] = decode.FilesIn(folder)
	return r.folders[folder]
}

func (r *reading) changed() bool {
	for path, stamp := range r.files {
		if stamp.changed(path) {
			return true
		}
	}
	for folder, names := range r.folders {
		if !slices.Equal(names, decode.FilesIn(folder)) {
			return true
		}
	}
	return false
}

func (s *stamp) readsLike(other *stamp) bool {
	return s.checksum == other.checksum && s.failure == other.failure
}

func (s *stamp) changed(path string) bool {
	info, err := os.Stat(path)
	if err != nil || s.info == nil {
		return (err != nil) != (s.info == nil)
	}
	if !os.SameFile(info, s.info) || info.Size() != s.info.Size() || !info.ModTime().Equal(s.info.ModTime()) || info.Mode() != s.info.Mode() {
		return true
	}
	if !s.young {
		return false
	}
	s.young = time.Since(info.ModTime()).Abs() < clockGrain
	data, _ := decode.RegularFile(path, 0) // as in read, a file that cannot be read counts as empty
	return crc32.ChecksumIEEE(data) != s.checksum
}
