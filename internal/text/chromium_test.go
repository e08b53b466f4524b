package text

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// The cases, and how to measure them again, are in testdata/chromium.html.
func TestMetricsAgreeWithChromium(t *testing.T) {
	var cases []struct {
		Text, Family, Wrap        string
		Size, LineHeight, Spacing float32
		Width                     float64 // -1 is max-content
		Want                      struct{ Width, Height, Baseline float64 }
	}
	data, err := os.ReadFile("testdata/chromium.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases: %v", len(cases), err)
	}
	f := newFixture(t)
	for _, c := range cases {
		s := style.Font{Family: c.Family, Size: c.Size, Weight: 400, LetterSpacing: c.Spacing}
		if c.LineHeight != 0 {
			s.LineHeight = style.Em(c.LineHeight)
		}
		flow := style.Flow{TabSize: 8, OverflowWrap: map[string]style.OverflowWrap{"break-word": style.WrapBreakWord, "anywhere": style.WrapAnywhere}[c.Wrap]}
		width := geom.FromPx(c.Width)
		if c.Width < 0 {
			width = geom.Max
		}
		p := f.shaper.Shape(c.Text, f.installed(t, s), style.LTR, nil)
		got := p.Measure(&flow, width)
		if width == 0 { // the box is then as wide as its min-content
			got.Size.H = p.Measure(&flow, got.Size.W).Size.H
		}
		if got.Size.H.Pixels() != c.Want.Height || c.Want.Baseline != 0 && got.Baseline.Pixels() != c.Want.Baseline ||
			c.Width <= 0 && math.Abs(got.Size.W.Pixels()-c.Want.Width) > 1.0/32 {
			t.Errorf("%+v: got %v × %v, baseline %v, in %q", c, got.Size.W.Pixels(), got.Size.H.Pixels(), got.Baseline.Pixels(), linesOf(p.Layout(&flow, width)))
		}
	}
}
