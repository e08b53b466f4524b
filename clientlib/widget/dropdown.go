package widget

import (
	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// dropdownState is what lasts of a menu or of the options of a select.
type dropdownState struct {
	open   bool
	active int
	search typeahead
}

// dropdown is a popup of entries, one of which has the focus.
type dropdown struct {
	*dropdownState
	count  int
	name   func(index int) string
	skip   func(index int) bool // may be nil
	choose func(index int)
	wraps  bool
}

func (d dropdown) cursor() roving {
	return roving{
		count: d.count, skip: d.skip, wraps: d.wraps,
		at:     func() int { return d.active },
		moveTo: func(index int) { d.active = index },
	}
}

// show opens it on the first entry from index on, in a direction, that can be chosen.
func (d dropdown) show(index, direction int) {
	d.open, d.active, d.search = d.count > 0, -1, typeahead{}
	d.cursor().seek(index, direction)
}

func (d dropdown) hide() { d.open = false }

func (d dropdown) pick(index int) {
	if d.open && index >= 0 && index < d.count && (d.skip == nil || !d.skip(index)) {
		d.hide()
		d.choose(index)
	}
}

func (d dropdown) pickActive() { d.pick(d.active) }

// space picks, unless it is part of a name that is being typed.
func (d dropdown) space() {
	if !d.search.searching() {
		d.pickActive()
	}
}

func (d dropdown) typed(e ui.Event) { d.search.find(e.Text, d.cursor(), d.name) }

// trigger gives the keys to what opens it. Those pressed before the popup has
// appeared arrive here too, and act as they would have there.
func (d dropdown) trigger(e ui.Element, show func(direction int)) ui.Element {
	either := func(direction int, whileOpen func()) func() {
		return func() {
			if d.open {
				whileOpen()
			} else {
				show(direction)
			}
		}
	}
	return e.Expanded(d.open).OnClick(either(1, d.pickActive)).
		Shortcut("down", either(1, func() { d.cursor().step(1) })).Shortcut("alt+down", either(1, func() {})).
		Shortcut("up", either(-1, func() { d.cursor().step(-1) }))
}

var (
	dropdownLook = theme.Floating.Radius(10).Padding(theme.Tight).FontWeight(400).Apply(fadeIn).ScrollY()
	entryLook    = ui.Style{}.Align(ui.Center).Gap(theme.Snug).Shrink(0).MinHeight(30).PaddingX(theme.Snug).Radius(6).NoWrap().
			Apply(reactive).Apply(innerRing).Apply(dimmable)
)

// entry returns the row for an index. Keys act on the active one, wherever the focus has got to.
func (d dropdown) entry(index int, children ...ui.Child) ui.Element {
	e := ui.Row(children...).Apply(entryLook).Label(d.name(index)).Focusable().
		OnClick(func() { d.pick(index) }).Shortcut("enter", d.pickActive).Shortcut("space", d.space)
	if index == d.active {
		return e.Autofocus()
	}
	return e.SkipTab()
}

// float makes a popup of entries behave.
func (d dropdown) float(popup ui.Element) ui.Element {
	cursor := d.cursor()
	cursor.wraps = false
	return d.cursor().keys(popup, "", down).Apply(dropdownLook).TrapFocus().OnDismiss(d.hide).OnText(d.typed).
		Shortcut("pageup", func() { cursor.step(-pageSteps) }).Shortcut("pagedown", func() { cursor.step(pageSteps) })
}
