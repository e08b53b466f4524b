package scene_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/scene"
)

var scales = []float64{1, 1.25, 1.5, 2}

func at(x, y, w, h float64) string {
	return fmt.Sprintf("position:absolute;left:%gpx;top:%gpx;width:%gpx;height:%gpx;", x, y, w, h)
}

// checkerboard defines image 1 as red, lime, blue and black quarters.
func checkerboard(r *rig, side int) {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	colors := []color.RGBA{{R: 255, A: 255}, {G: 255, A: 255}, {B: 255, A: 255}, {A: 255}}
	for i := range side * side {
		x, y := i%side, i/side
		picture.SetRGBA(x, y, colors[2*x/side+2*(2*y/side)])
	}
	r.must(r.DefineImage(1, picture.Rect.Max))
	r.must(r.WriteImage(1, picture.Rect, picture.Pix))
}

func TestScenesThatMustLookAlike(t *testing.T) {
	box := func(css ...string) func(*rig) {
		return func(r *rig) {
			for _, one := range css {
				r.box(root, one)
			}
		}
	}
	pairs := map[string]struct {
		a, b      func(r *rig)
		tolerance int
	}{
		"group opacity hides what is covered": {a: func(r *rig) {
			group := r.box(root, "opacity:0.5")
			r.box(group, at(8, 8, 40, 40)+"background:red")
			r.box(group, at(8, 8, 40, 40)+"background:blue")
		}, b: box(at(8, 8, 40, 40) + "background:rgb(0 0 255 / 0.5)"), tolerance: 1},
		"z-index escapes a parent": {a: func(r *rig) {
			r.box(r.box(root, ""), at(8, 8, 40, 40)+"background:red;z-index:1")
			r.box(root, at(16, 16, 40, 40)+"background:blue")
		}, b: box(at(16, 16, 40, 40)+"background:blue", at(8, 8, 40, 40)+"background:red")},
		"z-index stays in its stacking context": {a: func(r *rig) {
			r.box(r.box(root, "z-index:0"), at(8, 8, 40, 40)+"background:red;z-index:9")
			r.box(root, at(16, 16, 40, 40)+"background:blue")
		}, b: box(at(8, 8, 40, 40)+"background:red", at(16, 16, 40, 40)+"background:blue")},
		"a negative z-index goes under its parent": {a: func(r *rig) {
			r.box(r.box(root, at(8, 8, 40, 40)+"background:blue"), at(8, 8, 40, 40)+"background:red;z-index:-1")
		}, b: box(at(16, 16, 40, 40)+"background:red", at(8, 8, 40, 40)+"background:blue")},
		"a rounded clip is a rounded box": {a: func(r *rig) {
			r.box(r.box(root, at(8, 8, 40, 40)+"border-radius:12px 4px;overflow:hidden"), at(-8, -8, 80, 80)+"background:teal")
		}, b: box(at(8, 8, 40, 40) + "border-radius:12px 4px;background:teal"), tolerance: 1},
		"an outline is a border outside": {
			a: box(at(16, 16, 24, 24) + "outline:4px solid red;outline-offset:4px"), b: box(at(8, 8, 40, 40) + "border:4px solid red"),
		},
		"a sharp shadow is a box": {
			a: box(at(8, 8, 24, 24) + "background:gold;box-shadow:12px 8px 0 4px navy"),
			b: box(at(16, 12, 32, 32)+"background:navy", at(8, 8, 24, 24)+"background:gold"),
		},
		"an inset shadow is a border": {a: box(at(8, 8, 40, 40) + "box-shadow:inset 0 0 0 4px red"), b: box(at(8, 8, 40, 40) + "border:4px solid red")},
		"hard stops are boxes": {
			a: box(at(8, 8, 48, 40) + "background:linear-gradient(to right, red 50%, blue 50%)"),
			b: box(at(8, 8, 24, 40)+"background:red", at(32, 8, 24, 40)+"background:blue"),
		},
		"a quarter turn swaps the sides": {a: box(at(8, 24, 48, 16) + "background:red;rotate:90deg"), b: box(at(24, 8, 16, 48) + "background:red"), tolerance: 1},
		"translated text is moved text": {
			a: func(r *rig) { r.label(root, at(0, 0, 50, 20)+"translate:8px 20px", "Move") },
			b: func(r *rig) { r.label(root, at(8, 20, 50, 20), "Move") },
		},
		"a scaled box is a larger box": {
			a: box(at(8, 8, 20, 20) + "background:red;border-radius:4px;border:2px solid;scale:2;transform-origin:0 0"),
			b: box(at(8, 8, 40, 40) + "background:red;border-radius:8px;border:4px solid"),
		},
		"a square path is a box": {a: func(r *rig) {
			square, err := geom.ParsePath("M1 1H3V3H1z")
			r.must(err)
			r.must(r.SetPath(r.node(ipc.KindPath, root, at(0, 0, 64, 64)+"fill:purple"), square, geom.ViewBox{W: 4, H: 4}))
		}, b: box(at(16, 16, 32, 32) + "background:purple")},
		"a token is its colour": {a: func(r *rig) {
			r.must(r.DefineToken("accent", style.RGB(0xff0000), style.RGB(0x0000ff)))
			r.scene.SetSettings(scene.Settings{Dark: true})
			r.box(root, at(8, 8, 40, 40)+"color:var(--accent);background:currentcolor;border:4px solid var(--missing, gold)")
		}, b: box(at(8, 8, 40, 40) + "background:blue;border:4px solid gold")},
	}
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		for name, pair := range pairs {
			t.Run(name, func(t *testing.T) {
				for _, scale := range scales {
					draw := func(build func(*rig)) *image.RGBA {
						r := newRig(t, setup{painter: painter, width: 64, height: 64, scale: scale})
						build(r)
						r.frame()
						return r.pixels()
					}
					pixeltest.Close(t, draw(pair.a), draw(pair.b), pair.tolerance)
				}
			})
		}
	})
}

func TestBoxesThatTouchShowNoSeam(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		for _, scale := range []float64{1, 1.1, 1.25, 1.5, 1.75, 2, 3} {
			r := newRig(t, setup{painter: painter, width: 101, height: 77, scale: scale, css: "flex-direction:column;background:red"})
			for i := range 7 {
				row := r.box(root, fmt.Sprintf("flex:1;background:red;border:%dpx solid black", i%4))
				for j := range 9 {
					cell := r.box(row, fmt.Sprintf("flex:%d;background:red;border-left:%dpx solid black", 1+j%3, j%2))
					r.box(cell, "flex:1;background:black")
				}
			}
			r.frame()
			black := image.NewRGBA(image.Rectangle{Max: r.size})
			for i := 3; i < len(black.Pix); i += 4 {
				black.Pix[i] = 0xff
			}
			pixeltest.Equal(t, r.pixels(), black)
		}
	})
}

func TestImagesFitAsInCSS(t *testing.T) {
	const red, lime, blue, white = 0xff0000, 0x00ff00, 0x0000ff, 0xffffff
	// A 16 px image in a box of 80×40: the pixels at (2, 2), (25, 2), (35, 15), (45, 15) and (2, 37).
	want := map[string][5]uint32{
		"fill": {red, red, red, lime, blue}, "cover": {red, red, red, lime, blue}, "contain": {white, red, red, lime, white},
		"none": {white, white, red, lime, white}, "scale-down": {white, white, red, lime, white},
	}
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		for fit, colors := range want {
			r := newRig(t, setup{painter: painter, width: 80, height: 40})
			checkerboard(r, 16)
			r.must(r.SetImage(r.node(ipc.KindImage, root, at(0, 0, 80, 40)+"object-fit:"+fit), 1))
			r.frame()
			for i, p := range []image.Point{{2, 2}, {25, 2}, {35, 15}, {45, 15}, {2, 37}} {
				r.wantPixel(p.X, p.Y, colors[i])
			}
		}
	})
}

func TestAnImageKeepsItsProportions(t *testing.T) {
	for css, want := range map[string][2]float64{
		"": {400, 200}, "width:60px": {60, 30}, "height:40px": {80, 40}, "width:50%": {50, 25}, "height:20%": {40, 20},
		"max-width:100%": {100, 50}, "width:10px;height:70px": {10, 70}, "width:60px;aspect-ratio:1": {60, 60},
	} {
		for _, direction := range []string{"row", "column"} {
			r := newRig(t, setup{width: 100, height: 100, css: "align-items:start;flex-direction:" + direction})
			r.must(r.DefineImage(1, image.Pt(400, 200)))
			r.must(r.SetImage(r.node(ipc.KindImage, root, css), 1))
			r.frame()
			if got := r.scene.Tree().Children[0]; got.Width != want[0] || got.Height != want[1] {
				t.Errorf("%q in a %s: the image is %g×%g, want %v", css, direction, got.Width, got.Height, want)
			}
		}
	}
}

func TestAChangedRegionOfAnImageCostsThatRegion(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		r := newRig(t, setup{painter: painter, width: 512, height: 512})
		checkerboard(r, 512)
		r.must(r.SetImage(r.node(ipc.KindImage, root, ""), 1))
		r.frame()
		r.must(r.WriteImage(1, image.Rect(100, 100, 108, 108), make([]byte, 8*8*4)))
		if w := r.frame(); w.laidOut != 0 || w.damaged > 24*24 || w.BytesUploaded > 2000 {
			t.Errorf("64 pixels cost %+v", w)
		}
		r.wantPixel(104, 104, 0xffffff)
	})
}

func TestATurnedFigureHasNoSeams(t *testing.T) {
	pixeltest.Painters(t, func(t *testing.T, painter present.Painter) {
		r := newRig(t, setup{painter: painter, width: 200, height: 200})
		turned := r.box(root, at(-150, -150, 500, 500))
		square := geom.Polyline([]geom.Vec{{}, {X: 500}, {X: 500, Y: 500}, {Y: 500}})
		r.must(r.SetPath(r.node(ipc.KindPath, turned, ""), square, geom.ViewBox{}))
		r.frame()
		upright := r.pixels()
		r.wantPixel(100, 100, 0x000000)
		r.restyle(turned, at(-150, -150, 500, 500)+"rotate:20deg")
		r.frame()
		pixeltest.Equal(t, r.pixels(), upright)
	})
}

func TestABoxThatIsAllBorderHasEachSidesColour(t *testing.T) {
	r := newRig(t, setup{width: 100, height: 100})
	r.box(root, "position:absolute;left:20px;top:10px;width:60px;border-top:1px solid red")
	r.box(root, "position:absolute;left:30px;top:40px;border:20px solid;border-color:red lime blue black")
	r.frame()
	r.wantPixel(50, 10, 0xff0000)
	for at, want := range map[[2]int]uint32{{50, 55}: 0xff0000, {55, 60}: 0x00ff00, {50, 65}: 0x0000ff, {45, 60}: 0} {
		r.wantPixel(at[0], at[1], want)
	}
}
