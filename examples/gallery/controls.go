package main

import (
	"fmt"
	"strconv"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

type controls struct {
	ui.Base
	query, password, port, notes string
	region, quality              string
	logs, metrics, sync, starred bool
	busy                         bool
	upload                       float64
	traffic                      []widget.Series
	toasts                       widget.Toasts
}

func newControls() *controls {
	return &controls{
		password: "correct horse", port: "80a", notes: "The daemon does the editing, so typing goes on while the app is busy.",
		region: "Frankfurt", quality: "Balanced", logs: true, sync: true, starred: true, upload: 64,
		traffic: []widget.Series{{Name: "In", Values: walk(1, 48, 60)}, {Name: "Out", Values: walk(2, 48, 30)}},
	}
}

func (c *controls) Render() ui.Child {
	return ui.Column(columns(
		stack(c.buttons(), c.choices().Grow(1)),
		stack(c.fields(), c.tabs().Grow(1)),
		stack(c.progress(), card("Chart", widget.Chart{Label: "Traffic", Series: c.traffic, Filled: true}).Grow(1)),
	), &c.toasts).Flex(1)
}

func (c *controls) buttons() ui.Element {
	button := func(b widget.Button) widget.Button {
		b.OnClick = func() { c.toasts.Show(widget.Toast{Text: "You pressed " + b.Label}) }
		return b
	}
	return card("Buttons", ui.Column(
		line(
			button(widget.Button{Label: "Save", Kind: widget.Primary}),
			button(widget.Button{Label: "Cancel"}),
			button(widget.Button{Label: "Delete", Kind: widget.Destructive}),
		),
		line(
			button(widget.Button{Label: "Export", Icon: icon.Download}),
			widget.Button{Label: "Publish", Disabled: true},
			widget.Button{Label: "Star", Icon: icon.Star, HideLabel: true, Kind: widget.Flat, Pressed: &c.starred},
		),
	).Gap(theme.Snug))
}

func (c *controls) choices() ui.Element {
	return card("Choices",
		widget.Switch{Label: "Sync", Help: "Across your devices", Checked: &c.sync},
		widget.Separator(),
		ui.Column(
			widget.Checkbox{Label: "Collect everything", Checked: new(c.logs && c.metrics), Mixed: c.logs != c.metrics,
				OnChange: func(all bool) { c.logs, c.metrics = all, all }},
			ui.Of(widget.Checkbox{Label: "Logs", Checked: &c.logs}).MarginLeft(26),
			ui.Of(widget.Checkbox{Label: "Metrics", Checked: &c.metrics}).MarginLeft(26),
		).Gap(theme.Snug).Align(ui.Start),
		widget.Separator(),
		widget.RadioGroup[string]{Label: "Quality", Options: []string{"Fastest", "Balanced", "Best"}, Value: &c.quality},
		widget.Separator(),
		widget.Select[string]{Label: "Region", Value: &c.region,
			Options: []string{"Cape Town", "Frankfurt", "London", "Mumbai", "São Paulo", "Singapore", "Sydney", "Tokyo", "Toronto"}},
	)
}

func (c *controls) fields() ui.Element {
	var problem string
	if port, err := strconv.ParseUint(c.port, 10, 16); err != nil || port == 0 {
		problem = "Use a number from 1 to 65535."
	}
	return card("Fields",
		widget.TextField{Label: "Search", HideLabel: true, Icon: icon.Search, Placeholder: "Search", Value: &c.query},
		widget.TextField{Label: "Password", Secret: true, Value: &c.password},
		widget.TextField{Label: "Port", Value: &c.port, Help: "Where the server listens.", Error: problem},
		widget.TextArea{Label: "Notes", Lines: 3, Value: &c.notes},
	)
}

func (c *controls) tabs() ui.Element {
	panel := func(text string) ui.Child { return ui.Text(text).Color(theme.Muted).PaddingTop(12) }
	return card("Tabs", widget.Tabs{Label: "Topics", Tabs: []widget.Tab{
		{Label: "Keys", Content: panel("Tab moves between widgets, and the arrow keys within one.")},
		{Label: "Roles", Content: panel("Each widget tells screen readers what it is.")},
		{Label: "Cost", Content: panel("At rest, nothing runs.")},
	}})
}

func (c *controls) progress() ui.Element {
	return card("Ranges",
		widget.Slider{Label: "Amount", Value: &c.upload, Format: func(v float64) string { return fmt.Sprintf("%.0f MB", v) }},
		widget.Progress{Label: "Upload", Value: c.upload / 100, Indeterminate: c.busy},
		widget.Progress{Label: "Disk", Value: 0.92, Tone: widget.Danger},
		widget.Separator(),
		ui.Row(
			ui.Of(widget.Switch{Label: "Busy", Help: "Animates in the daemon", Checked: &c.busy}).Grow(1),
			ui.If(c.busy, ui.Of(widget.Spinner{}).Order(-1)),
		).Align(ui.Center).Gap(12),
	)
}
