package fonts

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/compositord/compositord/internal/text/lookups"
)

var (
	tagCmap   = ot.MustNewTag("cmap")
	tagWeight = ot.MustNewTag("wght")
	tagItalic = ot.MustNewTag("ital")
	tagSlant  = ot.MustNewTag("slnt")
)

// obliqueSlant is the value of the slnt axis that stands in for italics, as in CSS.
const obliqueSlant = -14

// file is one font of a font file.
type file struct {
	source source
	index  int // in a collection

	minWeight, maxWeight float32
	stretch              font.Stretch
	italic               bool
	italicAxis           font.Variation // how an upright variable font leans, if it can
	color                bool

	damaged  atomic.Bool
	cmapOnce sync.Once
	cmap     font.Cmap
	fontOnce sync.Once
	font     *font.Font
	head     tables.Head

	mu    sync.Mutex
	faces map[instance]weak.Pointer[Face]
	// kept holds the faces of a static font. Those of a variable font live only
	// while in use, because a weight may be animated.
	kept []*Face
}

// instance says how a face differs from its file.
type instance struct {
	weight               float32
	leans                bool
	fakeBold, fakeItalic bool
}

// Guard runs parse, and turns the panics that damaged fonts cause into errors.
func Guard(parse func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("malformed font: %v", cause)
		}
	}()
	return parse()
}

// read runs parse on the font's tables. If that fails, the font is damaged.
func (f *file) read(parse func(*ot.Loader) error) {
	f.check(f.source.read(func(loaders []*ot.Loader) error { return parse(loaders[f.index]) }))
}

func (f *file) check(err error) {
	if err != nil && !f.damaged.Swap(true) {
		slog.Warn("ignoring a font", "file", f.source.path, "error", err)
	}
}

// covers reports whether the font can draw cluster, reading only its character map.
func (f *file) covers(cluster []rune) (covered bool) {
	f.cmapOnce.Do(func() {
		f.read(func(loader *ot.Loader) error {
			raw, _ := loader.RawTable(tagCmap) // a missing table fails to parse
			table, _, err := tables.ParseCmap(raw)
			if err == nil {
				f.cmap, _, err = font.ProcessCmap(table, tables.FPNone)
			}
			return err
		})
	})
	return f.cmap != nil && covers(f.cmap, cluster)
}

func (f *file) load(loader *ot.Loader) (err error) {
	if f.head, _, err = font.LoadHeadTable(loader, nil); err != nil {
		return err
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return err
	}
	// go-text takes a table that it cannot parse for an absent one.
	if !loader.HasTable(ot.MustNewTag("hhea")) || !loader.HasTable(ot.MustNewTag("hmtx")) {
		return errors.New("no horizontal metrics")
	}
	if !hasPictures(font.NewFace(parsed)) {
		return errors.New("no readable outlines or bitmaps")
	}
	if err := lookups.Repair(parsed); err != nil {
		return err
	}
	f.font = parsed
	return nil
}

// hasPictures reports whether one of the first glyphs can be read.
func hasPictures(reader *font.Face) bool {
	for id := range font.GID(256) {
		if reader.GlyphData(id) != nil {
			return true
		}
	}
	return false
}

// face returns the face that comes nearest to want, or nil if the font is damaged.
func (f *file) face(want Style) *Face {
	f.fontOnce.Do(func() { f.read(f.load) })
	if f.font == nil {
		return nil
	}
	key := instance{weight: f.nearestWeight(want.Weight), leans: want.Italic && f.italicAxis.Tag != 0}
	if !f.color {
		key.fakeBold = want.Weight >= boldWeight && key.weight < boldWeight
		key.fakeItalic = want.Italic && !f.italic && !key.leans
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	if face := f.faces[key].Value(); face != nil {
		return face
	}
	face := &Face{file: f, font: f.font, fakeBold: key.fakeBold, fakeItalic: key.fakeItalic}
	if key.leans {
		face.variations = append(face.variations, f.italicAxis)
	}
	if err := Guard(func() error { f.finish(face, key); return nil }); err != nil {
		f.check(err)
		return nil
	}
	return face
}

func (f *file) finish(face *Face, key instance) {
	if f.minWeight < f.maxWeight {
		face.variations = append(face.variations, font.Variation{Tag: tagWeight, Value: key.weight})
	} else {
		f.kept = append(f.kept, face)
	}
	face.measure(f.head)
	if f.faces == nil {
		f.faces = map[instance]weak.Pointer[Face]{}
	}
	f.faces[key] = weak.Make(face)
}

func (f *file) nearestWeight(want float32) float32 { return max(f.minWeight, min(want, f.maxWeight)) }
