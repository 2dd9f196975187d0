package scene

import (
	"image"
	"reflect"
	"slices"
)

// Changes returns boxes that cover all that differs between two scenes whose groups nest alike.
func Changes(before, after Group) []image.Rectangle {
	var boxes []image.Rectangle
	for i := range max(len(before.Nodes), len(after.Nodes)) {
		var pair [2]Node
		for k, g := range [2]Group{before, after} {
			if pair[k] = (Group{}); i < len(g.Nodes) {
				pair[k] = g.Nodes[i]
			}
		}
		boxes = append(boxes, changes(pair[0], pair[1])...)
	}
	for i := range boxes {
		boxes[i] = boxes[i].Add(after.Offset)
	}
	return boxes
}

func changes(before, after Node) []image.Rectangle {
	switch old := before.(type) {
	case Group:
		if now, ok := after.(Group); ok && old.Offset == now.Offset {
			return Changes(old, now)
		}
	case Shape:
		if now, ok := after.(Shape); ok && old.Fill == now.Fill && old.Stroke == now.Stroke && old.Width == now.Width {
			if slices.Equal(old.Path, now.Path) {
				return nil
			}
			return []image.Rectangle{changedEnd(old, now)}
		}
	}
	if reflect.DeepEqual(before, after) {
		return nil
	}
	return []image.Rectangle{before.bounds().Union(after.bounds())}
}

// changedEnd returns the box around what follows the common beginning of two shapes, so that a line that grows
// costs no more than its new part.
func changedEnd(a, b Shape) image.Rectangle {
	same := 0
	for same < min(len(a.Path), len(b.Path)) && a.Path[same] == b.Path[same] {
		same++
	}
	end := func(s Shape) image.Rectangle {
		from := same
		if from < len(s.Path) && s.Path[from].verb != 'M' {
			from-- // where the segment begins
			for s.Fill != 0 && s.Path[from].verb != 'M' {
				from--
			}
		}
		s.Path = s.Path[from:]
		return s.bounds()
	}
	return end(a).Union(end(b))
}

// Merged returns boxes that cover the same, with those that overlap made one.
func Merged(boxes []image.Rectangle) []image.Rectangle {
	var merged []image.Rectangle
	for _, box := range boxes {
		if i := slices.IndexFunc(merged, box.Overlaps); i >= 0 {
			merged[i] = merged[i].Union(box)
		} else if !box.Empty() {
			merged = append(merged, box)
		}
	}
	return merged
}
