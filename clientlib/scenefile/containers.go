package scenefile

import (
	"errors"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

var (
	items   = define("items", choicesOf(optionType), `The entries of a list or a menu. In a menu, "-" is a separator.`)
	message = define("message", textType, "What a dialog says below its title.")
	seconds = define("seconds", pixelsType, "How long a toast stays. With 0 it stays until it is closed.")

	containerKinds = []*kind{
		{name: "page", keys: keyChildren, render: func(n *node) ui.Element { return widget.Page(n.children...) }},
		{name: "card", keys: keyChildren, render: func(n *node) ui.Element { return widget.Card(n.children...) }},
		{name: "tabs", keys: keyChildren | options.bit | vertical.bit | value.bit, entry: value.bit, inner: within, render: tabs, check: needs(options.key)},
		{name: "split", keys: keyChildren | vertical.bit | value.bit, entry: value.bit, inner: within, render: split, check: checkValue(parsePixels), fits: 2},
		{name: "tooltip", keys: keyChildren | keyText, render: tooltip, fits: 1},
		{name: "menu", keys: keyText | glyph.bit | variant.bit | items.bit, inner: within, render: menu},
		{name: "contextmenu", keys: keyChildren | items.bit, inner: within, render: contextMenu, fits: 1},
		{name: "dialog", keys: keyChildren | keyText | message.bit | options.bit | open.bit, entry: open.bit, inner: within, render: dialog},
		{name: "toast", keys: keyText | tone.bit | options.bit | seconds.bit | open.bit, entry: open.bit, render: toast, check: checkToast},
	}
)

func tabs(n *node) ui.Element {
	t := widget.Tabs{Label: label.of(&n.content), Vertical: vertical.of(&n.content)}
	for i, o := range options.of(&n.content).all {
		t.Tabs = append(t.Tabs, widget.Tab{Label: o.text, Icon: o.icon, Disabled: o.disabled, Content: item(n.children, i)})
	}
	t.Selected, t.OnChange = n.chosen()
	*t.Selected = max(*t.Selected, 0)
	return ui.Of(t)
}

func split(n *node) ui.Element {
	described, _ := parsePixels(value.of(&n.content)) // 0, which is half, if there is none
	changed := onChange[float64](n)
	return ui.Of(widget.Split{
		Label: label.of(&n.content), First: item(n.children, 0), Second: item(n.children, 1), Vertical: vertical.of(&n.content),
		Size: new(float32(entered(n, float64(described)))), OnChange: func(size float32) { changed(float64(size)) },
	})
}

func tooltip(n *node) ui.Element {
	return ui.Of(widget.Tooltip{Text: n.text, Child: item(n.children, 0)})
}

func (n *node) menuItems() (list []widget.MenuItem) {
	for _, o := range items.of(&n.content).all {
		if o.text == "-" {
			o.text = ""
		}
		list = append(list, widget.MenuItem{
			Label: o.text, Icon: o.icon, Hint: o.hint, Destructive: o.variant == widget.Destructive, Disabled: o.disabled,
			OnClick: func() { n.report(Event{Kind: Choose, Value: o.value}) },
		})
	}
	return list
}

func menu(n *node) ui.Element {
	m := widget.Menu{Icon: glyph.of(&n.content), Kind: variant.of(&n.content), Items: n.menuItems(), Disabled: disabled.of(&n.content)}
	m.Label, m.HideLabel = n.caption()
	return ui.Of(m)
}

func contextMenu(n *node) ui.Element {
	return ui.Of(widget.ContextMenu{Label: label.of(&n.content), Items: n.menuItems(), Child: item(n.children, 0)})
}

func dialog(n *node) ui.Element {
	d := widget.Dialog{Title: n.text, Message: message.of(&n.content), OnDismiss: n.closer(Event{Kind: Dismiss})}
	if len(n.children) > 0 {
		d.Content = ui.Column(n.children...).Gap(theme.Roomy)
	}
	for _, o := range options.of(&n.content).all {
		d.Buttons = append(d.Buttons, widget.Button{
			Label: o.text, Icon: o.icon, Kind: o.variant, Disabled: o.disabled, OnClick: n.closer(Event{Kind: Choose, Value: o.value}),
		})
	}
	return ui.Of(d)
}

func checkToast(c *content) error {
	if len(options.of(c).all) > 1 {
		return errors.New("a toast has one option at most")
	}
	return nil
}

// toast floats at the bottom of its parent.
func toast(n *node) ui.Element {
	const day = 24 * 60 * 60
	c := &n.content
	action := item(options.of(c).all, 0)
	t := widget.Toast{
		Text: n.text, Tone: tone.of(c), Duration: time.Duration(min(seconds.of(c), day) * float32(time.Second)),
		Action: action.text, OnAction: func() { n.report(Event{Kind: Choose, Value: action.value}) }, OnClose: n.closer(Event{Kind: Dismiss}),
	}
	if c.has(seconds.bit) && t.Duration == 0 {
		t.Duration = -1
	}
	// With its entry as the key, a toast that is opened again has its full time.
	return ui.Row(ui.Of(t).Key(n.entry).CSS("pointer-events", "auto")).Justify(ui.Center).
		Absolute().Left(theme.Roomy).Right(theme.Roomy).Bottom(theme.Section).ZIndex(1).IgnorePointer()
}
