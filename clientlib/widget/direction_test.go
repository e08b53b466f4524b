package widget_test

import (
	"bytes"
	"math"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/widget"
)

func rightToLeft(children ...ui.Child) ui.Child {
	return ui.Column(children...).Grow(1).Gap(8).CSS("direction", "rtl")
}

func TestArrowsPointTheSameWayOnScreenFromRightToLeft(t *testing.T) {
	letter, level := "a", 50.0
	showing(t, func() []ui.Child {
		return []ui.Child{rightToLeft(
			widget.RadioGroup[string]{Options: []string{"a", "b", "c"}, Value: &letter, Horizontal: true},
			widget.Slider{Label: "Level", Value: &level},
			widget.Tabs{Tabs: []widget.Tab{{Label: "One"}, {Label: "Two"}, {Label: "Three"}}},
		)}
	}, func(r rig) {
		follow(r, r.focusLabel, after("b", "tab", "left"), after("a", "right"), after("b", "down"))
		follow(r, func() float64 { return level }, after(51.0, "tab", "left"), after(52.0, "up"), after(51.0, "right"))
		follow(r, r.focusLabel, after("Two", "tab", "left"), after("One", "right"))
		r.ClickAt(2, r.Find("Level").Bounds().Y+5)
		r.want("at the left end", level, 100.0)
	})
}

func TestEdgesFollowThePointerAndArrowsFromRightToLeft(t *testing.T) {
	show(t, func(r rig) {
		for _, edge := range []struct {
			x   func() float64
			act func()
		}{
			{func() float64 { return r.Find("Divider").Bounds().X }, func() { r.Find("Divider").Drag(-16, 0) }},
			{func() float64 { return r.Find("Divider").Bounds().X }, func() { r.Press("left") }},
			{func() float64 { return r.FindName("resize Name").Bounds().X }, func() { r.FindName("resize Name").Drag(-16, 0) }},
			{func() float64 { return r.FindName("resize Name").Bounds().X }, func() { r.Press("shift+left") }},
		} {
			before := edge.x()
			edge.act()
			r.want("moved by", math.Round(edge.x()-before), -16.0)
		}
		follow(r, r.focusLabel, after("Size", "left"))
	}, rightToLeft(widget.Split{Label: "Divider", First: fileTable(files(3)), Size: new(float32(280)), Min: 40}))
}

func TestAMenuStartsAtItsButtonsRightFromRightToLeft(t *testing.T) {
	show(t, func(r rig) {
		r.Find("File").Click()
		button, menu := r.FindRole(ui.RoleButton, "File").Bounds(), r.FindRole(ui.RoleMenu, "").Bounds()
		r.want("its right edge", menu.X+menu.Width, button.X+button.Width)
	}, rightToLeft(ui.Of(widget.Menu{Label: "File", Items: []widget.MenuItem{{Label: "Open"}}}).AlignSelf(ui.Center)))
}

func TestABusyBarLooksTheSameFromRightToLeft(t *testing.T) {
	bar := func(label string) ui.Child {
		return widget.Progress{Label: label, HideLabel: true, Indeterminate: true}
	}
	show(t, func(r rig) {
		r.want("alike", bytes.Equal(r.Find("a").Screenshot().Pix, r.Find("b").Screenshot().Pix), true)
	}, bar("a"), rightToLeft(bar("b")))
}
