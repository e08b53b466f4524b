package shelf

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRectanglesNeverOverlapAndAllSpaceReturns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	page := image.Rect(0, 0, 256, 256)
	p := New(page.Size())
	var live []image.Rectangle
	area, leastFull := 0, 1.0
	for range 20_000 {
		size := image.Pt(4+random.IntN(20), 8+random.IntN(12))
		corner, ok := p.Add(size)
		if !ok {
			leastFull = min(leastFull, float64(area)/(256*256))
			i := random.IntN(len(live))
			p.Remove(live[i])
			area -= live[i].Dx() * live[i].Dy()
			live = slices.Delete(live, i, i+1)
			continue
		}
		r := image.Rectangle{Min: corner, Max: corner.Add(size)}
		if !r.In(page) || slices.ContainsFunc(live, r.Overlaps) {
			t.Fatalf("%v is outside the page or overlaps another", r)
		}
		live, area = append(live, r), area+size.X*size.Y
	}
	if leastFull < 0.5 {
		t.Errorf("the page refused a rectangle when it was %.0f%% full", 100*leastFull)
	}
	for _, r := range live {
		p.Remove(r)
	}
	if _, ok := p.Add(page.Size()); !ok {
		t.Errorf("the emptied page is still in pieces: %v", p.shelves)
	}
}
