package scenefile

import (
	"cmp"
	"errors"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/widget"
)

var (
	glyph    = define("icon", iconType, "The name of an icon.")
	variant  = define("variant", variantType, "How much a button stands out.")
	help     = define("help", textType, "A note below a control.")
	mistake  = define("error", textType, "Marks a field invalid, and is shown in place of its help.")
	lines    = define("lines", pixelsType, "The height of a text area, in lines.")
	options  = define("options", choicesOf(optionType), "What there is to choose from. An option's value is its text, unless it has its own.")
	vertical = define("vertical", flagType, "Sets the parts one below another.")
	minimum  = define("min", numberType, "The low end of the range.")
	maximum  = define("max", numberType, "The high end of the range.")
	step     = define("step", numberType, "The distance between two values of a slider.")
)

var (
	fieldKeys = keyText | value.bit | placeholder.bit | help.bit | mistake.bit | readOnly.bit | selectAll.bit

	controlKinds = []*kind{
		{name: "button", keys: keyText | glyph.bit | variant.bit | value.bit, entry: value.bit, render: button, check: checkValue(parseFlag)},
		{name: "checkbox", keys: keyText | help.bit | value.bit, entry: value.bit, render: checkbox, check: checkValue(parseFlag)},
		{name: "switch", keys: keyText | help.bit | value.bit, entry: value.bit, render: toggleSwitch, check: checkValue(parseFlag)},
		{name: "textfield", keys: fieldKeys | secret.bit | glyph.bit, entry: value.bit, inner: byRef, render: textField},
		{name: "textarea", keys: fieldKeys | lines.bit, entry: value.bit, inner: byRef, render: textArea},
		{name: "radiogroup", keys: keyText | options.bit | vertical.bit | value.bit, entry: value.bit, inner: within, render: radioGroup},
		{name: "select", keys: keyText | options.bit | placeholder.bit | help.bit | value.bit, entry: value.bit, inner: within, render: selectOne},
		{name: "slider", keys: keyText | minimum.bit | maximum.bit | step.bit | value.bit, entry: value.bit, inner: within, render: slider, check: checkRange},
	}
)

// caption returns a widget's label, which is shown only if it is the node's text.
func (c *content) caption() (caption string, hidden bool) {
	return cmp.Or(c.text, label.of(c)), c.text == ""
}

func (n *node) checked() *bool {
	described, _ := parseFlag(value.of(&n.content)) // false if there is none
	return new(entered(n, described))
}

func (c *content) number() float64 {
	described, _ := parseNumber(value.of(c)) // 0 if there is none
	return described
}

// chosen binds the index of one of the node's options, whose value is what is kept and reported.
func (n *node) chosen() (index *int, onChoice func(int)) {
	c, changed := options.of(&n.content), onChange[string](n)
	return new(c.find(entered(n, value.of(&n.content)))), func(i int) { changed(c.all[i].value) }
}

func button(n *node) ui.Element {
	c := &n.content
	b := widget.Button{Icon: glyph.of(c), Kind: variant.of(c)}
	b.Label, b.HideLabel = c.caption()
	if c.has(value.bit) {
		changed := onChange[bool](n)
		b.Pressed = n.checked()
		b.OnClick = func() { changed(*b.Pressed) }
	}
	if n.id == "" {
		return ui.Of(b).OnClick(n.clicked)
	}
	return ui.Of(b)
}

func checkbox(n *node) ui.Element {
	return ui.Of(widget.Checkbox{Label: n.text, Help: help.of(&n.content), Checked: n.checked(), OnChange: onChange[bool](n)})
}

func toggleSwitch(n *node) ui.Element {
	return ui.Of(widget.Switch{Label: n.text, Help: help.of(&n.content), Checked: n.checked(), OnChange: onChange[bool](n)})
}

// bare reports whether a field has nothing around its editor. The node is then the
// editor itself, which takes its style and has its value in a tree.
func (c *content) bare() bool { return !c.has(keyText | help.bit | glyph.bit) }

func textField(n *node) ui.Element {
	c := &n.content
	f := widget.TextField{
		Value: new(entered(n, c.editorText())), Placeholder: placeholder.of(c), Icon: glyph.of(c), Help: help.of(c), Error: mistake.of(c),
		Secret: secret.of(c), ReadOnly: readOnly.of(c), Required: c.states()&ui.StateRequired != 0,
		Ref: n.ref, OnChange: n.onTyping(), OnSubmit: n.submitted,
	}
	if f.Label, f.HideLabel = c.caption(); c.bare() {
		return f.Editor()
	}
	return ui.Of(f)
}

func textArea(n *node) ui.Element {
	const tallest = 1000
	c := &n.content
	a := widget.TextArea{
		Value: new(entered(n, c.editorText())), Placeholder: placeholder.of(c), Lines: int(min(lines.of(c), tallest)), Help: help.of(c),
		Error: mistake.of(c), ReadOnly: readOnly.of(c), Required: c.states()&ui.StateRequired != 0,
		Ref: n.ref, OnChange: n.onTyping(), OnSubmit: n.submitted,
	}
	if a.Label, a.HideLabel = c.caption(); c.bare() {
		return a.Editor()
	}
	return ui.Of(a)
}

func radioGroup(n *node) ui.Element {
	c := options.of(&n.content)
	g := widget.RadioGroup[int]{Options: c.indices, Name: c.text, Horizontal: !vertical.or(&n.content, true)}
	g.Label, g.HideLabel = n.caption()
	g.Value, g.OnChange = n.chosen()
	return ui.Of(g)
}

func selectOne(n *node) ui.Element {
	c := options.of(&n.content)
	s := widget.Select[int]{Options: c.indices, Name: c.text, Placeholder: placeholder.of(&n.content), Help: help.of(&n.content), Disabled: disabled.of(&n.content)}
	s.Label, s.HideLabel = n.caption()
	s.Value, s.OnChange = n.chosen()
	return ui.Of(s)
}

// span returns the ends of a slider's range.
func (c *content) span() (least, most float64) { return minimum.of(c), maximum.or(c, 100) }

func checkRange(c *content) error {
	if least, most := c.span(); least >= most {
		return errors.New(`"min" must be less than "max"`)
	}
	return checkValue(parseNumber)(c)
}

func slider(n *node) ui.Element {
	s := widget.Slider{Value: new(entered(n, n.number())), Step: step.of(&n.content), OnChange: onChange[float64](n)}
	s.Min, s.Max = n.span()
	s.Label, s.HideLabel = n.caption()
	return ui.Of(s)
}

// item returns items[index], or the zero value beyond the end.
func item[T any](items []T, index int) (value T) {
	if index < len(items) {
		return items[index]
	}
	return value
}
