package widget

import (
	"cmp"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
)

// TextField edits one line of text.
type TextField struct {
	Label     string
	HideLabel bool
	// Value is the text. If it is nil, the field keeps what the user types.
	Value       *string
	Placeholder string
	Icon        *icon.Icon
	// Help is shown below the field, unless there is an Error, which also marks it invalid.
	Help, Error                string
	Secret, ReadOnly, Required bool
	Disabled, Autofocus        bool
	// Ref is attached to the editor, to focus it or select in it.
	Ref      *ui.Ref
	OnChange func(text string)
	// OnSubmit is called for Enter. Without it, Enter reaches an ancestor's OnSubmit.
	OnSubmit func(text string)
	OnBlur   func()
}

var fieldLook = ui.Style{}.Background(theme.Surface).Color(theme.Text).Border(1, theme.Outline).Radius(theme.ControlRadius).
	PaddingX(9).PaddingY(5).MinHeight(theme.ControlHeight)

func edged(c ui.Color) ui.Style { return ui.Style{}.Border(1, c).Outline(2, c).OutlineOffset(-2) }

// Render implements [ui.Child].
func (f TextField) Render() ui.Child {
	return f.around(func(editor ui.Element) ui.Element { return editor })
}

func (f TextField) around(finish func(editor ui.Element) ui.Element) ui.Element {
	value := bind(f.Value, f.OnChange)
	e := ui.Editor(value.get()).Apply(fieldLook).Grow(1).Width(160).MinWidth(0).Focus(edged(theme.Focus)).
		CaretColor(theme.Text).PlaceholderColor(theme.Muted).SelectionColor(theme.Highlight).
		Placeholder(f.Placeholder).Label(f.Label).Description(cmp.Or(f.Error, f.Help)).
		Is(ui.StateInvalid, f.Error != "").Is(ui.StateRequired, f.Required).
		Ref(f.Ref).OnSubmit(f.OnSubmit).OnBlur(f.OnBlur)
	if f.Value == nil {
		e = e.Unbound().OnChange(f.OnChange)
	} else {
		e = e.OnChange(value.set)
	}
	if f.Secret {
		e = e.Secret()
	}
	if f.ReadOnly {
		e = e.ReadOnly().Background(theme.Sunken)
	}
	if f.Autofocus {
		e = e.Autofocus()
	}
	note := text(f.Help, secondary)
	if f.Error != "" {
		e = e.Border(1, theme.Danger).Focus(edged(theme.Danger))
		note = ui.Text(f.Error).Key(ui.RoleAlert).Apply(secondary).Color(theme.Danger).Role(ui.RoleAlert)
	}
	var glyph ui.Child
	if f.Icon != nil {
		e, glyph = e.PaddingLeft(31), ui.Of(f.Icon).Absolute().Left(9).Color(theme.Muted).IgnorePointer()
	}
	box := ui.Row(finish(e), glyph).Align(ui.Center).Grow(1)
	return ui.Column(labelled(f.Label, f.HideLabel, box, note)...).Apply(stacked).Disable(f.Disabled)
}

// TextArea edits several lines of text, which wrap and scroll. Its fields are those of [TextField].
type TextArea struct {
	Label       string
	HideLabel   bool
	Value       *string
	Placeholder string
	// Lines is the height, in lines. The default is 4.
	Lines               int
	Help, Error         string
	ReadOnly, Required  bool
	Disabled, Autofocus bool
	Ref                 *ui.Ref
	OnChange            func(text string)
	// OnSubmit is called for Control and Enter.
	OnSubmit func(text string)
	OnBlur   func()
}

// Render implements [ui.Child].
func (a TextArea) Render() ui.Child {
	const lineHeight = 20.0 / 14
	height := shortest(lineHeight*float64(cmp.Or(max(a.Lines, 0), 4))) + "em"
	return TextField{
		Label: a.Label, HideLabel: a.HideLabel, Value: a.Value, Placeholder: a.Placeholder, Help: a.Help, Error: a.Error,
		ReadOnly: a.ReadOnly, Required: a.Required, Disabled: a.Disabled, Autofocus: a.Autofocus, Ref: a.Ref,
		OnChange: a.OnChange, OnSubmit: a.OnSubmit, OnBlur: a.OnBlur,
	}.around(func(editor ui.Element) ui.Element {
		return editor.Multiline().Role(ui.RoleTextArea).LineHeight(lineHeight).
			CSS("box-sizing", "content-box").CSS("height", height).MinHeight(0)
	})
}
