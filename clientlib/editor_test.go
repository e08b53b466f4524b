package clientlib_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/widget"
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

func TestLinesTypedAtABusyAppStayApart(t *testing.T) {
	type chat struct {
		*trial
		value string
		field ui.Ref
	}
	bound := func(c *chat, prompt string) ui.Element {
		return ui.Editor(c.value).Ref(&c.field).OnChange(func(text string) { c.value = text }).
			OnSubmit(func(text string) { c.note("%s", text); c.value = prompt })
	}
	for name, test := range map[string]struct {
		render      func(*chat) ui.Child
		heard, left string
	}{
		"bound":       {render: func(c *chat) ui.Child { return bound(c, "") }},
		"to a prompt": {func(c *chat) ui.Child { return bound(c, "> ") }, "one, > one, > , > three", "> fo"},
		"in a widget": {render: func(c *chat) ui.Child {
			return widget.TextField{Value: &c.value, Ref: &c.field, OnSubmit: func(text string) { c.note("%s", text); c.value = "" }}
		}},
		"in a row": {render: func(c *chat) ui.Child {
			return ui.List(1, func(int) ui.Child { return ui.Row(bound(c, "")) }).Height(50)
		}},
		"by a shortcut": {render: func(c *chat) ui.Child {
			return bound(c, "").Shortcut("enter", func() { c.note("%s", c.value); c.value = "" })
		}},
		"by SetText": {render: func(c *chat) ui.Child {
			return ui.Editor("").Unbound().Ref(&c.field).OnChange(func(text string) { c.value = text }).
				OnSubmit(func(text string) { c.note("%s", text); c.field.SetText("") })
		}},
		"reformatted": {func(c *chat) ui.Child {
			return bound(c, "").OnChange(func(text string) { c.value = strings.ToUpper(text) })
		}, "ONE, ONE, , THREE", "FO"},
		"not cleared": {func(c *chat) ui.Child {
			return ui.Editor(c.value).Ref(&c.field).OnChange(func(text string) { c.value = text }).OnSubmit(func(text string) { c.note("%s", text) })
		}, "one, oneone, oneone, oneonethree", "oneonethreefo"},
	} {
		for _, busy := range []time.Duration{0, 3 * time.Second} {
			t.Run(fmt.Sprint(name, " ", busy), func(t *testing.T) {
				try(t, func(r *trial) {
					c := &chat{trial: r}
					c.field.Focus()
					r.show(func() ui.Child { return test.render(c) })
					r.busy(busy)
					r.Type("one\none\n\nthree\nfo")
					r.Advance(time.Minute)
					r.heard(cmp.Or(test.heard, "one, one, , three"))
					left := cmp.Or(test.left, "fo")
					r.equal("the field and the app", []string{r.Focus().Value(), c.value}, []string{left, left})
					r.rests()
				})
			})
		}
	}
}

func TestScansStayApartWhenTheFieldIsClearedLater(t *testing.T) {
	scans := []string{"4001", "4001", "40", "4001", "", "77"}
	for _, how := range []string{"bound", "late echo", "SetText"} {
		for _, lookup := range []time.Duration{0, 60, 300, 900} { // in milliseconds, as all here
			for _, keyGap := range []time.Duration{0, 40} {
				t.Run(fmt.Sprintf("%s/%d/%d", how, lookup, keyGap), func(t *testing.T) {
					try(t, func(r *trial) {
						var value string
						var field ui.Ref
						later := func(d time.Duration, change func()) { time.AfterFunc(d*time.Millisecond, func() { r.Update(change) }) }
						r.show(func() ui.Child {
							e := ui.Editor(value).Autofocus().Ref(&field).OnSubmit(func(text string) {
								switch r.note("%s", text); {
								case text == "":
								case how == "SetText":
									later(lookup, func() { field.SetText("") })
								case how == "late echo":
									later(lookup+40, func() { value = "" }) // once the echo has been rendered
								default:
									later(lookup, func() { value = "" })
								}
							})
							switch how {
							case "bound":
								return e.OnChange(func(text string) { value = text })
							case "late echo":
								return e.OnChange(func(text string) { later(5, func() { value = text }) })
							}
							return e
						})
						if typed := strings.Join(scans, "\n") + "\n12"; keyGap == 0 {
							r.Busy(func() { r.Type(typed) })
						} else {
							for _, c := range typed {
								r.Type(string(c))
								r.Advance(keyGap * time.Millisecond)
							}
						}
						r.Advance(20 * time.Second)
						r.heard(strings.Join(scans, ", "))
						if r.equal("the field", r.Focus().Value(), "12"); how != "SetText" {
							r.equal("the app's value", value, "12")
						}
					})
				})
			}
		}
	}
}

func TestAClearByAButtonOrLongAfterEnterTakesAllOfTheText(t *testing.T) {
	try(t, func(r *trial) {
		value := ""
		r.show(func() ui.Child {
			return ui.Editor(value).Autofocus().OnChange(func(text string) { value = text }).OnSubmit(func(string) {}).
				Shortcut("escape", func() { value = "" })
		})
		r.Type("find\n more")
		r.Press("escape")
		r.equal("the field after Escape", r.Focus().Value(), "")
		r.Type("find\n more")
		r.Advance(6 * time.Second)
		r.change(func() { value = "" })
		r.equal("the field after a reset", r.Focus().Value(), "")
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
