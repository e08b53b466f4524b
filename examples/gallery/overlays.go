package main

import (
	"cmp"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

type overlays struct {
	ui.Base
	file, draft        string
	pinned             bool
	renaming, deleting bool
	toasts             widget.Toasts
}

func (o *overlays) name() string { return cmp.Or(o.file, "notes.txt") }

func (o *overlays) Render() ui.Child {
	rename := func() { o.renaming, o.draft = true, o.name() }
	remove := func() { o.deleting = true }
	commands := []widget.MenuItem{
		{Label: "Rename…", Icon: icon.Edit, Hint: "F2", OnClick: rename},
		{Label: "Copy name", Icon: icon.Copy, OnClick: func() { o.SetClipboard(o.name()) }},
		{Label: "Pinned", Checked: &o.pinned},
		{Label: "Download", Icon: icon.Download, Disabled: true},
		{},
		{Label: "Delete…", Icon: icon.Trash, Destructive: true, OnClick: remove},
	}
	toast := func(label string, toast widget.Toast) ui.Child {
		return widget.Button{Label: label, OnClick: func() { o.toasts.Show(toast) }}
	}
	file := ui.Column(ui.Of(icon.File).Size(32, 32).Color(theme.Accent), ui.Text(o.name()), widget.Caption("Right-click, or press Shift+F10")).
		Center().Gap(theme.Tight).Height(180).Radius(theme.ControlRadius).Background(theme.Background).Border(1, theme.Border).
		Role(ui.RoleGroup).Label("Document").Focusable()
	return ui.Column(
		columns(
			stack(
				card("Menus", line(
					widget.Menu{Label: "File", Items: commands},
					widget.Menu{Label: "More", Icon: icon.More, HideLabel: true, Kind: widget.Flat, Items: commands},
				), widget.ContextMenu{Label: "Document", Items: commands, Child: file}),
			),
			stack(
				card("Dialogs", line(widget.Button{Label: "Rename", OnClick: rename}, widget.Button{Label: "Delete", OnClick: remove})),
				card("Toasts", line(
					toast("Info", widget.Toast{Text: "An update is ready"}),
					toast("Success", widget.Toast{Text: "Upload complete", Tone: widget.Success}),
					toast("Warning", widget.Toast{Text: "The disk is nearly full", Tone: widget.Warning}),
					toast("Error", widget.Toast{Text: "The server did not answer", Tone: widget.Danger}),
				)),
				card("Tooltips", line(widget.Tooltip{Text: "The daemon shows this by itself", Child: widget.Button{Label: "Rest here"}})),
			),
		),
		ui.If(o.renaming, o.renameDialog()),
		ui.If(o.deleting, o.deleteDialog()),
		&o.toasts,
	).Flex(1).WindowShortcut("f2", rename)
}

func (o *overlays) renameDialog() widget.Dialog {
	cancel := func() { o.renaming = false }
	accept := func() { o.file, o.renaming = o.draft, false }
	return widget.Dialog{
		Title:     "Rename the file",
		Content:   widget.TextField{Label: "New name", Value: &o.draft},
		Buttons:   []widget.Button{{Label: "Cancel", OnClick: cancel}, {Label: "Rename", Kind: widget.Primary, OnClick: accept}},
		OnDismiss: cancel,
	}
}

func (o *overlays) deleteDialog() widget.Dialog {
	cancel := func() { o.deleting = false }
	accept := func() {
		deleted := o.name()
		o.deleting, o.file = false, "untitled.txt"
		o.toasts.Show(widget.Toast{Text: "Deleted " + deleted, Action: "Undo", OnAction: func() { o.file = deleted }})
	}
	return widget.Dialog{
		Title:     "Delete " + o.name() + "?",
		Message:   "This is only a gallery, so no real file is harmed.",
		Buttons:   []widget.Button{{Label: "Cancel", OnClick: cancel}, {Label: "Delete", Kind: widget.Destructive, OnClick: accept}},
		OnDismiss: cancel,
	}
}
