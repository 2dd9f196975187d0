package world

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/suggest"
)

// In a room graph each room, way and thing is a site: a floor of one cell, named after it. The cells follow each
// other on the canvas from firstSite, in the order in which they were added, and are no neighbours for that.
const (
	siteStride = 64
	firstSite  = siteStride
)

// A Role says what a site is.
type Role uint8

// The roles.
const (
	RoomRole Role = iota
	WayRole
	ThingRole
)

func (r Role) String() string { return [...]string{"room", "way", "thing"}[r] }

// Allows returns the traits that a site of that role can have.
func (r Role) Allows() Flags {
	const common = Needs | NeedsNot | Spends | Gives | Toggles | Sets | Again | Crumbles | Resets | Deadly | Unless
	if r == RoomRole {
		return common | Start | Exit | Final | Checkpoint
	}
	return common | Costly
}

// A Site is a room, a way or a thing of a room graph.
type Site struct {
	Cell     Cell
	From, To Cell // a way's rooms; for a thing, both are its room; for a room, itself
	Role     Role
	BothWays bool
}

// Site returns what a cell of a room graph is.
func (w *World) Site(c Cell) Site { return w.Sites[c-firstSite] }

// Leads returns the ways that can be taken from a room and the things in it, in the order in which they were added.
func (w *World) Leads(room Cell) []Cell {
	return w.leads[w.firstLead[room-firstSite]:w.firstLead[room-firstSite+1]]
}

// A siteDraft is a site under construction.
type siteDraft struct {
	Site
	tile    TileID
	repeats int32 // further ways that would have its name
	name    string
	source  Source
}

// AddRoom adds a room to a room graph, and returns its cell. A zero part has no traits.
func (b *Builder) AddRoom(name string, part Part, at Source) Cell {
	c := firstSite + Cell(len(b.sites))
	b.checkName(RoomRole, name, at)
	return b.addSite(Site{Role: RoomRole, From: c, To: c}, name, part, at)
}

// AddThing adds a thing that is used from inside a room.
func (b *Builder) AddThing(name string, room Cell, part Part, at Source) Cell {
	b.checkName(ThingRole, name, at)
	return b.addSite(Site{Role: ThingRole, From: room, To: room}, name, part, at)
}

// AddWay adds a way from one room to another. An empty name stands for "from-to", or "from>to" if it is one way.
func (b *Builder) AddWay(name string, from, to Cell, bothWays bool, part Part, at Source) Cell {
	if name != "" {
		b.checkName(WayRole, name, at)
	} else if b.err == nil {
		joint := ">"
		if bothWays {
			joint = "-"
		}
		name = b.sites[from-firstSite].name + joint + b.sites[to-firstSite].name
		if c, taken := b.siteNamed[name]; taken && b.sites[c-firstSite].Role == WayRole {
			first := &b.sites[c-firstSite]
			first.repeats++
			name += "#" + strconv.Itoa(int(first.repeats)+1)
		}
	}
	return b.addSite(Site{Role: WayRole, From: from, To: to, BothWays: bothWays}, name, part, at)
}

// Room returns the cell of the room of that name. If there is none, that is the builder's error.
func (b *Builder) Room(name Setting) Cell {
	c, ok := b.siteNamed[name.Text]
	if ok && b.sites[c-firstSite].Role == RoomRole || b.err != nil {
		return c
	}
	err := name.Source.Errorf("there is no room %.60q", name.Text).Hintf("add it as a room")
	if rooms := b.roomNames(); len(rooms) > 0 {
		err.Hintf("%s", choose(name.Text, rooms, "the rooms are"))
	}
	b.fail(err)
	return 0
}

func (b *Builder) roomNames() (names []string) {
	for i := range b.sites {
		if b.sites[i].Role == RoomRole {
			names = append(names, b.sites[i].name)
		}
	}
	return names
}

// checkName refuses a name that could not be read back from a play.
func (b *Builder) checkName(role Role, name string, at Source) {
	switch {
	case name == "":
		b.fail(at.Errorf("a %s has no name", role).Hintf("give it one"))
	case strings.ContainsFunc(name, func(r rune) bool { return r == ',' || r == '#' || unicode.IsControl(r) }):
		b.fail(at.Errorf("a %s cannot be named %.60q", role, name).Hintf("leave out commas, # and control characters, as a play is a list of names"))
	case strings.TrimSpace(name) != name:
		b.fail(at.Errorf("the name %.60q begins or ends with white space", name).Hintf("take it out"))
	}
}

func (b *Builder) addSite(site Site, name string, part Part, at Source) Cell {
	if len(b.sites) == MaxSites {
		b.fail(at.Errorf("more than %d rooms, ways and things", MaxSites).Hintf("check a part of the world at a time"))
	}
	if part.Kind != nil && part.Flags&AllFlags&^site.Role.Allows() != 0 {
		b.fail(at.Errorf("the %s %.60q cannot have %s", site.Role, name, part.Flags&AllFlags&^site.Role.Allows()).
			Hintf("a %s can have %s", site.Role, site.Role.Allows()&^NeedsNot))
	}
	if b.err != nil {
		return 0
	}
	if b.siteNamed == nil {
		b.siteNamed = map[string]Cell{}
	}
	site.Cell = firstSite + Cell(len(b.sites))
	if b.siteNamed[name] = site.Cell; len(b.siteNamed) == len(b.sites) {
		b.fail(b.nameTaken(name, site.Role, at))
		return 0
	}
	tile := Bare
	if part.Kind != nil {
		tile = b.stack(Bare, Part{Kind: part.Kind})
	}
	b.sites = append(b.sites, siteDraft{Site: site, tile: tile, name: name, source: at})
	return site.Cell
}

func (b *Builder) nameTaken(name string, role Role, at Source) error {
	first := b.sites[slices.IndexFunc(b.sites, func(s siteDraft) bool { return s.name == name })]
	where := ""
	if first.source.Line > 0 {
		where = " on line " + strconv.Itoa(first.source.Line)
	}
	return at.Errorf("the name %.60q is used twice: for this %s, and for a %s%s", name, role, first.Role, where).Hintf("give each a name of its own")
}

// laySites makes the canvas, the floors and the adjacency of a room graph.
func (a *assembly) laySites() {
	w, n := a.w, len(a.sites)
	w.Stride = siteStride
	w.Codes = bitrow.Resize(w.Codes, (n/siteStride+3)*siteStride)
	fill(w.Codes, byte(Void))
	w.Floors, w.Sites = slices.Grow(w.Floors, n)[:n], slices.Grow(w.Sites, n)[:n]
	starts := bitrow.Zeroed(w.firstLead, n+2)
	eachLead := func(visit func(room int32, lead Cell)) {
		for _, s := range w.Sites {
			if s.Role != RoomRole {
				visit(s.From-firstSite, s.Cell)
			}
			if s.BothWays && s.To != s.From {
				visit(s.To-firstSite, s.Cell)
			}
		}
	}
	for i := range a.sites {
		s := &a.sites[i]
		w.Sites[i] = s.Site
		w.Floors[i] = Floor{Name: s.name, Width: 1, Height: 1, Source: s.source, Sheet: i, Column: i % siteStride, Row: i/siteStride + 1}
		w.setTile(s.Cell, s.tile)
	}
	eachLead(func(room int32, _ Cell) { starts[room+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	w.leads = bitrow.Resize(w.leads, int(starts[n+1]))
	eachLead(func(room int32, lead Cell) {
		w.leads[starts[room+1]] = lead
		starts[room+1]++
	})
	w.firstLead = starts
}

// findSite returns the cell of the room, way or thing of that name.
func (w *World) findSite(s Setting) (Cell, error) {
	name := strings.TrimSpace(s.Text)
	if i := slices.IndexFunc(w.Floors, func(f Floor) bool { return f.Name == name }); i >= 0 {
		return firstSite + Cell(i), nil
	}
	return 0, s.Source.Errorf("there is no room, way or thing %.60q", name).Hintf("%s", choose(name, w.floorNames(), "the names are"))
}

// findStand is FindCell for a place on which a player is to stand.
func (w *World) findStand(what string, s Setting) (Cell, error) {
	c, err := w.FindCell(s)
	if err == nil && len(w.Sites) > 0 && w.Site(c).Role != RoomRole {
		return 0, s.Source.Errorf("the %s cannot be %.60q, which is a %s", what, s.Text, w.Site(c).Role).Hintf("name a room")
	}
	return c, err
}

// warnOfLoneRooms finds the rooms that no way leads to.
func (a *assembly) warnOfLoneRooms() {
	const mostWarnings = 20
	w := a.w
	led := make(bitrow.Plane, w.Words())
	led.Add(w.Starts[0])
	for _, s := range w.Sites {
		if s.Role == WayRole && s.From != s.To {
			if led.Add(s.To); s.BothWays {
				led.Add(s.From)
			}
		}
	}
	warned := 0
	for _, s := range w.Sites {
		if s.Role != RoomRole || led.Has(s.Cell) || warned == mostWarnings {
			continue
		}
		warning := w.SourceOf(s.Cell).Errorf("no way leads to the room %.60q", w.Where(s.Cell)).Hintf("add one, or take the room out")
		if nearest := suggest.Nearest(w.Where(s.Cell), a.roomNames()); nearest != "" {
			warning.Hintf("add one, or was a way to %q meant for it?", nearest)
		}
		a.warn(warning)
		warned++
	}
}
