package starter

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"slices"
	"strconv"
)

// lockByPictures pairs tiles whose names say nothing but a number, like door1002 and prop2, if they are of one colour.
func (l *locksmith) lockByPictures() {
	isPicture := func(k *kind) bool { return k.by() == "image" && !l.locked[k] }
	candidates := filter(l.withRole(key, pickup, unknown), func(k *kind) bool {
		layer := k.things[0].layer.Name
		return isPicture(k) && !says(layer, decoys) && slices.Contains([]role{key, pickup, unknown}, roleOf(layer)) && !l.fitted[l.gifts[k].String()]
	})
	colours := map[*kind]string{}
	doors := filter(l.withRole(door), isPicture)
	for _, k := range slices.Concat(doors, candidates) {
		if doors != nil {
			colours[k] = colourOf(k.things[0].Tile.File)
		}
	}
	copies := 0 // keys of one series are alike in whether they are used up
	// A colour has one key, which goes to the first of its doors: later ones are more likely of iron or ice.
	for _, d := range doors {
		colour := colours[d]
		if colour == "" {
			l.doubtByNumber(d, candidates)
			continue
		}
		fitting := filter(candidates, func(k *kind) bool {
			return (roleOf(k.name) == key || haveOneSerial(k, d)) && colours[k] == colour
		})
		item := colour + "_key"
		if len(fitting) != 1 || l.fitted[item] {
			continue
		}
		k := fitting[0]
		k.role, l.gifts[k] = key, gift{prefix: item, question: "is this a key? Its picture is " + colour + ", like that of " + d.name + "."}
		copies = max(copies, k.count())
		l.lock(d, item, copies)
	}
}

// doubtByNumber only suggests a pair, for a door whose picture is missing or has no clear colour.
func (l *locksmith) doubtByNumber(d *kind, candidates []*kind) {
	if fitting := filter(candidates, func(k *kind) bool { return haveOneSerial(k, d) }); len(fitting) == 1 {
		k := fitting[0]
		l.propose(k, trait("gives", slug(k.name))).as(door).doubt("is this the key to " + d.name + "? They have one number.")
		l.propose(d, trait("spends", slug(k.name)), "wall = false").doubt("does it take that key? Until a rule says, it is open.")
	}
}

func haveOneSerial(a, b *kind) bool { return serial(a.name) >= 0 && serial(a.name) == serial(b.name) }

// serial returns the last two digits of the first number in a name, or -1: games number each sort of thing from a round number.
func serial(name string) int {
	for _, word := range words(name) {
		if n, err := strconv.Atoi(word); err == nil {
			return n % 100
		}
	}
	return -1
}

// A tile's picture is small. These keep a file that is not one from costing time or memory.
const (
	largestPictureFile = 1 << 20
	mostPixels         = 512 * 512
)

// colourOf names the hue of most of the coloured pixels in a PNG file. It is "" if there is none, or no such file.
func colourOf(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largestPictureFile {
		return ""
	}
	data, _ := os.ReadFile(path) // what cannot be read is no PNG
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || int64(size.Width)*int64(size.Height) > mostPixels {
		return ""
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return ""
	}
	return chiefHue(picture)
}

func chiefHue(picture image.Image) string {
	hues, coloured := tally{}, 0
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if hue := hueOf(color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)); hue != "" {
				hues[hue]++
				coloured++
			}
		}
	}
	for hue, n := range hues {
		if 2*n > coloured {
			return hue
		}
	}
	return ""
}

func hueOf(c color.NRGBA) string {
	const leastChroma = 40 // of 255; below it a pixel reads as grey
	if c.A < 128 || max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < leastChroma {
		return ""
	}
	r, g, b := float64(c.R), float64(c.G), float64(c.B)
	switch degrees := math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b) * 180 / math.Pi; {
	case degrees >= 170 || degrees < -100:
		return "blue"
	case degrees < -25:
		return "purple"
	case degrees < 18:
		return "red"
	case degrees < 75:
		return "yellow"
	}
	return "green"
}
