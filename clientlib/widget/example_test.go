package widget_test

import (
	"fmt"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

// This is the body of a view's Render. The variables stand for its fields.
func Example() {
	var (
		name   string
		public bool
		toasts widget.Toasts
	)
	_ = widget.Page(
		widget.Title("New project"),
		widget.TextField{Label: "Name", Value: &name},
		widget.Switch{Label: "Public", Help: "Anyone can read it.", Checked: &public},
		ui.Of(widget.Button{Label: "Create", Icon: icon.Plus, Kind: widget.Primary, Disabled: name == "", OnClick: func() {
			toasts.Show(widget.Toast{Text: "Created " + name, Tone: widget.Success})
		}}).AlignSelf(ui.End),
		&toasts,
	).Padding(theme.Section).Gap(theme.Roomy)
}

func ExampleTable() {
	type planet struct {
		name  string
		moons int
	}
	_ = widget.Table[planet]{
		Label: "Planets",
		Rows:  []planet{{"Earth", 1}, {"Mars", 2}},
		Key:   func(p planet) any { return p.name },
		Columns: []widget.Column[planet]{
			{Title: "Name", Text: func(p planet) string { return p.name }},
			{
				Title: "Moons", Width: 90, Numeric: true,
				Text:    func(p planet) string { return fmt.Sprint(p.moons) },
				Compare: widget.By(func(p planet) int { return p.moons }),
			},
		},
		OnActivate: func(p planet) { fmt.Println("open", p.name) },
	}
}

func ExampleSelection() {
	var selection widget.Selection
	selection.Set("Earth", "Mars")
	fmt.Println(selection.Len(), selection.Has("Mars"), selection.Has("Venus"))
	// Output: 2 true false
}
