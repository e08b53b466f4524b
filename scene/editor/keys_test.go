package editor_test

import (
	"strings"
	"testing"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
	"github.com/compositord/compositord/scene/editor"
)

const family = "👨\u200d👩\u200d👧"

func TestKeys(t *testing.T) {
	for _, c := range [][3]string{
		{"|e\u0301" + family + "x", "right right", "e\u0301" + family + "|x"},
		{"e\u0301" + family + "|", "backspace", "e\u0301|"},
		{"|e\u0301x", "delete", "|x"},
		{"|", "left right up down backspace delete ctrl+left ctrl+delete home end ctrl+z ctrl+y", "|"},
		{"a|\n\nb", "right right", "a\n\n|b"},
		{"a\n|b", "left", "a|\nb"},
		{"a\n|b", "backspace", "a|b"},
		{"a|b", "enter shift+enter", "a\n\n|b"},
		{"a^bc|d", "left", "a|bcd"},
		{"a|bc^d", "right", "abc|d"},
		{"a^bc|d", ":x", "ax|d"},
		{"a^bc|d", "shift+left shift+left shift+left", "|a^bcd"},
		{"|it's, ok", "ctrl+right", "it's|, ok"},
		{"one two|", "ctrl+shift+left", "one |two^"},
		{"one two |", "ctrl+backspace", "one |"},
		{"|one two", "ctrl+delete", "| two"},
		{"a\nb|\nc", "ctrl+a", "^a\nb\nc|"},
		{"a\nb|\nc", "ctrl+shift+home", "|a\nb^\nc"},
		{"a\nb|\nc", "ctrl+end", "a\nb\nc|"},

		// Lines wrap after ten characters.
		{"aaaa bbbb cc|cc", "home", "aaaa bbbb |cccc"},
		{"a|aaa bbbb cccc", "end home", "|aaaa bbbb cccc"},
		{"0123|456789abcdef", "down", "0123456789abcd|ef"},
		{"abc|d\nx\n\nabcd", "down down down", "abcd\nx\n\nabc|d"},
		{"abc|d\nx\nabcd", "down left down", "abcd\nx\n|abcd"},
		{"ab\ncd|e", "up up", "|ab\ncde"},
		{"a|b\ncde", "down shift+down", "ab\nc^de|"},
		{"a|a\nb\nc\ndd\ne\nf", "pagedown", "aa\nb\nc\nd|d\ne\nf"},
		{"aa\nb\nc|c", "pageup", "a|a\nb\ncc"},
		{"a|\u2028b", "down", "a\u2028b|"},
		{"a|\u2028", "down :b", "a\u2028b|"},

		{"|", ":one_two ctrl+z", "one |"},
		{"|", ":one_two ctrl+z ctrl+z ctrl+y ctrl+shift+z", "one two|"},
		{"|", ":ab left :c ctrl+z", "a|b"},
		{"a^bc|d", ":xyz ctrl+z", "a^bc|d"},
		{"abc|d", "backspace backspace ctrl+z", "abc|d"},
		{"a|bcd", "delete delete ctrl+z", "a|bcd"},
		{"|", ":ab backspace ctrl+z", "ab|"},
		{"|", ":a ctrl+z :b ctrl+y", "b|"},
	} {
		if got := newField(t, multiline, c[0]).do(c[1]).marked(); got != c[2] {
			t.Errorf("%q after %q is %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestOutcomes(t *testing.T) {
	used, copied := editor.Outcome{Used: true}, editor.Outcome{Used: true, Copy: "b"}
	for chords, want := range map[string]editor.Outcome{
		"tab shift+tab escape up pagedown f5 ctrl+s alt+left alt+a insert": {},
		"a shift+é space left ctrl+z":                                      used,
		"enter ctrl+enter":                                                 {Used: true, Submit: true},
		"ctrl+c ctrl+x ctrl+insert shift+delete":                           copied,
		"ctrl+v shift+insert":                                              {Used: true, WantsPaste: true},
	} {
		for chord := range strings.FieldsSeq(chords) {
			if got := newField(t, oneLine, "a^b|c").key(chord); got != want {
				t.Errorf("%s gives %+v, want %+v", chord, got, want)
			}
		}
	}
	newField(t, oneLine, "a^b|c").do("ctrl+x").is("a|c").do("ctrl+z").is("a^b|c")
}

func TestArrowsMoveOnScreenThroughMixedDirections(t *testing.T) {
	for _, direction := range []style.Direction{style.LTR, style.RTL} {
		f := newField(t, multiline, "|ab אבג c\nדה 12")
		f.SetStyle(mono, direction, style.Flow{})
		onwards, sign := "right", geom.Unit(1)
		if direction == style.RTL {
			onwards, sign = "left", -1
			f.do("right right") // the text starts with a run that goes the other way
		}
		for step := range 14 {
			before := f.Caret()
			after := f.do(onwards).Caret()
			if crosses := step == 8; crosses != (after.Y > before.Y) || !crosses && sign*(after.X-before.X) <= 0 {
				t.Fatalf("step %d %s goes from %v to %v", step, onwards, before, after)
			}
		}
		if before := f.Caret(); f.do(onwards).Caret() != before {
			t.Errorf("%s goes past the end", onwards)
		}
	}
}

func TestMouse(t *testing.T) {
	f := newField(t, multiline, "one two\nsix ten\nend")
	for _, c := range []struct {
		clicks   int
		from, to geom.Point
		want     string
	}{
		{1, at(1, 0), at(5, 1), "o^ne two\nsix t|en\nend"},
		{1, at(99, 99), at(-9, -9), "|one two\nsix ten\nend^"},
		{2, at(4, 0), at(5, 0), "one ^two|\nsix ten\nend"},
		{2, geom.Point{X: 3*cell - cell/4}, at(1, 1), "^one two\nsix| ten\nend"},
		{2, at(5, 1), at(5, 0), "one |two\nsix ten^\nend"},
		{3, at(2, 1), at(2, 1), "one two\n^six ten\n|end"},
		{3, at(2, 1), at(2, 0), "|one two\nsix ten\n^end"},
	} {
		f.Press(c.from, c.clicks, false)
		f.Drag(at(0, 2))
		f.Drag(c.to)
		f.is(c.want)
	}
	f.Press(at(2, 0), 1, false)
	f.Press(at(1, 1), 1, true)
	f.is("on^e two\ns|ix ten\nend")
	if a, b := f.Block(0), f.Block(1); a.SelectionStart != 2 || a.SelectionEnd != 8 || b.SelectionStart != 0 || b.SelectionEnd != 1 {
		t.Errorf("the blocks are %+v and %+v", a, b)
	}
}

func TestPastedTextIsCleaned(t *testing.T) {
	const pasted = "\ufeffa\r\nb\rc\x00\x1b\td\xff\r\n"
	for config, want := range map[ipc.Editor]string{multiline: "a\nb\nc\td\ufffd\n|", oneLine: "a b c\td\ufffd|"} {
		f := newField(t, config, "^x|")
		f.Paste("\x00")
		f.is("^x|").Paste(pasted)
		f.is(want)
	}
	f := newField(t, multiline, "a\nb|")
	f.Configure(oneLine)
	f.is("a b|")
}

func TestTheLimitCutsBetweenGraphemes(t *testing.T) {
	f := field{editor.New(library.NewShaper(), 5), t}
	f.Paste("abce\u0301")
	f.is("abc|").do(":defg").is("abcde|").setValue("123456").is("12345|")
	f.do("ctrl+a :x").is("x|")
	f.Edit(ipc.Edit{Version: f.Version(), Text: "yy"})
	f.do("ctrl+z").is("yyx|") // there is no room for what it would bring back
}

func TestHistoryIsBounded(t *testing.T) {
	f := newField(t, oneLine, "|").do(strings.Repeat(":_ ", 1010)).do(strings.Repeat("ctrl+z ", 1010))
	f.is(strings.Repeat(" ", 10) + "|")
	for _, letter := range []string{"a", "b", "c", "d"} {
		f.do("ctrl+a").Paste(strings.Repeat(letter, 3<<19))
	}
	if f.do("ctrl+z ctrl+z ctrl+z ctrl+z"); f.Value()[0] != 'b' {
		t.Errorf("undo reached %q", f.Value()[0])
	}
}

func TestASecretRevealsNothing(t *testing.T) {
	f := newField(t, ipc.Editor{Secret: true}, "a "+family+" b|")
	f.do("left left left").is("a |" + family + " b").do("ctrl+left").is("|a " + family + " b")
	f.Press(at(0, 0), 2, false)
	if f.key("ctrl+c").Copy+f.key("ctrl+x").Copy+f.SelectedText() != "" || f.shown(0) != "•••••" || f.Block(0).SelectionEnd != len("•••••") {
		t.Errorf("it shows %q, or was copied", f.shown(0))
	}
	f.is("^a "+family+" b|").do("right").Compose("xy", 1)
	if f.shown(0) != "•••••••" {
		t.Errorf("it shows %q while composing", f.shown(0))
	}
	f.do("ctrl+backspace :one_two ctrl+z").is("|")
}

func TestReadOnlySelectsAndCopiesOnly(t *testing.T) {
	f := newField(t, ipc.Editor{Multiline: true, ReadOnly: true}, "a|bc").do("shift+right :x backspace delete enter ctrl+z")
	f.Paste("x")
	f.Compose("x", 0)
	if f.key("ctrl+x").Copy != "b" || f.key("ctrl+v").WantsPaste || f.shown(0) != "abc" {
		t.Error("it does not copy, or takes text")
	}
	f.is("a^b|c").setValue("ABCD").is("A^B|CD")
}

func TestComposingTextOutlivesWhatInterruptsIt(t *testing.T) {
	choose := func(anchor, caret uint32) func(field) {
		return func(f field) {
			f.Select(ipc.Selection{Anchor: ipc.TextPoint{Offset: anchor}, Caret: ipc.TextPoint{Offset: caret}})
		}
	}
	for want, interrupt := range map[string]func(field){
		"|axybc":  choose(0, 0),
		"axyb|c":  choose(2, 2),
		"axybc|":  choose(99, 99),
		"^axy|bc": choose(0, 1),
		"a|xyb^c": choose(2, 1),
		"axy!|bc": func(f field) { f.Paste("!") },
		"axy|bc":  func(f field) { f.Configure(ipc.Editor{ReadOnly: true}) },
		"^axybc|": func(f field) { f.Press(at(0, 0), 3, false) },
		"ax|ybc":  func(f field) { f.do("left") },
	} {
		f := newField(t, ipc.Editor{}, "a|bc")
		f.Compose("xy", 2)
		if interrupt(f); f.is(want).Composing() {
			t.Errorf("%s: it is still composing", want)
		}
	}
}

func TestComposingTextIsShownButNotKept(t *testing.T) {
	f := newField(t, multiline, "a^b|c")
	f.Compose("xyz", 2)
	f.Edit(ipc.Edit{Version: f.Version(), Text: "top\n"})
	if b := f.is("top\na|c").Block(1); f.shown(0) != "top" || f.shown(1) != "axyzc" || b.ComposeStart != 1 || b.ComposeEnd != 4 {
		t.Errorf("it shows %q in %+v", f.shown(1), b)
	}
	if x := f.Caret().X; (x+cell/2)/cell != 3 {
		t.Errorf("the caret is at %v", x)
	}
	if f.Type("é"); f.is("top\naé|c").shown(1) != "aéc" {
		t.Errorf("it shows %q", f.shown(1))
	}
}
