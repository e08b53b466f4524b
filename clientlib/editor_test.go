package clientlib_test

import (
	"strings"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
)

// typeSlowly types as a person does.
func (r *trial) typeSlowly(text string) {
	for _, c := range text {
		r.Type(string(c))
		r.Advance(30 * time.Millisecond)
	}
}

func TestTypingIsNotLostToALateEcho(t *testing.T) {
	const delay = 300 * time.Millisecond
	for name, store := range map[string]func(r *trial, set func()){
		"prompt": func(_ *trial, set func()) { set() },
		"busy":   func(_ *trial, set func()) { time.Sleep(delay / 4); set() },
		"late":   func(r *trial, set func()) { time.AfterFunc(delay, func() { r.Update(set) }) },
	} {
		t.Run(name, func(t *testing.T) {
			try(t, func(r *trial) {
				value := "<>"
				r.show(func() ui.Child {
					return ui.Editor(value).Autofocus().OnChange(func(text string) { store(r, func() { value = text }) })
				})
				const typed = "forty characters go into the very middle"
				r.Press("end", "left")
				r.typeSlowly(typed)
				r.rests()
				r.typeSlowly("!")
				r.Advance(time.Minute)
				r.equal("the field", r.Focus().Value(), "<"+typed+"!>")
				r.equal("the app's value", value, "<"+typed+"!>")
			})
		})
	}
}

func TestAnAppMayReformatRejectAndClear(t *testing.T) {
	try(t, func(r *trial) {
		value := ""
		r.show(func() ui.Child {
			return ui.Editor(value).Autofocus().OnSubmit(func(text string) { r.note("%s", text); value = "" }).OnChange(func(text string) {
				if !strings.Contains(text, "0") {
					value = strings.ToUpper(text)
				}
			})
		})
		r.typeSlowly("ad")
		r.Press("left")
		r.typeSlowly("b0")
		r.Advance(100 * time.Millisecond)
		r.typeSlowly("c\nnext")
		r.heard("ABCD")
		r.equal("the field and the app", []string{r.Focus().Value(), value}, "[NEXT NEXT]")
		r.rests()
	})
}

func TestClearingOnSubmitKeepsWhatABusyAppHasNotSeen(t *testing.T) {
	try(t, func(r *trial) {
		value := ""
		r.show(func() ui.Child {
			return ui.Editor(value).Autofocus().OnChange(func(text string) { value = text }).OnSubmit(func(text string) { r.note("%s", text); value = "" })
		})
		r.typeSlowly("one")
		r.busy(2 * time.Second)
		r.typeSlowly("\ntwo")
		r.Advance(time.Minute)
		r.heard("one")
		r.equal("the field and the app", []string{r.Focus().Value(), value}, "[two two]")
	})
}

func TestClearOnSubmitKeepsABurstOfLinesApart(t *testing.T) {
	try(t, func(r *trial) {
		value := ""
		r.show(func() ui.Child {
			return ui.Editor(value).Autofocus().ClearOnSubmit().OnChange(func(text string) { value = text }).OnSubmit(func(text string) { r.note("%s", text) })
		})
		r.busy(time.Second)
		r.Type("one\ntwo\nthree\nfo")
		r.Advance(time.Minute)
		r.heard("one, two, three")
		r.equal("the field and the app", []string{r.Focus().Value(), value}, "[fo fo]")
	})
}

func TestEditingKeysTheClipboardAndCommands(t *testing.T) {
	try(t, func(r *trial) {
		var area ui.Ref
		var text string
		var selected ui.Selection
		r.show(func() ui.Child {
			return ui.Column(
				ui.Editor("one 👨‍👩‍👧").Multiline().Unbound().Autofocus().Ref(&area).
					OnChange(func(s string) { text = s }).OnSelect(func(s ui.Selection) { selected = s }).OnSubmit(func(string) { r.note("submit") }),
				ui.Editor("hunter2").Secret().Name("secret"), ui.Editor("fixed").ReadOnly().Name("fixed"),
			)
		})
		r.Press("end", "backspace")
		r.Type("two\nthree")
		r.Press("ctrl+shift+left", "ctrl+x", "ctrl+home", "ctrl+v", "ctrl+enter")
		r.equal("the text", text, "threeone two\n")
		r.Press("ctrl+z")
		r.equal("the text after undoing", text, "one two\n")
		r.heard("submit")

		area.SetText("replaced")
		area.SelectAll()
		r.Settle()
		r.equal("the selection", selected, ui.Selection{Caret: ui.TextPoint{Offset: 8}})
		area.Select(ui.Selection{Anchor: ui.TextPoint{Offset: 2}, Caret: ui.TextPoint{Offset: 7}})
		r.Press("ctrl+c", "tab", "ctrl+a", "ctrl+c", "tab", "x")
		r.equal("the clipboard", r.Clipboard(), "place")
		r.equal("the read-only text", r.FindName("fixed").Value(), "fixed")
		r.equal("whether the tree tells the secret", strings.Contains(r.Tree(), "hunter2"), false)
	})
}
