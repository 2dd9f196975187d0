package format

import (
	"maps"

	"github.com/latchkey/latchkey/internal/format/graphviz"
	"github.com/latchkey/latchkey/internal/format/worldfile"
	"github.com/latchkey/latchkey/internal/model/world"
)

func (p *plan) hasRooms() bool { return p.graph != nil || p.rooms != nil }

// addRoomFile takes a world file that has rooms, or names a Graphviz file, or both.
func (p *plan) addRoomFile(file *worldfile.File) error {
	if p.rooms = file; file.Graph.Text == "" {
		return nil
	}
	graph, err := p.readNamed(file.Graph.Text, file.Graph.Source)
	if err == nil {
		p.graph, err = graphviz.Read(graph.path, graph.content)
	}
	return err
}

func (p *plan) addRooms(b *world.Builder) error {
	if p.graph != nil {
		labels := graphviz.Labels{{}, {}}
		for _, file := range p.files {
			for role := range labels {
				maps.Copy(labels[role], file.Labels[role])
			}
		}
		if err := p.graph.AddTo(b, labels); err != nil {
			return err
		}
	}
	if p.rooms != nil {
		p.rooms.AddRooms(b)
	}
	return nil
}

// isRoomGraph tells a level from the other diagrams in a folder: something must say where it starts.
func isRoomGraph(path string, options Options) bool {
	text, err := options.readFile(path, 0)
	return err != nil || options.Legend != "" || options.Start != "" || graphviz.HasStart(text)
}
