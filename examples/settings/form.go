package main

import (
	"fmt"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

type form struct {
	ui.Base
	store        func(settings) error
	saved, draft settings
	name, email  field
	// question is the dialog that is open, if any.
	question *widget.Dialog
	toasts   widget.Toasts
}

// field holds back its complaints until the user has left it, or tried to save.
type field struct {
	ref     ui.Ref
	checked bool
}

func (f *field) render(w widget.TextField, check func(string) string) ui.Child {
	w.Ref, w.Required = &f.ref, true
	w.OnBlur = func() { f.checked = f.checked || *w.Value != "" }
	if f.checked {
		w.Error = check(*w.Value)
	}
	return ui.Of(w).Flex(1)
}

func (f *form) Render() ui.Child {
	d := &f.draft
	sections := ui.Column(
		widget.Title("Settings"),
		section("Account",
			ui.Row(
				f.name.render(widget.TextField{Label: "Name", Value: &d.Name, Help: "Shown beside what you write."}, checkName),
				f.email.render(widget.TextField{Label: "Email", Value: &d.Email, Placeholder: "name@example.org", Help: "Never shown to others."}, checkEmail),
			).Gap(theme.Roomy).Align(ui.Start),
		),
		section("Display",
			ui.Row(
				ui.Of(widget.Select[string]{Label: "Language", Options: languages, Value: &d.Language}).Flex(1),
				ui.Of(widget.RadioGroup[string]{Label: "Appearance", Options: appearances, Value: &d.Appearance, Horizontal: true,
					OnChange: func(string) { f.preview() }}).Flex(1).Gap(12),
			).Gap(theme.Roomy),
		),
		section("Alerts",
			widget.Switch{Label: "Notifications", Help: "Show a banner when a message arrives.", Checked: &d.Notifications},
			widget.Separator(),
			widget.Slider{Label: "Volume", Value: &d.Volume, Step: 5, Disabled: !d.Notifications,
				Format: func(v float64) string { return fmt.Sprintf("%.0f%%", v) }},
			widget.Separator(),
			widget.Checkbox{Label: "Weekly digest", Help: "One email on Mondays, with what you missed.", Checked: &d.Digest},
		),
	).Gap(theme.Section).Padding(theme.Section).WidthPercent(100).MaxWidth(680).Shrink(0)

	return widget.Page(
		ui.Column(ui.Column(sections).Align(ui.Center).Flex(1).ScrollY(), &f.toasts).Flex(1).OnSubmit(func(string) { f.save() }),
		f.actions(),
		f.question,
	).WindowShortcut("ctrl+s", f.save)
}

func section(title string, controls ...ui.Child) ui.Child {
	return ui.Column(widget.Heading(title), widget.Card(controls...)).Gap(theme.Snug).Role(ui.RoleGroup).Label(title)
}

func (f *form) actions() ui.Child {
	changed := f.draft != f.saved
	return ui.Row(
		ui.If(changed, ui.Text("Unsaved changes").Color(theme.Muted).Role(ui.RoleStatus)),
		ui.Spacer(),
		widget.Button{Label: "Revert", Disabled: !changed, OnClick: func() { f.confirmDiscard(f.revert) }},
		widget.Button{Label: "Save", Kind: widget.Primary, OnClick: f.save},
	).Align(ui.Center).Gap(theme.Snug).PaddingX(theme.Section).PaddingY(12).Background(theme.Surface).BorderTop(1, theme.Border)
}

func (f *form) save() {
	f.name.checked, f.email.checked = true, true
	switch {
	case checkName(f.draft.Name) != "":
		f.name.ref.Focus()
	case checkEmail(f.draft.Email) != "":
		f.email.ref.Focus()
	default:
		f.draft.Name, f.draft.Email = strings.TrimSpace(f.draft.Name), strings.TrimSpace(f.draft.Email)
		if err := f.store(f.draft); err != nil {
			f.toasts.Show(widget.Toast{Text: "Not saved: " + err.Error(), Tone: widget.Danger})
			return
		}
		f.saved = f.draft
		f.toasts.Show(widget.Toast{Text: "Settings saved", Tone: widget.Success})
	}
}

func (f *form) revert() {
	f.draft, f.name.checked, f.email.checked = f.saved, false, false
	f.preview()
}

// preview applies the appearance before it is saved.
func (f *form) preview() {
	f.Surface().Configure(func(w *ui.Window) { w.Scheme = schemes[f.draft.Appearance] })
}

func (f *form) requestClose() {
	if f.draft == f.saved {
		f.Surface().Close()
		return
	}
	f.confirmDiscard(f.Surface().Close)
	f.Notify()
}

func (f *form) confirmDiscard(discard func()) {
	dismiss := func() { f.question = nil }
	f.question = &widget.Dialog{
		Title:   "Discard changes?",
		Message: "What you have changed since the last save will be lost.",
		Buttons: []widget.Button{
			{Label: "Cancel", OnClick: dismiss},
			{Label: "Discard", Kind: widget.Destructive, OnClick: func() { dismiss(); discard() }},
		},
		OnDismiss: dismiss,
	}
}
