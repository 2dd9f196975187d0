package render

import (
	"cmp"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/trace"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/present/render/scene"
)

const causeColor scene.Color = 0x7a3db8ff

// causeLabel is the word or two by which a link of a cause is marked.
func causeLabel(link latchkey.CauseLink) string {
	switch link.Role {
	case latchkey.CauseGoal:
		return "out of reach"
	case latchkey.CauseBlocks:
		return "in the way"
	case latchkey.CauseLies:
		return cmp.Or(link.Item, "needed")
	}
	return cmp.Or(map[string]string{"no_way_back": "no way back", "on_the_way": "on the way", "no_block": "no block"}[link.Why], link.Why)
}

// drawCause rings and labels each place that the finding's cause names, but for the focus, which has a ring of its own.
func (p *Picture) drawCause(focus world.Cell) scene.Group {
	var notes []Note
	for _, link := range p.finding.Cause {
		if link.At != nil {
			notes = append(notes, Note{*link.At, causeLabel(link)})
		}
	}
	return p.drawNotes(notes, focus)
}

// A Note is a word or two about a place.
type Note struct {
	At    latchkey.Place
	Label string
}

// drawNotes keeps clear of the focus, which may be 0.
func (p *Picture) drawNotes(notes []Note, focus world.Cell) scene.Group {
	const height = 16
	var rings, tags scene.Group
	var taken []scene.Point // the middles of the labels so far
	marked, radius := map[world.Cell]bool{focus: true}, max(p.markSize(), 22)*0.62
	if focus != 0 { // its label is above or below it
		taken = append(taken, p.centre(focus), p.centre(focus).Sub(scene.Pt(0, radius+height)))
	}
	for _, note := range notes {
		cell, placed := trace.Cell(p.w, note.At)
		if !placed || marked[cell] {
			continue
		}
		marked[cell] = true
		centre, label := p.centre(cell), note.Label
		half, away := pillWidth(label, height)/2, radius+height/2+2
		tag := scene.Pt(max(min(centre.X, float64(p.size.X)-half), half), centre.Y+away)
		for _, other := range taken {
			if d := tag.Sub(other); max(d.X, -d.X) < 2*half+height && max(d.Y, -d.Y) < height {
				tag.Y = centre.Y - away
			}
		}
		if tag.Y+height/2 > float64(p.size.Y) && centre.Y > away {
			tag.Y = centre.Y - away
		}
		taken = append(taken, tag)
		ring := scene.Circle(centre, radius)
		rings.Add(scene.Shape{Path: ring, Stroke: white, Width: 4.5})
		rings.Add(scene.Shape{Path: ring, Stroke: causeColor, Width: 2})
		tags.Add(pill(tag, label, height, causeColor))
	}
	return group(rings, tags)
}
