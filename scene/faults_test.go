package scene_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/compositord/compositord/glyphatlas"
	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/scene"
)

// change paints a frame that must differ from the one before, and equal the cold one.
func (r *rig) change() {
	r.t.Helper()
	before := r.pixels()
	if r.frame(); string(before.Pix) == string(r.pixels().Pix) {
		r.t.Error("the frame did not change")
	}
}

func TestDamageCoversInkOutsideTheBox(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		r := newRig(t, setup{painter: painter, width: 200, height: 150, scale: 1.25})
		plain, dot := at(30, 30, 80, 50)+"background:white;border-radius:8px;", at(125, 95, 4, 4)
		blinker, card := r.box(root, dot), r.box(root, plain)
		r.frame()
		for _, css := range []string{"box-shadow:12px 14px 24px black", "", "box-shadow:12px 14px 24px black"} {
			r.restyle(card, plain+css)
			r.change()
		}
		for _, css := range []string{"background:red", ""} {
			r.restyle(blinker, dot+css)
			r.change()
		}
		r.must(r.SetChildren(root, []ipc.Children{{Count: 1}}))
		r.change()
	})
}

func TestAShadowShowsThoughItsBoxIsOutsideTheWindow(t *testing.T) {
	r := newRig(t, setup{width: 50, height: 50})
	r.box(r.box(root, at(0, -500, 10, 10)), at(0, 0, 20, 20)+"box-shadow:0 510px red")
	r.frame()
	r.wantPixel(10, 20, 0xff0000)
}

func TestMovingTextLeavesNoTrail(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		r := newRig(t, setup{painter: painter, width: 120, height: 50, scale: 1.25, css: "font:italic 24px/0.5 Inter"})
		label := r.label(root, "", "jiffy f")
		r.frame()
		for i := 1; i <= 20; i++ {
			r.restyle(label, at(5+0.3*float64(i), 15+0.3*float64(i), 90, 10))
			r.change()
		}
	})
}

func TestAThemeChangeNeedsNoCommit(t *testing.T) {
	r := newRig(t, setup{width: 40, height: 40, css: "background:var(--page)"})
	r.must(r.DefineToken("page", style.RGB(0xfafafa), style.RGB(0x101010)))
	r.frame()
	r.scene.SetSettings(scene.Settings{Dark: true})
	if w := r.frame(); w.laidOut != 0 {
		t.Errorf("laid out %d nodes", w.laidOut)
	}
	r.wantPixel(5, 5, 0x101010)
}

func TestPixelsFollowAClipThatAloneChanges(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		r := newRig(t, setup{painter: painter, width: 100, height: 100, scale: 1.5})
		clip := r.box(root, at(10, 10, 60, 60)+"overflow:hidden")
		r.box(r.box(clip, ""), at(0, 0, 90, 90)+"background:teal")
		r.frame()
		for _, css := range []string{at(10, 10, 40, 70), at(10, 10, 40, 70) + "border-radius:20px", at(10, 10, 40, 70) + "border-radius:5px"} {
			r.restyle(clip, css+";overflow:hidden")
			r.change()
		}
	})
}

func hanzi(first, count int) string {
	runes := make([]rune, count)
	for i := range runes {
		runes[i] = rune(0x4e00 + first + i)
	}
	return string(runes)
}

func TestTheAtlasOverflowsAndEveryGlyphStaysRight(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		const budget = 256 << 10
		r := newRig(t, setup{painter: painter, width: 640, height: 640, css: "font-size:12px;line-height:1", atlas: glyphatlas.Options{Budget: budget}})
		page := r.label(root, "", "")
		var most uint64
		for first, count := 0, 2500; first < 20_000; first, count = first+count, 800 {
			r.retext(page, hanzi(first, count))
			r.frame()
			most = max(most, r.atlas.Stats().Bytes)
		}
		r.retext(page, hanzi(0, 20))
		r.frame()
		if stats := r.atlas.Stats(); most <= budget || stats.Bytes > budget || stats.Evictions == 0 {
			t.Errorf("the atlas reached %d bytes, and ended at %+v", most, stats)
		}
	})
}

func TestAHugeLineCostsWhatIsVisible(t *testing.T) {
	r := newRig(t, setup{width: 300, height: 40})
	line := r.label(root, "", strings.Repeat("wide", 1<<18))
	r.frame()
	if placed := r.atlas.Stats().Hits + r.atlas.Stats().Misses; placed == 0 || placed > 500 {
		t.Errorf("placed %d glyphs", placed)
	}
	r.retext(line, strings.Repeat("\x00\xff\xc3", 1<<16))
	r.change()
}

func TestWarmLayoutEqualsFreshAfterResizing(t *testing.T) {
	r := newRig(t, setup{width: 900, height: 300, css: "flex-wrap:wrap;align-items:start"})
	for i := range 6 {
		r.label(r.box(root, fmt.Sprintf("width:%d%%;padding:2%%", 20+i*5)), "", strings.Repeat("wrapping words ", 3+i))
	}
	r.frame()
	first := r.pixels()
	for _, width := range []int{300, 900} {
		r.input(input.Resize{Size: image.Pt(width, 300), Scale: 1})
		r.frame()
	}
	pixeltest.Equal(t, r.pixels(), first)
}

func TestSnappingNeverDropsTheLastLine(t *testing.T) {
	for _, scale := range []float64{1.25, 1.5, 3} {
		r := newRig(t, setup{width: 90, height: 110, scale: scale, css: "font-size:13px;line-height:2"})
		label := r.label(root, "", "mmm mmm mmm")
		for i := range 1000 {
			r.restyle(label, fmt.Sprintf("position:absolute;left:%[1]gpx;top:%[1]gpx;width:min-content;overflow:hidden", float64(i)/61))
			r.paint()
			if got := inkBands(r.pixels()); got != 3 {
				t.Fatalf("scale %g, offset %d: %d lines, want 3", scale, i, got)
			}
		}
	}
}

// inkBands counts the stretches of rows that are not all white.
func inkBands(picture *image.RGBA) (bands int) {
	white, inked := strings.Repeat("\xff", picture.Stride), false
	for y := range picture.Rect.Dy() {
		was := inked
		if inked = string(picture.Pix[y*picture.Stride:][:picture.Stride]) != white; inked && !was {
			bands++
		}
	}
	return bands
}
