package glyphatlas_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

// testFamily is Go Regular under another name, and so with no bold or italic.
const testFamily = "Qo"

// libraryWith returns a library that has testFamily, with its tables edited.
func libraryWith(t *testing.T, edit func(tables map[string][]byte)) *text.Library {
	t.Helper()
	loader, err := opentype.NewLoader(bytes.NewReader(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	tables := map[string][]byte{}
	for _, tag := range loader.Tables() {
		if tables[tag.String()], err = loader.RawTable(tag); err != nil {
			t.Fatal(err)
		}
	}
	tables["name"] = bytes.ReplaceAll(tables["name"], []byte("G"), []byte("Q"))
	edit(tables)
	var list []opentype.Table
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		list = append(list, opentype.Table{Tag: opentype.MustNewTag(name), Content: tables[name]})
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "test.ttf"), opentype.WriteTTF(list), 0o600); err != nil {
		t.Fatal(err)
	}
	return text.NewLibrary(text.Options{FontDirs: []string{dir}})
}

func words(values ...uint16) (table []byte) {
	for _, v := range values {
		table = binary.BigEndian.AppendUint16(table, v)
	}
	return table
}

func TestLayeredGlyphsAndADamagedPalette(t *testing.T) {
	style := style.Font{Family: testFamily, Size: 40, Weight: 400}
	parts := shapeIn(t, libraryWith(t, func(map[string][]byte) {}), "OPx", style)
	o, p, x := uint16(parts.Glyphs[0].ID), uint16(parts.Glyphs[1].ID), uint16(parts.Glyphs[2].ID)
	library := libraryWith(t, func(tables map[string][]byte) {
		// O is itself in red under an x in the text's colour. P names a colour that is not there.
		tables["COLR"] = words(0, 2, 0, 14, 0, 26, 3, o, 0, 2, p, 2, 1, o, 0, x, 0xFFFF, x, 9)
		tables["CPAL"] = words(0, 1, 1, 1, 0, 14, 0, 0x0000, 0xFFFF)
	})
	a, halfBlue := fresh(), display.Color{B: 128, A: 128}
	for range 2 {
		placed := runAt(shapeIn(t, library, "OP", style), 0, 1, halfBlue).all(t, a)
		if len(placed) != 2 || placed[0].Sprite.Color != (display.Color{R: 128, A: 128}) || placed[1].Sprite.Color != halfBlue {
			t.Fatalf("the layers are %+v", placed)
		}
		parts.Glyphs = parts.Glyphs[:1]
		if want := inkOf(plain(parts).all(t, fresh())); placed[0].Sprite.Bounds() != want {
			t.Errorf("the lower layer covers %v, want %v", placed[0].Sprite.Bounds(), want)
		}
	}
}

func TestDamagedOutlinesAreHarmless(t *testing.T) {
	random, changed := rand.New(rand.NewPCG(1, 1)), 0
	view := image.Rect(-200, -200, 200, 200)
	everyGlyph := func(library *text.Library) content {
		run := shapeIn(t, library, "a", style.Font{Family: testFamily, Size: 16, Weight: 700})
		for id := range 800 { // some past the font's last
			run.Glyphs = append(run.Glyphs, text.Glyph{ID: font.GID(id)})
		}
		return plain(run)
	}
	intact := everyGlyph(libraryWith(t, func(map[string][]byte) {}))
	for range 6 {
		damaged := everyGlyph(libraryWith(t, func(tables map[string][]byte) {
			for range 20 {
				tables["glyf"][random.IntN(len(tables["glyf"]))] = byte(random.Uint32())
			}
		}))
		placed := damaged.in(t, fresh(), view)
		if reach := 32*16 + 1; !inkOf(placed).In(image.Rect(-reach, -reach, reach, reach)) {
			t.Errorf("ink reaches %v", inkOf(placed))
		}
		if len(placed) > 0 && !equalsCold(placed, intact, view) {
			changed++
		}
	}
	if changed == 0 {
		t.Error("no damage reached the rasterizer")
	}
}
