package display

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestARegionHoldsWhatWasAddedOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var region Region
	var added []image.Rectangle
	for range 200 {
		r := image.Rect(0, 0, 1+random.IntN(30), 1+random.IntN(30)).Add(image.Pt(random.IntN(4000), random.IntN(4000)))
		region.Add(r)
		added = append(added, r)
		rects := region.Rects()
		if len(rects) > MaxRects {
			t.Fatalf("there are %d rectangles", len(rects))
		}
		for i, r := range rects {
			if slices.ContainsFunc(rects[:i], r.Overlaps) {
				t.Fatalf("%v overlaps another of %v", r, rects)
			}
		}
		for _, r := range added {
			held := 0
			for _, part := range rects {
				held += Area(part.Intersect(r))
			}
			if held != Area(r) {
				t.Fatalf("%v is missing from %v", r, rects)
			}
		}
	}
}

func TestStripsThatCrossDoNotDamageWhatLiesBetween(t *testing.T) {
	var region Region
	region.Add(image.Rect(0, 793, 1280, 800))
	region.Add(image.Rect(1270, 0, 1280, 800))
	if got, want := region.Area(), 1280*7+10*793; got != want {
		t.Errorf("the area is %d, want %d", got, want)
	}
}

func TestWrittenSpansKeepAMirrorRight(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	var (
		store  Store[int]
		mirror []int
		live   = map[Span][]int{}
		spans  []Span
	)
	for round := range 40 {
		// Some rounds write more spans than a store lists.
		for range random.IntN(4 * maxWritten) {
			if i := random.IntN(2000); i < len(spans) {
				store.Remove(spans[i])
				delete(live, spans[i])
				spans = slices.Delete(spans, i, i+1)
			}
			values := random.Perm(1 + random.IntN(9))
			span := store.Add(values...)
			live[span], spans = values, append(spans, span)
		}
		mirror = append(mirror, make([]int, len(store.All())-len(mirror))...)
		for _, span := range store.TakeWritten() {
			copy(mirror[span.First:], store.At(span))
		}
		for span, want := range live {
			if got := mirror[span.First:span.End()]; !slices.Equal(got, want) {
				t.Fatalf("round %d: the mirror has %v at %v, want %v", round, got, span, want)
			}
		}
	}
}

func TestAnAnchorMovesByWholePixelsExactly(t *testing.T) {
	anchorAt := func(shift image.Point) Anchor {
		space := Space{Offset: shift}
		space.transformBy(Translation(10.3, 20.7).Mul(Rotation(33)).Mul(Scaling(1.1, 0.7)))
		anchor := space.Anchor(image.Pt(17, -5))
		anchor.Pixel = anchor.Pixel.Sub(shift)
		return anchor
	}
	for _, shift := range []image.Point{{1, 0}, {-7, 300}, {1_000_003, -99_999_999}} {
		if got, want := anchorAt(shift), anchorAt(image.Point{}); got != want {
			t.Errorf("moved by %v, the anchor is %+v, want %+v", shift, got, want)
		}
	}
}

func TestInkJustOutsideATurnedClipIsDamaged(t *testing.T) {
	clip := &Layer{Clipped: true, Clip: RoundRect{Rect: RectOf(image.Rect(0, 0, 10, 10))}}
	beside := image.Rect(10, 0, 20, 10)
	if got := clip.ToWindow(beside); !got.Empty() {
		t.Errorf("it touches %v through an upright clip", got)
	}
	clip.Parent = &Layer{Transformed: true, Transform: Affine{A: 0.8, B: 0.6, C: -0.6, D: 0.8}}
	if got := clip.ToWindow(beside); !image.Pt(5, 10).In(got) {
		t.Errorf("it touches only %v, and not the middle of the turned edge", got)
	}
}
