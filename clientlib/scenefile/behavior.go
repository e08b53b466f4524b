package scenefile

import (
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc"
)

// The keys that any node may have.
var (
	disabled  = define("disabled", flagType, "Keeps all input from the node and its descendants.")
	focusable = define("focusable", flagType, "Lets a press and Tab give the node the keyboard. Enter and Space then click it.")
	skipTab   = define("skip-tab", flagType, "Leaves the node out of the tab order.")
	keepFocus = define("keep-focus", flagType, "Makes a press on or within the node leave the focus where it is, except on fields and selectable text.")
	followEnd = define("follow-end", flagType, "Keeps a scrolling node at its bottom as it grows, except while the user has scrolled away.")
	role      = define("role", roleType(), "What the node is for, to a screen reader.")
	label     = define("label", textType, "The node's name, to a screen reader.")
	hint      = define("description", textType, "Adds to the label.")
	state     = define("states", listOf(stateType()), "Conditions that a screen reader announces.")
	on        = define("on", listOf(oneOf[int]("event", namesOf(reports, func(r report) string { return string(r.kind) })...)), "Further events to report. The node needs an id.")
	shortcuts = define("shortcuts", listOf(parsed(textSchema, parseShortcut)), `Keys such as "ctrl+s" to report, wherever the focus is. The node needs an id.`)

	focus     = define("focus", flagType, "Gives the node the keyboard, or takes it away.")
	selectAll = define("select-all", flagType, "Selects all of a field's text, so that typing replaces it.")
	scroll    = define("scroll", parsed(anyOf(numberSchema, schema{"enum": scrollNames}), parseScroll), "Scrolls the node to its start, its end or a distance from its top, or reveals it.")

	behaviorKeys = disabled.bit | focusable.bit | skipTab.bit | keepFocus.bit | followEnd.bit | role.bit | label.bit | hint.bit | state.bit | on.bit | shortcuts.bit | focus.bit
	commonKeys   = keyID | keyType | keyStyle | behaviorKeys | scroll.bit
	actingKeys   = focus.bit | scroll.bit | selectAll.bit
)

func roleType() valueType[ui.Role] {
	var names []string
	for role := range ipc.LastRole + 1 {
		names = append(names, role.String())
	}
	return oneOf[ui.Role]("role", names...)
}

// stateType gives the number of a state's bit.
func stateType() valueType[int] {
	return oneOf[int]("state", strings.Fields(ipc.AllStates.String())...)
}

func (c *content) states() (all ui.States) {
	for _, bit := range state.of(c) {
		all |= 1 << bit
	}
	return all
}

func parseShortcut(keys string) (string, error) {
	_, err := ipc.ParseChord(keys)
	return strings.TrimSpace(keys), err
}

// behave gives e what the keys that any node may have ask for.
func (n *node) behave(e ui.Element) ui.Element {
	c := &n.content
	if disabled.of(c) {
		e = e.Disable(true)
	}
	if own := c.impliedKind(); focusable.of(c) || c.has(focus.bit) && own.inner == outermost && own.entry != value.bit {
		e = e.Focusable()
	}
	if skipTab.of(c) {
		e = e.SkipTab()
	}
	if keepFocus.of(c) {
		e = e.KeepFocus()
	}
	if followEnd.of(c) {
		e = e.FollowEnd()
	}
	if c.has(role.bit) {
		e = e.Role(role.of(c))
	}
	if c.has(label.bit) && c.impliedKind().inner == outermost {
		e = e.Label(label.of(c))
	}
	if c.has(hint.bit) {
		e = e.Description(hint.of(c))
	}
	if c.has(state.bit) {
		e = e.Is(c.states(), true)
	}
	for _, i := range on.of(c) {
		e = reports[i].listen(e, func(event Event) {
			event.Kind = reports[i].kind
			n.report(event)
		})
	}
	for _, keys := range shortcuts.of(c) {
		e = e.WindowShortcut(keys, func() { n.report(Event{Kind: Shortcut, Key: keys}) })
	}
	return e
}

// report is a kind of event that a node sends only if it is asked to.
type report struct {
	kind   EventKind
	listen func(ui.Element, func(Event)) ui.Element
}

var reports = []report{
	{"double-click", plainly(ui.Element.OnDoubleClick)},
	{"context-click", withPlace(ui.Element.OnContextClick)},
	{"enter", plainly(ui.Element.OnEnter)},
	{"leave", plainly(ui.Element.OnLeave)},
	{"focus", plainly(ui.Element.OnFocus)},
	{"blur", plainly(ui.Element.OnBlur)},
	{"drag-start", withPlace(ui.Element.OnDragStart)},
	{"drag", withPlace(ui.Element.OnDrag)},
	{"drag-end", withPlace(ui.Element.OnDragEnd)},
	{"key", func(e ui.Element, send func(Event)) ui.Element {
		return e.OnKey(func(event ui.Event) { send(Event{Key: chordOf(event)}) })
	}},
	{"text", func(e ui.Element, send func(Event)) ui.Element {
		return e.OnText(func(event ui.Event) { send(Event{Value: event.Text}) })
	}},
	{"wheel", func(e ui.Element, send func(Event)) ui.Element {
		return e.OnWheel(func(turn ui.Event) { send(Event{Point: &Point{turn.DX, turn.DY}}) })
	}},
	{"scroll", func(e ui.Element, send func(Event)) ui.Element {
		return e.OnScroll(func(at ui.ScrollPosition) { send(Event{Point: &Point{at.X, at.Y}, Row: &at.Row, AtEnd: at.AtEnd}) })
	}},
	{"resize", func(e ui.Element, send func(Event)) ui.Element {
		return e.OnResize(func(width, height float64) { send(Event{Size: &Size{width, height}}) })
	}},
}

func plainly(listen func(ui.Element, func()) ui.Element) func(ui.Element, func(Event)) ui.Element {
	return func(e ui.Element, send func(Event)) ui.Element { return listen(e, func() { send(Event{}) }) }
}

func withPlace(listen func(ui.Element, func(ui.Event)) ui.Element) func(ui.Element, func(Event)) ui.Element {
	return func(e ui.Element, send func(Event)) ui.Element {
		return listen(e, func(at ui.Event) { send(Event{Point: &Point{at.X, at.Y}}) })
	}
}

// chordOf writes a key as a shortcut does.
func chordOf(event ui.Event) (chord string) {
	for _, modifier := range [...]struct {
		ui.Mods
		name string
	}{{ui.Control, "ctrl+"}, {ui.Alt, "alt+"}, {ui.Super, "super+"}, {ui.Shift, "shift+"}} {
		if event.Mods&modifier.Mods != 0 {
			chord += modifier.name
		}
	}
	return chord + event.Key
}

var scrollNames = []string{"start", "end", "reveal"}

func parseScroll(text string) (func(*ui.Ref), error) {
	if y, err := parseCoordinate(text); err == nil {
		return func(r *ui.Ref) { r.ScrollTo(0, float64(y), ui.Jump) }, nil
	}
	i, err := choose("place", text, scrollNames)
	return [...]func(*ui.Ref){
		func(r *ui.Ref) { r.ScrollTo(0, 0, ui.Jump) },
		func(r *ui.Ref) { r.ScrollToEnd(ui.Jump) },
		func(r *ui.Ref) { r.Reveal(ui.Jump) },
	}[i], err
}

// act does what the keys ask that act once: when their node is made, or named by an update.
func (c *content) act(ref *ui.Ref) {
	if focus.of(c) {
		ref.Focus()
	} else if c.has(focus.bit) {
		ref.Blur()
	}
	if selectAll.of(c) {
		ref.SelectAll()
	}
	if c.has(scroll.bit) {
		scroll.of(c)(ref)
	}
}
