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

// fieldWidth is that of a field that nothing stretches.
const fieldWidth = 160

var fieldLook = ui.Style{}.Background(theme.Surface).Color(theme.Text).Border(1, theme.Outline).Radius(theme.ControlRadius).
	PaddingX(9).PaddingY(5).MinHeight(theme.ControlHeight)

func edged(c ui.Color) ui.Style { return ui.Style{}.Border(1, c).Outline(2, c).OutlineOffset(-2) }

// Render implements [ui.Child].
func (f TextField) Render() ui.Child { return f.around(f.Editor()) }

// Editor returns the field alone, with no caption, icon or note.
func (f TextField) Editor() ui.Element {
	e := ui.Editor(bind(f.Value, nil).get()).Apply(fieldLook).MinWidth(fieldWidth).Focus(edged(theme.Focus)).Apply(dimmable).
		CaretColor(theme.Text).PlaceholderColor(theme.Muted).SelectionColor(theme.Highlight).
		Placeholder(f.Placeholder).Label(f.Label).Description(cmp.Or(f.Error, f.Help)).
		Is(ui.StateInvalid, f.Error != "").Is(ui.StateRequired, f.Required).Disable(f.Disabled).
		Ref(f.Ref).OnSubmit(f.OnSubmit).OnBlur(f.OnBlur)
	if f.Value == nil {
		e = e.Unbound().OnChange(f.OnChange)
	} else {
		// Even an equal text is passed on, since Value may be a copy of one that has since been cleared.
		e = e.OnChange(func(text string) { *f.Value = text }).OnChange(f.OnChange)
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
	if f.Error != "" {
		e = e.Border(1, theme.Danger).Focus(edged(theme.Danger))
	}
	return e
}

func (f TextField) around(editor ui.Element) ui.Element {
	note := text(f.Help, secondary)
	if f.Error != "" {
		note = ui.Text(f.Error).Key(ui.RoleAlert).Apply(secondary).Color(theme.Danger).Role(ui.RoleAlert)
	}
	var glyph ui.Child
	if f.Icon != nil {
		editor, glyph = editor.PaddingLeft(31), ui.Of(f.Icon).Absolute().Left(9).Color(theme.Muted).IgnorePointer()
	}
	return ui.Stateful(func(own *ui.Ref) []ui.Child {
		ref := cmp.Or(f.Ref, own)
		editor := editor.Ref(ref).Disable(false).Grow(1).Width(fieldWidth).MinWidth(0)
		return labelled(f.Label, f.HideLabel, ref.Focus, ui.Row(editor, glyph).Align(ui.Center), note)
	}).Apply(stacked).Disable(f.Disabled)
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
func (a TextArea) Render() ui.Child { return a.field().around(a.Editor()) }

// Editor returns the field alone, with no caption or note.
func (a TextArea) Editor() ui.Element {
	const line, frame = 20.0 / 14, 12.0 / 14 // in ems, as theme.Body has them; the frame is padding and border
	height := line*float64(cmp.Or(max(a.Lines, 0), 4)) + frame
	return a.field().Editor().Multiline().Role(ui.RoleTextArea).LineHeight(line).CSS("height", shortest(height)+"em")
}

func (a TextArea) field() TextField {
	return TextField{
		Label: a.Label, HideLabel: a.HideLabel, Value: a.Value, Placeholder: a.Placeholder, Help: a.Help, Error: a.Error,
		ReadOnly: a.ReadOnly, Required: a.Required, Disabled: a.Disabled, Autofocus: a.Autofocus, Ref: a.Ref,
		OnChange: a.OnChange, OnSubmit: a.OnSubmit, OnBlur: a.OnBlur,
	}
}
