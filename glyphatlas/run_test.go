package glyphatlas_test

import (
	"image"
	"math"
	"testing"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present/display"
)

func TestHitsAllocateAndWriteNothing(t *testing.T) {
	a, run, icon := fresh(), inter(t, "AAPL 230.51", 13), shapeOf(t, "M2 12l6 6L22 4")
	var placed []glyphatlas.Placed
	pins := make([]glyphatlas.Pin, 0, 16)
	update := func() {
		placed, _ = a.PlaceRun(placed[:0], run, 3.3, 20, 1.25, black, glyphatlas.Sight{Visible: display.Everywhere})
		placed, _ = a.PlacePath(placed, icon, display.Identity, glyphatlas.PathStyle{Stroke: black, Width: 2}, glyphatlas.Sight{Visible: display.Everywhere})
		pins = pins[:0]
		for _, p := range placed {
			pins = append(pins, p.Pin)
		}
		a.Unpin(pins)
		a.Trim()
	}
	written := func() (rects int) {
		for texture := range make(textures).add(placed) {
			texture.Sync(func(_ display.Mirror, written []image.Rectangle) display.Mirror {
				rects += len(written)
				return nil
			})
		}
		return rects
	}
	if update(); len(placed) != 11 || written() == 0 {
		t.Fatalf("ten letters and an icon gave %d sprites, or wrote nothing", len(placed))
	}
	before := a.Stats()
	if allocs := testing.AllocsPerRun(9, update); allocs != 0 || written() != 0 {
		t.Errorf("hits made %v allocations, or wrote texels", allocs)
	}
	if after := a.Stats(); after.Misses != before.Misses || after.Hits != before.Hits+110 {
		t.Errorf("ten updates took the counters from %+v to %+v", before, after)
	}
}

func TestTypicalTextFitsOneSmallPage(t *testing.T) {
	a, pages := fresh(), textures{}
	for _, size := range []float32{11, 13, 18} {
		run := inter(t, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", size)
		for quarter := range 4 {
			pages.add(runAt(run, float64(quarter)/4, 1, black).all(t, a))
			pages.add(runAt(run, float64(quarter)/4, 1, white).all(t, a))
		}
	}
	if stats := a.Stats(); len(pages) != 1 || stats.Bytes > 256<<10 || stats.Glyphs != 62*3*4*2 {
		t.Errorf("%d pages hold %+v", len(pages), stats)
	}
}

func TestGlyphsMoveInQuartersOfAPixel(t *testing.T) {
	a, stem := fresh(), inter(t, "l", 13)
	centre := func(x float64) float64 {
		placed := runAt(stem, x, 1, black).all(t, a)
		img, sum, moment := render(placed, inkOf(placed)), 0.0, 0.0
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			level := float64(img.RGBAAt(x, -4).A)
			sum, moment = sum+level, moment+level*float64(x)
		}
		return moment / sum
	}
	for x := -2.0; x < 2; x += 0.05 {
		if moved := centre(x) - centre(0); math.Abs(moved-x) > 0.2 {
			t.Errorf("at %.2f the stem has moved by %.2f", x, moved)
		}
	}
	if misses := a.Stats().Misses; misses != 4 {
		t.Errorf("one glyph was rasterized %d times", misses)
	}
}

func TestInkFollowsTheOutline(t *testing.T) {
	for _, s := range []string{"g", "Å", "ƒ", "語", "😀"} {
		for _, size := range []float32{7.5, 13, 90, 700} {
			run := inter(t, s, size)
			reader := run.Face.NewReader()
			extents, _ := reader.GlyphExtents(run.Glyphs[0].ID)
			at := func(units float32) float64 { return float64(units*size) * 1.25 / float64(reader.Upem()) }
			want := image.Rect(int(math.Floor(at(extents.XBearing)+0.4)), int(math.Floor(at(-extents.YBearing))),
				int(math.Ceil(at(extents.XBearing+extents.Width)+0.4)), int(math.Ceil(at(-extents.YBearing-extents.Height))))
			if ink := inkOf(runAt(run, 0.4, 1.25, black).all(t, fresh())); !ink.In(want.Inset(-1)) || !want.Inset(1+want.Dx()/10).In(ink) {
				t.Errorf("%s at %v has ink %v, and an outline in %v", s, size, ink, want)
			}
		}
	}
}

func TestOnlyVisibleGlyphsAreRasterized(t *testing.T) {
	a, page := fresh(), plain(ideographs(t, 500, 200))
	if placed := page.in(t, a, image.Rect(20, -10, 40, -2)); len(placed) != 2 || a.Stats().Misses != 2 {
		t.Errorf("a view of two glyphs gave %d sprites and %+v", len(placed), a.Stats())
	}
	if !equalsCold(page.all(t, a), page, display.Everywhere) {
		t.Error("glyphs first seen out of view differ from cold ones")
	}
}

func TestHugeGlyphCostsWhatIsVisible(t *testing.T) {
	a, run := fresh(), inter(t, "H", 10_000)
	view := image.Rect(0, -30_000, 20_000, -29_900) // across the left stem, at scale 8
	placed := runAt(run, 0, 8, black).in(t, a, view)
	img, width := render(placed, view), 0
	for x := range view.Dx() {
		width += int(img.RGBAAt(x, -29_950).A)
	}
	small := plain(inter(t, "H", 1000)).all(t, fresh())
	if left := inkOf(placed).Min.X; width < 255*6000 || left/80 != inkOf(small).Min.X {
		t.Errorf("the stem starts at %d and is %d wide; at an eightieth the ink is %v", left, width/255, inkOf(small))
	}
	if stats := a.Stats(); stats.Bytes > 256<<10 || stats.Misses > 2*20_000/128 {
		t.Errorf("a strip of one glyph cost %+v", stats)
	}
}

func TestLightTextIsHeavierThanDark(t *testing.T) {
	run := inter(t, "Hamburgefonstiv", 13)
	exact := areaOf(runAt(run, 0, 10, black).all(t, fresh())) / 100
	dark, light := areaOf(plain(run).all(t, fresh()))/exact, areaOf(runAt(run, 0, 1, white).all(t, fresh()))/exact
	if dark < 0.9 || dark > 1.1 || light < dark+0.04 || light > 1.2 {
		t.Errorf("dark and light text have %.3f and %.3f of the outline's area", dark, light)
	}
}

func TestEmojiIsOnePictureForAllColoursAndPositions(t *testing.T) {
	a, emoji := fresh(), inter(t, "🍎", 16)
	letter := plain(inter(t, "a", 16)).all(t, a)[0]
	placed := plain(emoji).all(t, a)
	if p := placed[0]; p.Kind != display.Picture || p.Texture.Format != display.RGBA || p.Texture == letter.Texture {
		t.Fatalf("the emoji is %+v", p.Sprite)
	}
	if c := render(placed, inkOf(placed)).RGBAAt(11, -4); c.A != 255 || c.R < 200 || c.G > 110 {
		t.Errorf("the middle of a red apple is %v", c)
	}
	if moved := runAt(emoji, 0.7, 1, white).all(t, a); inkOf(moved) != inkOf(placed).Add(image.Pt(1, 0)) || a.Stats().Misses != 2 {
		t.Errorf("moved and recoloured it lies at %v, after %d misses", inkOf(moved), a.Stats().Misses)
	}
	if ratio := areaOf(plain(inter(t, "🍎", 320)).all(t, a)) / 400 / areaOf(placed); math.Abs(ratio-1) > 0.06 {
		t.Errorf("in tiles it has %.2f of the area that its size implies", ratio)
	}
}

func TestSyntheticBoldAndItalic(t *testing.T) {
	library := libraryWith(t, func(map[string][]byte) {})
	draw := func(weight float32, italic bool) []glyphatlas.Placed {
		return plain(shapeIn(t, library, "H", style.Font{Family: testFamily, Size: 96, Weight: weight, Italic: italic})).all(t, fresh())
	}
	regular, bold, italic := draw(400, false), draw(700, false), draw(400, true)
	if ink := inkOf(bold); areaOf(bold) < 1.25*areaOf(regular) || !ink.In(inkOf(regular).Inset(-2)) || !inkOf(regular).Inset(-1).In(ink) {
		t.Errorf("bold covers %.0f in %v, and regular %.0f in %v", areaOf(bold), ink, areaOf(regular), inkOf(regular))
	}
	lean := inkOf(italic).Max.X - inkOf(regular).Max.X
	if math.Abs(areaOf(italic)/areaOf(regular)-1) > 0.02 || math.Abs(float64(lean)-float64(inkOf(regular).Dy())/4) > 1 {
		t.Errorf("italic covers %.0f and leans by %d", areaOf(italic), lean)
	}
}
