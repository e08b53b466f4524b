package text

import (
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

func TestCaretInsideALigature(t *testing.T) {
	f := newFixture(t)
	p := f.shaper.Shape("ffi", f.installed(t, style.Font{Family: "Noto Serif", Size: 30, Weight: 400}), style.LTR, nil)
	if glyphs := glyphsOf(runsOf(p)); len(glyphs) != 1 {
		t.Fatalf("no ligature: %v", glyphs)
	}
	l := p.Layout(&wrapping, geom.Max)
	for offset := range 4 {
		caret := l.Caret(Position{Offset: offset})
		if want := widthOf(p) * geom.Unit(offset) / 3; caret.X < want-1 || caret.X > want || l.PositionAt(geom.Point{X: caret.X + 9}).Offset != offset {
			t.Errorf("offset %d has its caret at %d, want %d", offset, caret.X, want)
		}
	}
}

func TestAffinity(t *testing.T) {
	f := newFixture(t)
	l := f.shape("abאב").Layout(&wrapping, geom.Max)
	if before, after := l.Caret(Position{2, Upstream}).X, l.Caret(Position{2, Downstream}).X; before >= after || after < l.Right-1 || l.Caret(Position{Offset: 6}).X != before {
		t.Errorf("at a change of direction the carets are at %d and %d", before, after)
	}

	l = f.shape("one          two\nthree").Layout(&wrapping, 35*geom.Px)
	for at, want := range map[Position]int{{13, Upstream}: 0, {13, Downstream}: 1, {16, Downstream}: 1, {17, Upstream}: 2, {-1, Upstream}: 0, {99, Downstream}: 2} {
		if got := l.LineOf(at); got != want || l.Caret(at).Y != l.Lines[want].Top {
			t.Errorf("%v is on line %d, want %d", at, got, want)
		}
	}
	if x := l.Caret(Position{13, Upstream}).X; x != 35*geom.Px {
		t.Errorf("the caret after hanging spaces is at %d, not the box's edge", x)
	}
	if at := l.PositionAt(geom.Point{X: geom.Max, Y: -geom.Max}); at != (Position{13, Upstream}) {
		t.Errorf("past the first line's end is %v", at)
	}
}

func TestArrowsMoveVisually(t *testing.T) {
	l := newFixture(t).shape("aאבb c\nd").Layout(&wrapping, 35*geom.Px)
	walk := func(at Position, move func(Position) Position) (offsets []int) {
		for next := move(at); next != at; at, next = next, move(next) {
			offsets = append(offsets, next.Offset)
		}
		return offsets
	}
	if got := walk(Position{}, l.MoveRight); !slices.Equal(got, []int{1, 3, 1, 6, 7, 8, 9, 10}) {
		t.Errorf("rightwards through %q: %v", linesOf(l), got)
	}
	if got := walk(Position{Offset: 10}, l.MoveLeft); !slices.Equal(got, []int{9, 8, 7, 6, 5, 3, 5, 0}) {
		t.Errorf("leftwards: %v", got)
	}
}

func TestRangeRects(t *testing.T) {
	l := newFixture(t).shape("abאבג\n\nc").Layout(&wrapping, geom.Max)
	x := func(offset int, affinity Affinity) geom.Unit { return l.Caret(Position{offset, affinity}).X }
	box := func(left, right geom.Unit) geom.Rect {
		return geom.Rect{X: left, W: right - left, H: l.Lines[0].Height}
	}
	want := []geom.Rect{box(x(1, Downstream), x(2, Upstream)), box(x(4, Upstream), x(2, Downstream))}
	if got := l.AppendRangeRects(nil, 0, 1, 4); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := l.AppendRangeRects(nil, 1, 0, 11); len(got) != 1 || got[0].W <= 0 {
		t.Errorf("a selected empty line has %v", got)
	}
	if got := l.AppendRangeRects(nil, 2, 0, 10); len(got) != 0 {
		t.Errorf("a line after the range has %v", got)
	}
}

func TestCaretsOfRandomText(t *testing.T) {
	f, random := newFixture(t), seeded(5)
	for range 600 {
		p, flow := f.randomParagraph(random)
		l := p.WithFinalLine().Layout(flow, geom.Unit(random.IntN(200*64)))

		var stops, graphemes []int
		for i := range l.Lines {
			stops = append(stops, l.Lines[i].Start)
			for c := range l.cells(&l.Lines[i]) {
				stops = append(stops, c.start, c.end)
			}
		}
		for offset := 0; offset < len(p.text); offset = NextGrapheme(p.text, offset) {
			graphemes = append(graphemes, offset)
		}
		slices.Sort(stops)
		if stops = slices.Compact(stops); !slices.Equal(stops, append(graphemes, len(p.text))) {
			t.Fatalf("%+q has carets at %v and graphemes at %v", p.text, stops, graphemes)
		}

		for _, offset := range stops {
			caret := l.Caret(Position{offset, Affinity(random.IntN(2))})
			if again := l.Caret(l.PositionAt(geom.Point{X: caret.X, Y: caret.Y})); again.Y != caret.Y || max(again.X-caret.X, caret.X-again.X) > 1 {
				t.Fatalf("%+q: a click on the caret of %d, %v, gives %v", p.text, offset, caret, again)
			}
		}

		at, forward := l.LineEdge(0, p.rtl), !p.rtl
		for steps := 0; l.move(at, forward) != at; steps++ {
			next := l.move(at, forward)
			from, to := l.Caret(at), l.Caret(next)
			if steps > 2*len(stops) || to.Y < from.Y || to.Y == from.Y && to.X != from.X && to.X > from.X != forward {
				t.Fatalf("%+q: step %d goes from %v to %v", p.text, steps, at, next)
			}
			at = next
		}
		if l.LineOf(at) != len(l.Lines)-1 {
			t.Fatalf("%+q: the caret stopped at %v", p.text, at)
		}
	}
}

// piecesOf cuts text at every step of next from start.
func piecesOf(text string, start int, next func(string, int) int) (pieces []string) {
	for to := next(text, start); to != start; start, to = to, next(text, to) {
		pieces = append(pieces, text[min(start, to):max(start, to)])
	}
	return pieces
}

func TestGraphemeBoundaries(t *testing.T) {
	want := slices.Concat([]string{"a", "e\u0301", "\r\n", "👩‍👩‍👧", "\xff", "\xe2", "क्षि", "\u1112\u1161\u11ab", "\u06001"}, slices.Repeat([]string{"🇩🇪"}, 99), []string{"🇩", "z"})
	text := strings.Join(want, "")
	backwards := piecesOf(text, len(text), PreviousGrapheme)
	slices.Reverse(backwards)
	if got := piecesOf(text, 0, NextGrapheme); !slices.Equal(got, want) || !slices.Equal(backwards, want) {
		t.Errorf("forwards %+q\nbackwards %+q", got, backwards)
	}
	if NextGrapheme("é", 1) != 2 || PreviousGrapheme("aé", 2) != 1 || NextGrapheme("a", -9) != 1 || PreviousGrapheme("a", 9) != 0 {
		t.Error("an offset inside a character or outside the text is mishandled")
	}
}

func TestWordBoundaries(t *testing.T) {
	const text = "It's 3.14,  snake_case\xff漢字語 мир!"
	if got := piecesOf(text, 0, NextWord); !slices.Equal(got, []string{"It's", " 3.14", ",  snake_case", "\xff漢", "字", "語", " мир", "!"}) {
		t.Errorf("forwards %q", got)
	}
	if got := piecesOf(text, len(text), PreviousWord); !slices.Equal(got, []string{"мир!", "語 ", "字", "漢", "snake_case\xff", "3.14,  ", "It's "}) {
		t.Errorf("backwards %q", got)
	}
	for offset, want := range map[int]string{-1: "It's", 2: "It's", 9: ",", 11: "  ", 15: "snake_case", 99: "!"} {
		if start, end := WordAround(text, offset); text[start:end] != want {
			t.Errorf("around %d is %q, want %q", offset, text[start:end], want)
		}
	}
	huge := strings.Repeat("é", 1<<20)
	if next, previous := NextWord(huge, 1<<20)-1<<20, 1<<20-PreviousWord(huge, 1<<20); min(next, previous) <= 0 || max(next, previous) > 1024 {
		t.Errorf("in an endless word the steps are %d and %d bytes", next, previous)
	}
}
