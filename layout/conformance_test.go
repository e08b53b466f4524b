//go:build conformance

package layout_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// casesDir holds layouts that the Taffy project recorded from Chrome. It lies
// beside the repository.
const casesDir = "../../shared/layout-cases"

type recordedCase struct {
	Name     string
	Viewport struct{ Width any }
	Rounding bool
	Root     recordedNode
}

type recordedNode struct {
	Style    map[string]string
	Text     string
	Children []recordedNode
	Expect   struct{ X, Y, Width, Height float64 }
}

// element converts n, and appends the boxes that it expects.
func (n *recordedNode) element(want *[]pixels) *element {
	if n.Style["display"] == "block" {
		n.Style["display"], n.Style["flex-direction"] = "flex", "column"
	}
	*want = append(*want, pixels{n.Expect.X, n.Expect.Y, n.Expect.Width, n.Expect.Height})
	adjust := n.shortenColumns()
	e := text(joinCSS(n.Style), strings.ReplaceAll(n.Text, "\u200b", "/"))
	e.adjust = adjust
	for i := range n.Children {
		e.Children = append(e.Children, n.Children[i].element(want))
	}
	return e
}

// shortenColumns deals with the track lists that are too long for the parser, all
// of which end in a repeat() of thousands of 1px. It leaves one of those, and
// returns a function that puts the others back.
func (n *recordedNode) shortenColumns() func(*style.Layout) {
	const property, track = "grid-template-columns", " 1px"
	count := strings.Count(n.Style[property], track)
	if count < 10_000 {
		return nil
	}
	n.Style[property] = strings.Replace(n.Style[property], track, "", count-1)
	return func(l *style.Layout) {
		last := &l.GridTemplateColumns[len(l.GridTemplateColumns)-1]
		last.Tracks = slices.Repeat(last.Tracks, count)
	}
}

// rounded appends the boxes at and below n as the recording rounded them.
func rounded(boxes []pixels, d *document, n layout.Node, left, top float64) []pixels {
	round := func(v float64) float64 { return math.Floor(v + 0.5) }
	b := inPixels(d.Box(n))
	left, top = left+b[0], top+b[1]
	boxes = append(boxes, pixels{round(b[0]), round(b[1]), round(left+b[2]) - round(left), round(top+b[3]) - round(top)})
	for _, child := range d.Children(n) {
		boxes = rounded(boxes, d, child, left, top)
	}
	return boxes
}

func (c *recordedCase) run(t *testing.T) {
	var want, got []pixels
	root := c.Root.element(&want)
	viewport := div("align-items:start", root)
	if c.Root.Style["direction"] == "rtl" {
		viewport.CSS += ";direction:rtl"
	}
	width := layout.MaxContent
	if px, ok := c.Viewport.Width.(float64); ok {
		width = layout.Exactly(geom.FromPx(px))
	}
	d := newDocument(t, viewport)
	for _, box := range d.layOut(width, layout.MaxContent)[1:] {
		got = append(got, inPixels(box))
	}
	tolerance := 0.1
	if c.Rounding {
		got, tolerance = rounded(nil, d, root.node, 0, 0), 0
	}
	for i := range want {
		if !got[i].within(want[i], tolerance) {
			t.Fatalf("\n%s", root.outline(func(i int) string { return fmt.Sprint("got ", got[i], " want ", want[i]) }))
		}
	}
}

func TestConformance(t *testing.T) {
	total := 0
	for _, family := range []string{"flex_ltr", "flex_rtl", "grid_ltr", "grid_rtl"} {
		file, err := os.Open(filepath.Join(casesDir, family+".jsonl"))
		if err != nil {
			t.Fatalf("the recorded cases are missing: %v", err)
		}
		defer file.Close()
		for lines := json.NewDecoder(file); lines.More(); total++ {
			var c recordedCase
			if err := lines.Decode(&c); err != nil {
				t.Fatalf("%s: %v", file.Name(), err)
			}
			t.Run(family+"/"+c.Name, c.run)
		}
	}
	if total != 2280 {
		t.Errorf("found %d cases, want 2280", total)
	}
}
