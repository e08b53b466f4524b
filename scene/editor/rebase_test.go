package editor_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene/editor"
)

func TestLateEdits(t *testing.T) {
	const all = math.MaxUint32
	long := strings.Repeat("-", 600) // too long to align
	edit := func(start, end uint32, text string) ipc.Edit { return ipc.Edit{Start: start, End: end, Text: text} }
	for _, c := range []struct {
		seen, since string
		edits       []ipc.Edit
		want        string
	}{
		{"ab|cd", ":xy", []ipc.Edit{edit(0, 4, "abcd")}, "abxy|cd"},
		{"abcd|", "backspace :x", []ipc.Edit{edit(0, all, "abcd")}, "abcx|"},
		{"a|", ":b", []ipc.Edit{edit(0, 1, "A")}, "Ab|"},
		{"|a", ":b", []ipc.Edit{edit(0, 1, "A")}, "b|A"},
		{"a|", "backspace", []ipc.Edit{edit(0, 1, "A")}, "|"},
		{"555|", ":1", []ipc.Edit{edit(0, all, "555-")}, "555-1|"},
		{"555|", "", []ipc.Edit{edit(0, all, "555-")}, "555-|"},
		{"se|nt", ":x end :y", []ipc.Edit{edit(0, all, "")}, "xy|"},
		{"a|bc", ":x", []ipc.Edit{edit(0, all, "ABC")}, "Ax|BC"},
		{"123|456", ":x", []ipc.Edit{edit(0, all, "12 34 56")}, "12 3x|4 56"},
		{"|1", ":2", []ipc.Edit{edit(0, all, "$1")}, "$2|1"},
		{"|hello", "delete", []ipc.Edit{edit(0, all, "world")}, "wor|ld"},
		{"^old|", "delete", []ipc.Edit{edit(0, all, "new")}, "new|"},
		{"a|" + long, ":x", []ipc.Edit{edit(0, all, "b"+long+"b")}, "b" + long + "bx|"},
		{"1234|56", "", []ipc.Edit{edit(0, all, "1 2 3 4 5 6")}, "1 2 3 4 |5 6"},
		{"a|" + long + "a", "", []ipc.Edit{edit(0, all, "b"+long+"b")}, "b|" + long + "b"},
		{"a|bc", "", []ipc.Edit{edit(0, all, "ABC")}, "A|BC"},
		{"^ab|", "", []ipc.Edit{edit(2, 2, "c"), edit(0, 0, "z")}, "z^ab|c"},
		{"|", ":x", []ipc.Edit{edit(0, 0, "1"), edit(0, 0, "2")}, "12x|"},
		{"|", ":x", []ipc.Edit{edit(0, all, "1"), edit(0, all, "2")}, "2x|"},
		{"hello|", "", []ipc.Edit{edit(0, 5, "hello1"), edit(0, 5, "h"), edit(0, 5, "hello2")}, "hello2|"},
		{"abcd|", "", []ipc.Edit{edit(0, 2, "X"), edit(2, 4, "Y")}, "XY|"},
		{"éé|", "home :x", []ipc.Edit{edit(1, 3, "\xff")}, "x|\ufffdé"},
		{"é|", "", []ipc.Edit{edit(0, 2, "è"), edit(9, 1, "a\r\nb")}, "èa\nb|"},
	} {
		f := newField(t, multiline, c.seen)
		version := f.Version()
		f.do(c.since)
		for _, edit := range c.edits {
			edit.Version = version
			f.Edit(edit)
		}
		if got := f.marked(); got != c.want {
			t.Errorf("%q, then %q, then %v gives %q, want %q", c.seen, c.since, c.edits, got, c.want)
		}
	}
}

func TestEditsOutOfReachAreDropped(t *testing.T) {
	f := newField(t, oneLine, "|").do(strings.Repeat(":a backspace ", 2100))
	for _, version := range []uint64{0, f.Version() + 1, math.MaxUint64} {
		f.Edit(ipc.Edit{Version: version, Text: "lost"})
	}
	f.Edit(ipc.Edit{Version: f.Version() - 4000, Text: "kept"})
	f.is("kept|")
}

func TestUndoTakesBackOnlyTheUsersEdits(t *testing.T) {
	f := newField(t, oneLine, "[|]").do(":one_two")
	f.setValue("[one two]").setValue(">[one two]").setValue(">[one two]<")
	f.do("ctrl+z").is(">[one |]<").setValue("[one ]<").do("ctrl+z").is("[|]<").do("ctrl+y ctrl+y").is("[one two|]<")
	f.setValue("other").do("ctrl+z ctrl+z").is("other|")
	f.do("ctrl+a delete").setValue("next").do("ctrl+z").is("next|")
}

// client keeps a copy of an editor's text at the far end of two slow queues.
type client struct {
	text    string
	version uint64
	inbox   []editor.Change
	outbox  []ipc.Edit
}

func (c *client) receive(tb testing.TB) editor.Change {
	tb.Helper()
	change := c.inbox[0]
	edit := change.Edit
	if c.version++; edit.Version != c.version {
		tb.Fatalf("version %d comes in place of %d", edit.Version, c.version)
	}
	c.text, c.inbox = c.text[:edit.Start]+edit.Text+c.text[edit.End:], c.inbox[1:]
	return change
}

// converse runs a user and a client with random delays both ways until both rest, and checks that they agree.
// The client may answer each of the user's changes.
func converse(f field, random *rand.Rand, user func(), answer func(text string) ipc.Edit) {
	f.tb.Helper()
	c := client{text: f.Value(), version: f.Version()}
	for turns := 150; turns > 0 || len(c.inbox)+len(c.outbox) > 0; c.inbox = append(c.inbox, f.TakeChanges()...) {
		switch who := random.IntN(3); {
		case who == 0 && turns > 0:
			user()
			turns--
		case who == 1 && len(c.inbox) > 0:
			if !c.receive(f.tb).ByClient {
				edit := answer(c.text)
				edit.Version = c.version
				c.outbox = append(c.outbox, edit)
			}
		case who == 2 && len(c.outbox) > 0:
			f.Edit(c.outbox[0])
			c.outbox = c.outbox[1:]
		}
	}
	if c.text != f.Value() || len(c.text) != f.Len() || !utf8.ValidString(f.marked()) {
		f.tb.Fatalf("the client has %q and the editor %q", c.text, f.marked())
	}
}

func TestACopyConvergesWhateverBothSidesDo(t *testing.T) {
	for seed := range uint64(100) {
		random, f := rand.New(rand.NewPCG(seed, 3)), newField(t, multiline, "")
		converse(f, random, func() { f.act(random) }, func(text string) ipc.Edit {
			return ipc.Edit{Start: uint32(random.IntN(len(text) + 2)), End: uint32(random.IntN(len(text) + 2)), Text: randomText(random)}
		})
	}
}

// The user types unique characters anywhere. The client keeps adding and removing punctuation,
// by sending the whole text or a part of it.
func TestTypingIsNeverLostOrReordered(t *testing.T) {
	isTyped := func(r rune) bool { return !unicode.IsPunct(r) }
	typedIn := func(text string) []rune { return slices.DeleteFunc([]rune(text), unicode.IsPunct) }
	for seed := range uint64(100) {
		random, f := rand.New(rand.NewPCG(seed, 4)), newField(t, oneLine, "")
		var want []rune
		caret := 0 // in want
		converse(f, random, func() {
			if random.IntN(5) == 0 {
				offset := random.IntN(f.Len() + 1)
				f.selectBytes(offset, offset)
				caret = len(typedIn(f.Value()[:f.Selection().Caret.Offset]))
			}
			next := '一' + rune(len(want))
			f.Type(string(next))
			want, caret = slices.Insert(want, caret, next), caret+1
		}, func(text string) ipc.Edit {
			runes := []rune(text)
			start := len(string(runes[:random.IntN(len(runes)+1)]))
			end := start + max(0, strings.IndexFunc(text[start:]+"x", isTyped))
			marks := pick(random, "", "-", "()")
			if seed%2 == 0 {
				return ipc.Edit{Start: uint32(start), End: uint32(end), Text: marks}
			}
			return ipc.Edit{End: math.MaxUint32, Text: text[:start] + marks + text[end:]}
		})
		if got := typedIn(f.Value()); !slices.Equal(got, want) {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, string(got), string(want))
		}
	}
}

func TestEchoesChangeNothing(t *testing.T) {
	for seed := range uint64(30) {
		f, alone := newField(t, multiline, ""), newField(t, multiline, "")
		hands, sameHands := rand.New(rand.NewPCG(seed, 5)), rand.New(rand.NewPCG(seed, 5))
		converse(f, rand.New(rand.NewPCG(seed, 6)), func() {
			f.act(hands)
			alone.act(sameHands)
		}, func(text string) ipc.Edit { return ipc.Edit{End: uint32(len(text)), Text: text} })
		if f.is(alone.marked()); f.Version() != alone.Version() {
			t.Fatalf("seed %d: echoes made %d changes", seed, f.Version()-alone.Version())
		}
	}
}
