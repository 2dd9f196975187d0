package editor

import (
	"path"
	"path/filepath"
)

// Merge returns the levels of several files as one project. Levels touch only those of their own file.
func Merge(projects []*Project) *Project {
	if len(projects) == 1 {
		return projects[0]
	}
	merged := &Project{File: filepath.Dir(projects[0].File), GlobalIDs: true}
	for _, p := range projects {
		merged.GlobalIDs = merged.GlobalIDs && p.GlobalIDs
		for _, l := range p.Levels {
			own := *l
			if p.GlobalIDs || l.Placed {
				own.World = path.Join(Stem(p.File), l.World)
			}
			merged.Levels = append(merged.Levels, &own)
		}
	}
	return merged
}
