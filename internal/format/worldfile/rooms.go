package worldfile

import (
	"slices"

	"github.com/latchkey/latchkey/internal/format/tomlpos"
	"github.com/latchkey/latchkey/internal/format/traits"
	"github.com/latchkey/latchkey/internal/model/world"
)

// siteKeys are the keys of a [[room]], a [[way]] and a [[thing]], beside their traits.
var siteKeys = [...][]string{
	world.RoomRole:  {"name"},
	world.WayRole:   {"name", "between", "from", "to"},
	world.ThingRole: {"name", "room"},
}

// A site is one [[room]], [[way]] or [[thing]].
type site struct {
	role     world.Role
	name     string
	from, to world.Setting // the rooms that it names
	bothWays bool
	traits   world.Traits
}

// HasRooms reports whether the file is a room graph.
func (f *File) HasRooms() bool { return len(f.sites) > 0 }

// AddRooms adds the file's rooms, ways and things to the builder.
func (f *File) AddRooms(b *world.Builder) {
	for _, s := range f.sites {
		switch part, at := b.Define(s.traits), s.traits.Source; s.role {
		case world.RoomRole:
			b.AddRoom(s.name, part, at)
		case world.WayRole:
			b.AddWay(s.name, b.Room(s.from), b.Room(s.to), s.bothWays, part, at)
		case world.ThingRole:
			b.AddThing(s.name, b.Room(s.from), part, at)
		}
	}
}

func (f *File) readSites(top []string) {
	for role, own := range siteKeys {
		role := world.Role(role)
		header, keys := "[["+role.String()+"]]", slices.Concat(own, traits.Among(role.Allows()))
		for _, table := range f.Root.Get(role.String()).List() {
			only(table, header, keys, top)
			f.sites = append(f.sites, readSite(role, table))
		}
	}
	if floors := f.Root.Get("floor"); floors != nil && f.HasRooms() {
		floors.Fail(f.sites[0].traits.Source.Errorf("the world file has both floors and %ss", f.sites[0].role).
			Hintf("a world is either drawn or a room graph; keep one kind"))
	}
}

func readSite(role world.Role, table *tomlpos.Value) site {
	s := site{role: role, name: table.Get("name").Text(), traits: traits.Read(table)}
	s.traits.Source = table.Source
	if name := table.Get("name"); name != nil {
		s.traits.Source = name.KeySource
	}
	between, from, to := table.Get("between"), table.Get("from"), table.Get("to")
	switch {
	case role == world.RoomRole:
	case role == world.ThingRole && table.Get("room") == nil:
		table.Fail(table.Source.Errorf("the thing does not say where it is").Hintf(`add room = "its name"`))
	case role == world.ThingRole:
		s.from = table.Get("room").Setting()
	case between != nil && from == nil && to == nil:
		if rooms := between.List(); len(rooms) == 2 {
			s.from, s.to, s.bothWays = rooms[0].Setting(), rooms[1].Setting(), true
		} else {
			between.Expected(`two rooms, like ["hall", "vault"]`)
		}
	case between == nil && from != nil && to != nil:
		s.from, s.to = from.Setting(), to.Setting()
	default:
		table.Fail(table.Source.Errorf("the way does not say which two rooms it joins").
			Hintf(`give it either between = ["hall", "vault"], or from and to if it is one way`))
	}
	return s
}
