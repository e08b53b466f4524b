package layout_test

import (
	"testing"

	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
)

func TestConstraintsSizeTheRoot(t *testing.T) {
	exactly, atMost := layout.Exactly(35*geom.Px), layout.AtMost(40*geom.Px)
	for _, c := range []struct {
		css           string
		width, height layout.Constraint
		want          pixels
	}{
		{"", layout.MaxContent, layout.MaxContent, pixels{0, 0, 70, 10}},
		{"", layout.MinContent, layout.MinContent, pixels{0, 0, 30, 30}},
		{"", atMost, atMost, pixels{0, 0, 40, 20}},
		{"width:50%;height:25%;margin:5px", atMost, atMost, pixels{0, 0, 20, 10}},
		{"width:90px;height:90px", atMost, atMost, pixels{0, 0, 40, 40}},
		{"width:90px;max-height:5px", exactly, exactly, pixels{0, 0, 35, 35}},
		{"aspect-ratio:2", layout.MaxContent, exactly, pixels{0, 0, 70, 35}},
		{"display:none", exactly, exactly, pixels{}},
	} {
		if got := inPixels(newDocument(t, text(c.css, "HH/HH/HHH")).layOut(c.width, c.height)[0]); got != c.want {
			t.Errorf("{%s} in %v by %v is %v, want %v", c.css, c.width, c.height, got, c.want)
		}
	}
}

func TestEdgesAreResolvedAgainstTheContainingBlock(t *testing.T) {
	e := div("padding:10% 1px;margin:5% auto;border-width:2px;position:sticky;top:30px")
	d := newDocument(t, div("width:200px", e))
	d.layOut(layout.MaxContent, layout.MaxContent)
	const px = geom.Px
	got := [...]geom.Sides[geom.Unit]{d.Padding(e.node), d.Margin(e.node), d.Border(e.node)}
	want := [...]geom.Sides[geom.Unit]{{Top: 20 * px, Right: px, Bottom: 20 * px, Left: px}, {Top: 10 * px, Bottom: 10 * px}, geom.AllSides(2 * px)}
	if box := inPixels(d.Box(e.node)); got != want || box != (pixels{97, 10, 6, 44}) {
		t.Errorf("got %v at %v, want %v", got, box, want)
	}
}
