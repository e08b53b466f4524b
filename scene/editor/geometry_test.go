package editor_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/editor"
)

func TestMeasure(t *testing.T) {
	long := strings.Repeat("x", 50)
	natural := newField(t, oneLine, "").Measure(geom.Max).Size.W
	if (natural+cell/2)/cell != 20 {
		t.Errorf("the natural width is %v", natural)
	}
	narrow := columns*cell + editor.CaretWidth
	for width, want := range map[geom.Unit]geom.Size{0: {H: 3 * row}, geom.Max: {W: natural, H: 3 * row}, narrow: {W: narrow, H: 5 * row}} {
		if got := newField(t, multiline, long).Measure(width); got.Size != want || got.LastBaseline-got.Baseline != want.H-row {
			t.Errorf("at %v it measures %v, want %v", width, got, want)
		}
		if got := newField(t, oneLine, long).Measure(width).Size; got != (geom.Size{W: want.W, H: row}) {
			t.Errorf("at %v one line measures %v", width, got)
		}
	}
}

func TestThePlaceholderShowsOnlyWhileEmpty(t *testing.T) {
	f := newField(t, ipc.Editor{Secret: true, Placeholder: "a long password"}, "|")
	if !f.Block(0).Placeholder || f.shown(0) != "a long password" || f.do("end").Caret().X != 0 || f.Size().W != editor.CaretWidth {
		t.Errorf("it shows %q, with the caret at %v", f.shown(0), f.Caret())
	}
	if f.do(":a").Block(0).Placeholder || !f.do("backspace").Block(0).Placeholder {
		t.Error("the placeholder does not follow the text")
	}
}

func TestOverflowingTextStaysWithinTheSize(t *testing.T) {
	f := newField(t, oneLine, strings.Repeat("אב ", 20))
	f.SetStyle(mono, style.RTL, style.Flow{Overflow: style.TextEllipsis})
	if start, end := f.Caret().X, f.do("end").Caret().X; end < 0 || start < 3*columns*cell || start+editor.CaretWidth > f.Size().W {
		t.Errorf("the text runs from %v to %v in %v", start, end, f.Size())
	}
}

// view is all that a scene draws of an editor.
func (f field) view() []any {
	view := []any{f.marked(), f.Size(), f.Caret(), f.Overhang(), f.Measure(geom.Max), f.Measure(7 * cell)}
	var bottom geom.Unit
	for i, end := f.BlockRange(0, geom.Max); i < end; i++ {
		b := f.Block(i)
		last := b.Layout.Lines[len(b.Layout.Lines)-1]
		if first, _ := f.BlockRange(b.Top, b.Top+1); f.Config().Multiline && (b.Top != bottom || first != i) {
			f.tb.Fatalf("block %d is at %v, not %v, where block %d is found", i, b.Top, bottom, first)
		}
		bottom = b.Top + last.Top + last.Height
		view = append(view, f.shown(i), b.Layout.Lines)
		b.Layout = nil
		view = append(view, b)
	}
	if f.Config().Multiline && bottom != f.Size().H {
		f.tb.Fatalf("the blocks end at %v in %v", bottom, f.Size())
	}
	return view
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomText(random *rand.Rand) string {
	scrap := pick(random, "a", " ", "word ", "אבג", "e\u0301", "\u0301", family, "\n", "x\r\n", "\t", "\u2028", "\xff", "")
	if scrap == "\n" { // enough to span chunks
		return strings.Repeat(scrap, pick(random, 1, 1, 40, 300))
	}
	return strings.Repeat(scrap, pick(random, 1, 1, 1, 2, 9))
}

var chords = strings.Fields(`left right up down home end pageup pagedown shift+left shift+right shift+down shift+pageup ctrl+left
	ctrl+shift+right ctrl+end backspace backspace delete ctrl+backspace ctrl+delete enter ctrl+x ctrl+z ctrl+z ctrl+y`)

// act does one thing that a user could.
func (f field) act(random *rand.Rand) {
	point := at(random.IntN(14)-2, random.IntN(int(f.Size().H/row)+3)-1)
	switch random.IntN(12) {
	case 0, 1, 2:
		f.Type(randomText(random))
	case 3:
		f.Paste(randomText(random))
	case 4:
		f.Compose(randomText(random), random.IntN(8)-1)
	case 5:
		f.Press(point, random.IntN(5), random.IntN(6) == 0)
	case 6:
		f.Drag(point)
	default:
		f.key(pick(random, chords...))
	}
}

func TestWarmEditorsEqualColdOnes(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 1))
		f := newField(t, multiline, strings.Repeat("some words to wrap\n", 300*int(seed%2)))
		font, direction, flow, width := mono, style.LTR, style.Flow{}, columns*cell
		for step := range 300 {
			switch random.IntN(20) {
			case 0:
				width = geom.Unit(random.IntN(8)) * 3 * cell
			case 1:
				font, direction = pick(random, mono, library.Font(style.Font{Family: "Inter", Size: 13})), style.Direction(random.IntN(2))
			case 2:
				flow = style.Flow{WhiteSpace: style.WhiteSpace(random.IntN(2)), Align: style.TextAlign(random.IntN(5)), TabSize: 2}
			case 3:
				f.Configure(ipc.Editor{Multiline: seed%2 == 1 || random.IntN(2) == 0, Secret: random.IntN(4) == 0, Placeholder: randomText(random)})
			case 4, 5:
				start := uint32(random.IntN(f.Len() + 2))
				f.Edit(ipc.Edit{Version: f.Version() - uint64(random.IntN(5)), Start: start, End: start + uint32(random.IntN(40)) - 9, Text: randomText(random)})
			case 6:
				f.selectBytes(random.IntN(f.Len()+9), random.IntN(f.Len()+9))
			default:
				f.act(random)
			}
			cold := field{f.Clone(library.NewShaper()), t}
			for _, e := range []field{f, cold} {
				e.SetStyle(font, direction, flow)
				e.SetWidth(width)
			}
			if !utf8.ValidString(f.marked()) || !reflect.DeepEqual(f.view(), cold.view()) {
				t.Fatalf("seed %d, step %d: %q differs from its clone, or has a broken rune", seed, step, f.marked())
			}
		}
	}
}

func TestUndoAndRedoRetraceAnyHistory(t *testing.T) {
	for seed := range uint64(50) {
		random, f := rand.New(rand.NewPCG(seed, 2)), newField(t, multiline, "first\ntext")
		for range 100 {
			f.act(random)
		}
		undo, redo := strings.Repeat("ctrl+z ", 100), strings.Repeat("ctrl+y ", 100)
		last := f.do(redo).Value()
		if first := f.do(undo).Value(); first != "first\ntext" || f.do(redo).Value() != last {
			t.Fatalf("seed %d: undo gives %q, and redo %q for %q", seed, first, f.Value(), last)
		}
	}
}

// prose returns about so many bytes of unlike sentences, each followed by a separator.
func prose(bytes int, separator string) string {
	var out strings.Builder
	for i := 0; out.Len() < bytes; i++ {
		fmt.Fprintf(&out, "Sentence %d is about as long as a line of source code or prose.%s", i, separator)
	}
	return out.String()
}

// inTheMiddle returns a laid-out editor with its caret in the middle of a text.
func inTheMiddle(tb testing.TB, value string) field {
	tb.Helper()
	f := newField(tb, multiline, value)
	f.SetStyle(library.Font(style.Font{Family: "Inter", Size: 13}), style.LTR, style.Flow{})
	f.SetWidth(600 * geom.Px)
	f.selectBytes(f.Len()/2, f.Len()/2)
	f.frame(func(editor.Block) {})
	return f
}

// frame asks for what a scene does after each key.
func (f field) frame(draw func(editor.Block)) {
	f.TakeChanges()
	f.Measure(geom.Max)
	f.Measure(600 * geom.Px)
	f.Size()
	f.Overhang()
	y := f.Caret().Y
	for i, end := f.BlockRange(y-300*geom.Px, y+300*geom.Px); i < end; i++ {
		draw(f.Block(i))
	}
}

func TestAKeystrokeLaysOutOneParagraph(t *testing.T) {
	f := inTheMiddle(t, prose(1<<20, "\n"))
	seen, fresh := map[any]bool{}, 0
	count := func(b editor.Block) {
		if !seen[b.Layout] {
			seen[b.Layout] = true
			fresh++
		}
	}
	f.frame(count)
	fresh = 0
	if f.do(":x").frame(count); fresh != 1 || len(seen) < 30 {
		t.Errorf("%d of %d layouts are new", fresh, len(seen))
	}
	if allocations := testing.AllocsPerRun(20, func() { f.do("enter backspace :x").frame(count) }); allocations > 60 {
		t.Errorf("three keys make %v allocations", allocations)
	}
}

func BenchmarkKeystroke(b *testing.B) {
	for _, c := range []struct{ name, value, key string }{
		{"1kB", prose(1<<10, "\n"), ":x"},
		{"1MB", prose(1<<20, "\n"), ":x"},
		{"1MB/enter", prose(1<<20, "\n"), "enter"},
		{"1MB/blank-lines", strings.Repeat("\n", 1<<20), ":x"},
		{"100kB/paragraph", prose(100_000, " "), ":x"},
	} {
		b.Run(c.name, func(b *testing.B) {
			f := inTheMiddle(b, c.value)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				f.do([]string{c.key, "backspace"}[i%2]).frame(func(editor.Block) {})
			}
		})
	}
}

func BenchmarkOpen1MB(b *testing.B) {
	value := prose(1<<20, "\n")
	for b.Loop() {
		inTheMiddle(b, value)
	}
}
