package uitest

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
)

// Press presses keys one after another, each written as a shortcut is: "tab",
// "shift+tab", "ctrl+a". A key that types a character does so.
func (h *Harness) Press(keys ...string) {
	h.t.Helper()
	for _, name := range keys {
		chord, err := ipc.ParseChord(name)
		h.must(err)
		key := input.Key{Name: chord.Key, Mods: input.Mods(chord.Mods)}
		if text := typedBy(key); text != "" {
			h.act(key, input.Text{Text: text})
		} else {
			h.act(key)
		}
	}
}

func typedBy(key input.Key) string {
	switch {
	case key.Mods&^input.Shift != 0:
		return ""
	case key.Name == "space":
		return " "
	case utf8.RuneCountInString(key.Name) > 1:
		return ""
	case key.Mods == input.Shift:
		return strings.ToUpper(key.Name)
	}
	return key.Name
}

// Type types text wherever the focus is, a key for each character, faster than
// frames come. A newline presses Enter, and a tab Tab, and the app has time to answer those.
func (h *Harness) Type(text string) {
	h.t.Helper()
	h.flush()
	for _, r := range text {
		key := input.Key{Name: string(unicode.ToLower(r))}
		if unicode.IsUpper(r) {
			key.Mods = input.Shift
		}
		if name, named := map[rune]string{' ': "space", '\n': "enter", '\t': "tab"}[r]; named {
			key.Name = name
		}
		if h.deliver(key); !unicode.IsControl(r) {
			h.deliver(input.Text{Text: string(r)})
			h.pass(0)
		} else {
			h.Settle()
		}
	}
	h.Settle()
}

// Type clicks the node, unless it has the focus, and types text.
func (n *Node) Type(text string) {
	n.h.t.Helper()
	n.focus()
	n.h.Type(text)
}

// Fill replaces the text of an editor, by selecting all of it and typing.
func (n *Node) Fill(text string) {
	n.h.t.Helper()
	n.focus()
	if n.h.Press("ctrl+a"); text == "" {
		n.h.Press("backspace")
	}
	n.h.Type(text)
}

func (n *Node) focus() {
	n.h.t.Helper()
	if !n.Focused() {
		n.Click()
	}
	if !n.Focused() {
		n.h.t.Fatalf("a click does not give %s the focus:\n%s", n.found, n.h.Tree())
	}
}

// TabTo presses Tab until the node has the focus, and ends the test if the keyboard cannot reach it.
func (n *Node) TabTo() {
	h := n.h
	h.t.Helper()
	visited := map[uint32]bool{}
	for !n.Focused() {
		h.Press("tab")
		birth := h.Focus().birth
		if visited[birth] {
			h.t.Fatalf("Tab never reaches %s:\n%s", n.found, h.Tree())
		}
		visited[birth] = true
	}
}
