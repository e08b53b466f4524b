package e2e

import (
	"strings"
	"sync/atomic"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/testenv"
)

// form has three lines of 40 px: a field, a selectable text and a secret.
type form struct {
	ui.Base
	typed atomic.Pointer[string]
}

func (f *form) text() string {
	if typed := f.typed.Load(); typed != nil {
		return *typed
	}
	return ""
}

func (f *form) Render() ui.Child {
	return ui.Column(
		ui.Editor(f.text()).OnChange(func(text string) { f.typed.Store(&text) }).Height(40),
		ui.Text("plain").Selectable().Height(40),
		ui.Editor("hunter2").Secret().Height(40),
	)
}

func TestPrimarySelection(t *testing.T) {
	t.Parallel()
	x, d := startOnScreen(t, true)
	f := new(form)
	shown := x.Find(connect(t, d, "primary").show(ui.Window{Title: "form", Width: 300}, f).title)
	primary := func() string {
		text, _ := x.Command("xclip", "-selection", "primary", "-out").Output() // it fails until there is an owner
		return string(text)
	}
	x.Copy("untouched")

	x.Xdotool("mousemove --window %[1]v 1 50 mousedown 1 mousemove --window %[1]v 250 50 mouseup 1", shown)
	await(t, "the selection after a drag", "plain", primary)
	x.Xdotool("mousemove --window %v 10 20 click 2", shown)
	await(t, "the field", "plain", f.text)
	x.Xdotool("key shift+Left shift+Left")
	await(t, "the selection made by keys", "in", primary)

	x.Xdotool("mousemove --window %[1]v 10 100 click 1 key ctrl+a mousemove --window %[1]v 250 20 click 2", shown)
	await(t, "the field after a secret was selected", "plainin", f.text)

	other := x.Command("xclip", "-selection", "primary", "-quiet")
	other.Stdin = strings.NewReader("é語 ")
	testenv.Start(t, other)
	await(t, "another program's selection", "é語 ", primary)
	x.Xdotool("mousemove --window %v 1 20 click 2", shown)
	await(t, "the field", "é語 plainin", f.text)
	if got := x.Paste(); got != "untouched" {
		t.Errorf("the clipboard holds %q", got)
	}
}
