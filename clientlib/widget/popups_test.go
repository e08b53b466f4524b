package widget_test

import (
	"fmt"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/widget"
)

var cities = []string{"Lima", "New Delhi", "New York", "Oslo", "Osaka"}

func TestASelectByKeyboard(t *testing.T) {
	city := "Oslo"
	show(t, func(r rig) {
		r.Find("City").TabTo()
		follow(r, r.focusLabel, after("Oslo", "down"), after("Osaka", "down", "down"), after("Lima", "home"), after("Osaka", "pagedown"), after("City", "escape"))
		r.want("after Escape", city, "Oslo")
		follow(r, func() string { r.wantFocus("City"); return city },
			after("New York", "space", "up", "enter"), after("Osaka", "enter", "end", "space"), after("Oslo", "alt+down", "up", "tab"))
		r.want("shown", r.Find("City").Text(), "Oslo")
		r.want("collapsed", r.Find("City").Is(ui.StateCollapsed), true)
	}, widget.Select[string]{Label: "City", Options: cities, Value: &city})
}

func TestTypingFasterThanFramesChoosesByName(t *testing.T) {
	var city string
	show(t, func(r rig) {
		r.Find("City").TabTo()
		for typed, want := range map[string]string{"new y\n": "New York", "osa\n": "Osaka", "l\n": "Lima"} {
			r.Type(typed)
			r.want(typed, city, want)
		}
		r.Press("enter", "home")
		follow(r, r.focusLabel, after("Oslo", "o"), after("Osaka", "o"), after("Oslo", "o"))
	}, widget.Select[string]{Label: "City", Options: cities, Value: &city})
}

func TestASelectByPointer(t *testing.T) {
	number, changes, numbers := 70, 0, make([]int, 100)
	for i := range numbers {
		numbers[i] = i
	}
	show(t, func(r rig) {
		r.Find("Number").Click()
		r.want("the chosen option is in view", r.FindRole(ui.RoleOption, "No. 70").Visible(), true)
		r.FindRole(ui.RoleOption, "No. 3").Click()
		r.FindRole(ui.RoleSelect, "Number").Click()
		r.want("selected", r.FindRole(ui.RoleOption, "No. 3").Is(ui.StateSelected), true)
		r.ClickAt(390, 290)
		r.want("number, changes and lists", []int{number, changes, len(r.All(ui.RoleListBox))}, []int{3, 1, 0})
	}, ui.Of(widget.Select[int]{Label: "Number", Options: numbers, Value: &number, OnChange: func(int) { changes++ },
		Name: func(n int) string { return fmt.Sprint("No. ", n) }}).Width(200))
}

func commands(done *[]string, pinned *bool) []widget.MenuItem {
	item := func(label string) widget.MenuItem {
		return widget.MenuItem{Label: label, OnClick: func() { *done = append(*done, label) }}
	}
	paste := item("Paste")
	paste.Disabled = true
	return []widget.MenuItem{item("Cut"), paste, {}, {Label: "Pin", Checked: pinned}, item("Delete")}
}

func TestAMenuByKeyboard(t *testing.T) {
	var done []string
	var pinned bool
	show(t, func(r rig) {
		r.Press("tab")
		follow(r, r.focusLabel, after("Cut", "enter"), after("Pin", "down"), after("Cut", "down", "down"), after("Edit", "escape"),
			after("Delete", "up"), after("Cut", "home"), after("Edit", "tab"), after("Pin", "space", "p"), after("Edit", "enter"), after("Edit", "down", "end", "space"))
		r.Type("\n\n") // the second before the menu has appeared
		r.want("done", done, []string{"Delete", "Cut"})
		r.Press("enter")
		r.want("checked", r.labelsOf(ui.RoleMenuItem, ui.StateChecked), []string{"Pin"})
	}, widget.Menu{Label: "Edit", Items: commands(&done, &pinned)})
}

func TestAMenuByPointer(t *testing.T) {
	var done []string
	show(t, func(r rig) {
		button := r.Find("Edit")
		button.Click()
		r.Find("Paste").Click()
		r.FindRole(ui.RoleSeparator, "").Click()
		r.want("still open", button.Is(ui.StateExpanded), true)
		r.Find("Delete").Click()
		button.Click()
		button.Click()
		r.want("done", done, []string{"Delete"})
		r.want("closed by its button", button.Is(ui.StateCollapsed), true)
	}, widget.Menu{Label: "Edit", Items: commands(&done, nil)})
}

func TestAContextMenuOpensAtThePointerOrByKeyAndGivesTheFocusBack(t *testing.T) {
	var done []string
	show(t, func(r rig) {
		target := r.Find("Next")
		target.ContextClick()
		menu, middle := r.FindRole(ui.RoleMenu, "Actions").Bounds(), target.Bounds()
		r.want("its corner", []float64{menu.X, menu.Y}, []float64{middle.X + middle.Width/2, middle.Y + middle.Height/2})
		r.Find("Cut").Click()
		follow(r, r.focusLabel, after("Cut", "shift+f10"), after("Next", "up", "enter"))
		r.want("done", done, []string{"Cut", "Delete"})
	}, widget.ContextMenu{Label: "Actions", Items: commands(&done, nil), Child: next})
}

func TestADialogHoldsTheFocusAndEscapeClosesOnlyTheTopPopup(t *testing.T) {
	var open, accepted bool
	showing(t, func() []ui.Child {
		dismiss := func() { open = false }
		return []ui.Child{widget.Button{Label: "Open", OnClick: func() { open = true }}, ui.If(open, widget.Dialog{
			Title: "Move", Content: widget.Select[string]{Label: "City", Options: cities}, OnDismiss: dismiss,
			Buttons: []widget.Button{{Label: "OK", OnClick: func() { open, accepted = false, true }}},
		})}
	}, func(r rig) {
		r.Find("Open").Click()
		r.want("modal", r.FindRole(ui.RoleDialog, "Move").Is(ui.StateModal), true)
		follow(r, r.focusLabel, after("OK", "tab"), after("City", "tab"), after("Lima", "enter"), after("City", "escape"), after("Open", "escape"), after("City", "enter"))
		r.FindRole(ui.RoleHeading, "Move").Click()
		r.want("open after a click inside", open, true)
		r.ClickAt(5, 5)
		r.want("open after a click outside", open, false)
		r.Find("Open").Click()
		r.Find("OK").Click()
		r.want("accepted", accepted, true)
	})
}

func TestADialogThatMustBeAnsweredStays(t *testing.T) {
	show(t, func(r rig) {
		r.Press("escape")
		r.ClickAt(5, 5)
		r.want("message", r.FindRole(ui.RoleAlertDialog, "Full").Semantics().Description, "No room is left.")
		r.wantFocus("Next")
	}, widget.Dialog{Title: "Full", Message: "No room is left.", Buttons: []widget.Button{next}})
}

func TestToastsWaitTheirTurnAndGoByThemselves(t *testing.T) {
	var toasts widget.Toasts
	show(t, func(r rig) {
		for _, text := range []string{"a", "b", "b", "c", "d"} {
			toasts.Show(widget.Toast{Text: text})
		}
		r.page.Notify()
		r.want("at first", r.labelsOf(ui.RoleStatus, 0), []string{"a", "b", "c"})
		r.Find("b").Hover()
		r.Advance(6 * time.Second)
		r.want("with the pointer on one", r.labelsOf(ui.RoleStatus, 0)[0], "b")
		r.Leave()
		r.Advance(6 * time.Second)
		r.want("in the end", r.labelsOf(ui.RoleStatus, 0), []string(nil))
		r.want("work at rest", r.Measure(func() { r.Advance(time.Minute) }).Renders, uint64(0))
	}, &toasts)
}

func TestAToastWaitsForTheKeyboardAndClosesOnce(t *testing.T) {
	var toasts widget.Toasts
	var heard []string
	hear := func(what string) func() { return func() { heard = append(heard, what) } }
	toasts.Show(widget.Toast{Text: "Deleted", Tone: widget.Danger, Action: "Undo", OnAction: hear("undo"), OnClose: hear("close")})
	toasts.Show(widget.Toast{Text: "Offline", Duration: -1})
	show(t, func(r rig) {
		r.FindRole(ui.RoleAlert, "Deleted").Find("Undo").TabTo()
		r.Advance(time.Minute)
		r.Type("\n\n\n")
		r.Advance(time.Minute)
		r.want("heard", heard, []string{"undo", "close"})
		r.Find("Offline").Find("Close").Click()
		r.want("left", r.Texts(), []string(nil))
	}, &toasts)
}

func TestEnterInADialogsFieldPressesItsPrimaryButton(t *testing.T) {
	name, saved := "", []string(nil)
	showing(t, func() []ui.Child {
		return []ui.Child{widget.Dialog{Content: widget.TextField{Label: "Name", Value: &name}, Buttons: []widget.Button{
			{Label: "Delete", Kind: widget.Destructive, OnClick: func() { t.Error("deleted") }},
			{Label: "Save", Kind: widget.Primary, Disabled: name == "", OnClick: func() { saved = append(saved, name) }},
		}}}
	}, func(r rig) {
		r.Type("\nAda\n\n")
		r.want("saved", saved, []string{"Ada", "Ada"})
	})
}

func TestADialogIsAnsweredOnceThoughTheAppIsSlow(t *testing.T) {
	answers := 0
	yes := widget.Button{Label: "Yes", OnClick: func() { answers++ }}
	showing(t, func() []ui.Child {
		return []ui.Child{ui.If(answers == 0, widget.Dialog{Buttons: []widget.Button{yes}})}
	}, func(r rig) {
		r.Busy(func() { r.Press("enter", "enter") })
		r.want("answers", answers, 1)
	})
}
