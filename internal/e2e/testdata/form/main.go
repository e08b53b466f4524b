// Form is a client for the tests to drive and stop. It prints what its handlers hear.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	ui "github.com/compositord/compositord/clientlib"
)

var turn = ui.NewKeyframes(ui.Keyframe{At: 1, Style: ui.Style{}.Rotate(360)})

type form struct {
	ui.Base
	name, note string
}

func say(words ...any) { fmt.Fprintln(os.Stderr, append([]any{"heard"}, words...)...) }

func field(label string, text *string) ui.Child {
	return ui.Editor(*text).Placeholder(label).Size(100, 30).PaddingX(6).Border(1, ui.RGB(0x888888)).
		OnChange(func(typed string) { *text = typed; say(label, typed) })
}

// Render puts, 30 pixels high from the left: two fields and a button of 100 pixels
// each, and a spinner if an argument asks for one. A list fills the rest.
func (f *form) Render() ui.Child {
	return ui.Column(
		ui.Row(
			field("name", &f.name), field("note", &f.note),
			ui.Box(ui.Text("Save")).Center().Size(100, 30).Background(ui.RGB(0x8fb4ff)).Focusable().
				Hover(ui.Style{}.Background(ui.RGB(0xffd700))).OnClick(func() { say("save") }),
			ui.If(len(os.Args) > 1, ui.Box().Size(20, 4).Margin(13).Background(ui.RGB(0)).
				Animate(ui.Animation{Keyframes: turn, Duration: time.Second, Easing: ui.Linear, Repeat: ui.Forever})),
		).Height(30).Shrink(0),
		ui.List(100_000, func(i int) ui.Child {
			return ui.Textf("row %d", i).PaddingX(6).OnClick(func() { say("row", i) })
		}).RowHeight(24).Grow(1),
	).FontFamily("Inter").FontSize(13).Shortcut("f5", func() { say("f5") })
}

func main() {
	if err := ui.Run(context.Background(), ui.Window{Title: "form", Width: 400, Height: 270}, &form{}); err != nil {
		log.Fatal(err)
	}
}
