package starter_test

import (
	"maps"
	"strings"
	"testing"

	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

func TestKeysArePairedWithDoors(t *testing.T) {
	parts := `<tileset firstgid="4"><tile id="1">` + et.Properties("entity=key_a") + `</tile><tile id="2">` + et.Properties("entity=door_a_left") + `</tile>` +
		`<tile id="3">` + et.Properties("entity=door_b_left") + `</tile></tileset>`
	numbered := one("@#.......", pictures("p1", "p2", "p3", "door101", "door102", "door103"), et.Layer("things", "..456...."), et.Layer("doors", ".....7899"))
	maps.Copy(numbered, et.Files{"p1.png": swatch(250, 200, 0), "door101.png": swatch(160, 110, 40), "p2.png": swatch(200, 0, 0),
		"door102.png": swatch(0, 0, 200), "p3.png": swatch(250, 200, 0), "door103.png": swatch(250, 200, 0)})
	runAll(t, []draftCase{
		{name: "by names", files: one("#.......", row("PlayerStart", "Key", "LockedDoor", "Goal", "Door", "EnemySpawn")), picture: "#@*+>...",
			things: []string{"3,0 spends key=1"}, says: []string{"QUESTION: is the key used up?", "QUESTION: is it a lock, a link or scenery?", `class = "Key" (1)`}},
		{name: "by marks", files: one("@....#", row("RedKey", "KeyDoorRed", "DoorKey2", "Gate2")), things: []string{"2,0 needs red_key", "4,0 needs door_key2"}},
		{name: "by a shared value", files: one("@..#", row("Key;tint=attic;facing=left", "Door;tint=attic;facing=left")), things: []string{"1,0 gives attic=1", "2,0 needs attic"}},
		{name: "by a shared number", files: one("@..#", row("Key;n=3", "Door;n=3")), things: []string{"1,0 gives key_3=1", "2,0 needs key_3"}},
		{name: "by a name, and not by dialogue", files: one("@...#", row("holdable/red orb", "holdable/hen", "Door;lockedText=It will not budge.;unlocks=red orb")),
			picture: "@*.+#", things: []string{"3,0 needs 'red orb'"}},
		{name: "dialogue alone", files: one("@.#", row("Door;lockedText=It will not budge.")), picture: "@.#"},
		{name: "a key that is missing", files: one("@..#", row("Door;lockedWith=gold", "Door;lockedWith=none")), picture: "@+.#", says: []string{"gives what it names"}},
		{name: "by the words of a value", files: one("@.....#", row("Chest;contents=BOSS_KEY", "Chest;contents=SMALL_KEY", "door;sort=BOSS", "door;sort=LOCK", "door;sort=OPEN")),
			picture: "@**++.#", things: []string{"3,0 needs BOSS_KEY", "4,0 spends SMALL_KEY=1"}},
		{name: "by a flag, unless a switch opens it", files: one("@.....#", row("Key", "Door;locked:bool=true", "Door;locked:bool=true", "Door;locked:bool=false", "Lever;a:object=3")),
			things: []string{"2,0 spends key=1", "3,0 needs Lever#5"}, picture: "@*++.*#"},
		{name: "by parts of a tile's property", files: one("@567#", parts), things: []string{"2,0 needs key_a", "3,0 needs key_b"}, says: []string{"entity: door_a_left (1), "}},
		{name: "by images", files: one("@...#", pictures("key_red", "apple", "door_red"), et.Layer("items", ".45.."), et.Layer("front", "...6.")),
			things: []string{"1,0 gives key_red=1", "2,0 gives apple=1", "3,0 needs key_red"}, says: []string{"items: apple (1), key_red (1)"}},
		{name: "by the numbers and colours of pictures", files: numbered, picture: "@#*..+...", things: []string{"5,0 needs yellow_key"}},
		{name: "by numbers alone", files: et.Files{"m.tmx": numbered["m.tmx"]}, says: []string{"is this the key to door102?"}, omits: []string{"gives"}},
		{name: "by layers", files: one("@..#", et.Layer("keys", ".4.."), et.Layer("doors", "..5.")), things: []string{"2,0 spends key=1"}, says: []string{"doors: 4 (1)"}},
		{name: "markup is left alone", files: one("@.#", row("Key;gives=gem")), things: []string{"1,0 gives gem=1"}, says: []string{"of which 1 with markup"}},
		{name: "awkward names", files: one("@.#", et.Objects("a&#10;b", et.Object(1, `Coin &quot;{x}\&#10;[y]&#127;`, 1, 0, "a b=c\nd"))), picture: "@*#"},
	})
}

func TestSwitchesArePairedWithWhatTheyOpen(t *testing.T) {
	room := func(name string, id int) string {
		return `<group name="` + name + `">` + et.Objects("o", et.Object(id, "switch", id, 0, "targetIds=1"), et.Object(id+1, "door", id+1, 0, "id=1")) + "</group>"
	}
	runAll(t, []draftCase{
		{name: "by a value", files: one("@....#", row("Plate;triggers=7", "Laser;channel=7", "Laser;channel=8", "Plate;triggers=9")), picture: "@*+..#", says: []string{"open nothing"}},
		{name: "within a group", files: one("@....#", `<group name="rooms">`+room("a", 1)+room("b", 3)+"</group>"), things: []string{"2,0 needs switch#1", "4,0 needs switch#3"}},
		{name: "from the door", files: one("@..#", row("Switch", "Door;by:object=1")), things: []string{"2,0 needs Switch#1"}},
		{name: "scenery", files: one("@..#", row("Lever;a:object=2", "SpotLight")), picture: "@*.#"},
		{name: "what may hold an item", files: one("@....#", row("Lever;a:object=2", "Urn", "Lever;a:object=4", "Lamp;loot=gem")), omits: []string{"ignore"}},
	})
}

func TestLinksArePairedWithTargets(t *testing.T) {
	floor := func(rows, stairs string) string {
		return et.TMX(rows, pictures("stair_up", "stair_down"), et.Layer("stairs", stairs))
	}
	two := func(a, b string) et.Files {
		return et.Files{"a.tmx": et.TMX("@...#", a), "cave.tmx": et.TMX("#....", b)}
	}
	runAll(t, []draftCase{
		{name: "a map and a name", files: two(row("Way;destMap=cave;spot=door1", "Way;destMap=moon;spot=x"), row("Sign", "/door1")),
			picture: "@~..# | #....", things: []string{"a:1,0 link cave:2,0"}, says: []string{"where do these lead?"}},
		{name: "the way back", files: two(row("Door;next=cave"), row("Sign", "Door;next=a")), things: []string{"a:1,0 link cave:2,0", "cave:2,0 link a:1,0"}},
		{name: "coordinates", files: two(row("Warp;map=maps/cave.tmx;toX=3;toY=0"), ""), things: []string{"a:1,0 link cave:3,0"}},
		{name: "ids", files: one("@...#", row("Path;id=2", "Portal;id=1;travels_to=2", "Portal;id=2;travels_to=1")), things: []string{"2,0 link 3,0", "3,0 link 2,0"}},
		{name: "doors that refer to each other", files: one("@..#", row("Door;a:object=2", "Door;a:object=1")), things: []string{"1,0 link 2,0"}},
		{name: "a counterpart", files: one("@..#", row("portal", "portal-exit")), picture: "@~.#"},
		{name: "a tower", files: et.Files{"9.tmx": floor("@.#", ".4."), "10.tmx": floor("#...", ".5.4"), "11.tmx": floor("#..", ".45")},
			picture: "@~# | #~.~ | #>~", things: []string{"9:1,0 link 10:1,0", "10:3,0 link 11:2,0", "11:2,0 link 10:3,0"}},
		{name: "a dungeon", files: et.Files{"1.tmx": floor("@.#", ".5."), "2.tmx": floor("#..", ".45"), "3.tmx": floor("#.>", "...")},
			things: []string{"1:1,0 link 2:1,0"}, says: []string{"no stairs to arrive at"}},
		{name: "the game's own players", files: one("#..", et.Properties("players=2"), row("spawn", "spawn")), picture: "#@."},
		{name: "a level each", files: et.Files{"l1.tmx": et.TMX("#..", row("actor", "Flag;scene=l2.tmx")), "l2.tmx": et.TMX("#..", row("Flag;scene=end.tmx", "actor")),
			"l2.tmj": `{"tilewidth": 1, "layers": []}`}, picture: "#@> || #>@"},
	})
}

func TestTerrainIsKnownByName(t *testing.T) {
	flagged := func(pair string) et.Files {
		return one("@45", `<tileset firstgid="4"><tile id="0">`+et.Properties(pair)+`</tile></tileset>`)
	}
	runAll(t, []draftCase{
		{name: "IsBlockingMovement", files: flagged("IsBlockingMovement:bool=true"), picture: "@#."},
		{name: "not walkable", files: flagged("walkable:bool=false"), picture: "@#."},
		{name: "IsBlockingSight", files: flagged("IsBlockingSight:bool=true"), omits: []string{"wall"}},
		{name: "unticked", files: flagged("solid:bool=false"), omits: []string{"wall"}},
		{name: "PhysicsLayer", files: one("@..", et.Layer("PhysicsLayer", ".4."), et.Layer("Walls", "..4"), et.Layer("Wall shadows", "..4")), picture: "@#."},
		{name: "a solid object", files: one("@..", row("Thing;solid:bool=true", "Thing;solid:bool=false")), picture: "@#."},
		{name: "walls that the game stretches", files: one("@..", row("Wall;right=9"), et.Layer("art", "445")), says: []string{"does the game size these", "art: 3 (2), 4 (1)"}},
		{name: "doors, but no walls", files: one("@..", et.Layer("keys", ".4."), et.Layer("doors", "..5")), fault: "nothing in the map is a wall"},
		{name: "ground", files: one("@4.4"), picture: "@.#.", says: []string{"QUESTION: can the player walk only on this?"}},
		{name: "nothing to go by", files: et.Files{"m.tmx": strings.Replace(et.TMX("44"), "ground", "art", 1)}, fault: "nothing in the map is a wall",
			says: []string{"what blocks the way?", "where does the player begin?"}},
	})
}

func TestMechanicsAreProposed(t *testing.T) {
	things := row("Player", "Coin", "Ladder", "Spikes", "Crate", "Checkpoint", "OneWayPlatform")
	runAll(t, []draftCase{
		{name: "from the side", files: one("........ 44444444", things), picture: ".@*??.?? ########",
			says: []string{"\njump = [", "\nclimb = true", "\ndeadly = true", "\ncheckpoint = true", "\nplatform = true"}, omits: []string{"block", "walkable"}},
		{name: "a pit", files: one("......... 44444444.", things), picture: ".@*??.??. ########?", says: []string{`match = { at = "m:8,1" }`}},
		{name: "from above", files: one("44444444 44444444", things), says: []string{"\ndeadly = true", "\n# block = true"}, omits: []string{"jump", "climb", "platform"}},
		{name: "a corridor", files: one("........ 44444444", et.Layer("walls", "........ 44444444"), row("Player", "Coin", "Exit")), omits: []string{"jump"}},
		{name: "crates and belts", files: one("@....#", row("Crate", "Hole", "belt_left", "crumble")), says: []string{"\nblock = true", "\nslide = \"left\"", "\ncrumbles = true"}},
	})
}

func TestThePlayersSizeIsProposedWhereCellsMayMislead(t *testing.T) {
	object := func(class, box string) string { return `<object type="` + class + `" ` + box + "/>" }
	room := func(objects ...string) et.Files {
		return one("....# ....# ....#", et.Objects("o", append(objects, et.Object(9, "Goal", 3, 2))...))
	}
	runAll(t, []draftCase{
		{name: "large", files: room(object("Player", `width="20" height="14.5"`)), says: []string{"\nplayer_size = [20, 15]"}},
		{name: "freehand", files: room(object("Hero", `width="6" height="6"`), object("Wall", `x="13" width="4" height="9"`)), says: []string{"\nplayer_size = [6, 6]"}},
		{name: "a picture that overhangs", files: room(object("Player", `width="15" height="15"`)), says: []string{"\n# player_size = [15, 15]"}},
		{name: "a spawn point", files: room(object("Spawn", `width="20" height="20"`)), says: []string{"\n# player_size = [20, 20]"}},
		{name: "on the grid", files: room(object("Player", `width="10" height="10"`)), omits: []string{"player_size"}},
	})
}
