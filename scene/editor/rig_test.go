package editor_test

import (
	"math"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/editor"
)

var (
	library = text.NewLibrary(text.Options{SystemFonts: true})
	// Every ASCII character is one cell wide, and every line one row high.
	mono = library.Font(style.Font{Family: "Go Mono", Size: 10, Weight: 400, LineHeight: style.Px(20)})
	cell = library.NewShaper().Shape("0", mono, style.LTR, nil).Measure(&style.Flow{}, geom.Max).Size.W

	oneLine, multiline = ipc.Editor{}, ipc.Editor{Multiline: true}
)

const (
	row     = 20 * geom.Px
	columns = 10
)

// field is an editor whose state is written as text, with | for the caret and ^ for an anchor elsewhere.
type field struct {
	*editor.Editor
	tb testing.TB
}

func newField(tb testing.TB, config ipc.Editor, marked string) field {
	tb.Helper()
	f := field{editor.New(library.NewShaper(), 4<<20), tb}
	f.Configure(config)
	f.SetStyle(mono, style.LTR, style.Flow{TabSize: 4})
	f.SetWidth(columns*cell + editor.CaretWidth)
	f.setValue(strings.NewReplacer("|", "", "^", "").Replace(marked))
	caret := max(0, strings.Index(strings.ReplaceAll(marked, "^", ""), "|"))
	anchor := strings.Index(strings.ReplaceAll(marked, "|", ""), "^")
	if anchor < 0 {
		anchor = caret
	}
	f.selectBytes(anchor, caret)
	f.TakeChanges()
	return f
}

func (f field) setValue(value string) field {
	f.Edit(ipc.Edit{Version: f.Version(), End: math.MaxUint32, Text: value})
	return f
}

func (f field) selectBytes(anchor, caret int) {
	f.Select(ipc.Selection{Anchor: ipc.TextPoint{Offset: uint32(anchor)}, Caret: ipc.TextPoint{Offset: uint32(caret)}})
}

func (f field) key(chord string) editor.Outcome {
	parts := strings.Split(chord, "+")
	key := input.Key{Name: parts[len(parts)-1]}
	for _, mod := range parts[:len(parts)-1] {
		key.Mods |= map[string]input.Mods{"shift": input.Shift, "ctrl": input.Ctrl, "alt": input.Alt}[mod]
	}
	return f.Key(key, 3*row)
}

// do presses chords, and types what follows a colon one character at a time, with _ for a space.
func (f field) do(script string) field {
	for word := range strings.FieldsSeq(script) {
		typed, ok := strings.CutPrefix(word, ":")
		if !ok {
			f.key(word)
			continue
		}
		for _, r := range strings.ReplaceAll(typed, "_", " ") {
			f.key(string(r))
			f.Type(string(r))
		}
	}
	return f
}

func (f field) marked() string {
	value, s := f.Value(), f.Selection()
	anchor, caret := s.Anchor.Offset, s.Caret.Offset
	switch {
	case anchor < caret:
		return value[:anchor] + "^" + value[anchor:caret] + "|" + value[caret:]
	case anchor > caret:
		return value[:caret] + "|" + value[caret:anchor] + "^" + value[anchor:]
	}
	return value[:caret] + "|" + value[caret:]
}

func (f field) is(want string) field {
	f.tb.Helper()
	if got := f.marked(); got != want {
		f.tb.Errorf("got %q, want %q", got, want)
	}
	return f
}

func (f field) shown(block int) string { return f.Block(block).Layout.Paragraph().Text() }

// at returns a point in the left half of a cell.
func at(column, line int) geom.Point {
	return geom.Point{X: geom.Unit(column)*cell + cell/4, Y: geom.Unit(line)*row + row/2}
}
