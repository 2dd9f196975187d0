package web

import (
	"context"
	"hash/crc32"
	"os"
	"time"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/format/decode"
)

const (
	// Polling by name needs no special case for an editor that saves by renaming, or for a file that is missing for a while.
	pollInterval = 150 * time.Millisecond
	// clockGrain is the coarsest clock of a file system. A file as young as this can change and keep its time.
	clockGrain = 2 * time.Second
)

// A stamp is a file as it was when it was read.
type stamp struct {
	info     os.FileInfo // nil if it was missing
	checksum uint32
	young    bool
}

// reload loads the file, and returns the stamps of all that it tried to read, by path.
func (s *server) reload() map[string]*stamp {
	stamps, opts, held := map[string]*stamp{}, s.Loading, 0
	opts.ReadFile = func(path string) ([]byte, error) {
		info, _ := os.Stat(path) // before reading, so that a save in between is seen later
		data, err := decode.RegularFile(path, held)
		held += len(data)
		if stamps[path] == nil {
			stamps[path] = &stamp{info, crc32.ChecksumIEEE(data), true}
		}
		return data, err
	}
	entries, err := latchkey.LoadEach(s.ctx, s.File, &opts)
	var worlds []*latchkey.World
	for i, entry := range entries {
		if entry.Err == nil {
			worlds = append(worlds, entry.World)
		} else if entry.Name == s.Name || s.Name == "" && i == 0 {
			err = entry.Err
		}
	}
	s.show(s.File, "", worlds, err)
	return stamps
}

// follow reloads whenever a file changes, until the context ends.
func (s *server) follow(ctx context.Context, stamps map[string]*stamp) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		for path, stamp := range stamps {
			if stamp.changed(path) {
				stamps = s.reload()
				break
			}
		}
	}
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
	data, _ := decode.RegularFile(path, 0) // as in reload, a file that cannot be read counts as empty
	return crc32.ChecksumIEEE(data) != s.checksum
}
