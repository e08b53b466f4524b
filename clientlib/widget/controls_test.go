package widget_test

import (
	"math"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/widget"
)

func TestAButtonTakesAClickEnterAndSpaceUnlessDisabled(t *testing.T) {
	clicks := 0
	count := func() { clicks++ }
	show(t, func(r rig) {
		r.FindRole(ui.RoleButton, "Off").Click()
		r.FindRole(ui.RoleButton, "On").Click()
		r.Press("enter", "space", "tab")
		r.want("clicks", clicks, 3)
		r.wantFocus("Next")
	}, widget.Button{Label: "On", OnClick: count}, widget.Button{Label: "Off", Disabled: true, OnClick: count}, next)
}

func TestAToggleButtonTurnsOverBeforeItsHandler(t *testing.T) {
	var bold, seen bool
	show(t, func(r rig) {
		r.Find("Bold").Click()
		r.want("seen by the handler", seen, true)
		r.want("pressed", r.Find("Bold").Is(ui.StatePressed), true)
	}, widget.Button{Label: "Bold", Pressed: &bold, OnClick: func() { seen = bold }})
}

func TestATooltipShowsToThePointerAndTheKeyboardWithoutTheApp(t *testing.T) {
	show(t, func(r rig) {
		tips := func() []string {
			r.Advance(time.Second)
			return r.labelsOf(ui.RoleTooltip, 0)
		}
		work := r.Measure(func() {
			r.FindRole(ui.RoleButton, "Add").Hover()
			r.want("under the pointer", tips(), []string{"Add"})
			r.Leave()
			follow(r, tips, after([]string{"Go on"}, "tab", "tab"), after([]string(nil), "escape"))
		})
		r.want("renders", work.Renders, uint64(0))
	}, widget.Button{Label: "Add", Icon: icon.Plus, HideLabel: true}, widget.Tooltip{Text: "Go on", Child: next})
}

func TestACheckboxAndASwitchTurnOver(t *testing.T) {
	var on bool
	var heard []bool
	hear := func(v bool) { heard = append(heard, v) }
	for role, w := range map[ui.Role]ui.Child{
		ui.RoleCheckbox: widget.Checkbox{Label: "Wrap", Help: "Long lines", Checked: &on, OnChange: hear},
		ui.RoleSwitch:   widget.Switch{Label: "Wrap", Help: "Long lines", Checked: &on, OnChange: hear},
	} {
		heard = nil
		show(t, func(r rig) {
			control := r.FindRole(role, "Wrap")
			control.FindText("Long lines").Click()
			r.want("checked", control.Is(ui.StateChecked), true)
			r.Press("space")
			r.want("checked", control.Is(ui.StateChecked), false)
			r.want("changes", heard, []bool{true, false})
			r.want("description", control.Semantics().Description, "Long lines")
		}, w)
	}
}

func TestAMixedCheckboxBecomesChecked(t *testing.T) {
	for _, stored := range []bool{false, true} {
		var heard []bool
		show(t, func(r rig) {
			r.want("states", r.Find("All").Semantics().States, ui.StateMixed)
			r.Find("All").Click()
			r.want("changes", heard, []bool{true})
		}, widget.Checkbox{Label: "All", Checked: &stored, Mixed: true, OnChange: func(v bool) { heard = append(heard, v) }})
	}
}

func TestARadioGroupIsOneTabStopAndArrowsChoose(t *testing.T) {
	size := "none of them"
	show(t, func(r rig) {
		r.Press("tab")
		r.wantFocus("S")
		r.want("checked", r.labelsOf(ui.RoleRadio, ui.StateChecked), []string(nil))
		r.want("the value", r.Find("Size").Value(), "")
		chosen := func() string {
			r.wantFocus(size)
			r.want("the value", r.Find("Size").Value(), size)
			return size
		}
		follow(r, chosen, after("S", "space"), after("M", "down"), after("L", "right"), after("S", "down"), after("L", "up"), after("M", "left"))
		follow(r, r.focusLabel, after("Next", "tab"), after("M", "shift+tab"))
		r.FindRole(ui.RoleRadioGroup, "Size").Find("L").Click()
		r.want("checked", r.labelsOf(ui.RoleRadio, ui.StateChecked), []string{"L"})
	}, widget.RadioGroup[string]{Label: "Size", Options: []string{"S", "M", "L"}, Value: &size}, next)
}

func TestASliderStepsByKeysWithoutBinaryDust(t *testing.T) {
	var value float64
	show(t, func(r rig) {
		r.Find("Gain").TabTo()
		follow(r, func() float64 { return r.Find("Gain").Semantics().Range.Value },
			after(0.3, "right", "up", "right"), after(0.2, "left"), after(1.2, "pageup"), after(1.1, "down"), after(0.1, "pagedown"),
			after(2.04, "end"), after(2.04, "right"), after(2.0, "left"), after(-1.0, "home"), after(-1.0, "left"))
		r.Find("-1")
	}, widget.Slider{Label: "Gain", Value: &value, Min: -1, Max: 2.04, Step: 0.1})
}

func TestASliderFollowsThePointerPastItsEnds(t *testing.T) {
	value := math.NaN()
	show(t, func(r rig) {
		r.Find("Gain").Click()
		r.want("at the middle", value, 50.0)
		r.Find("Gain").Drag(-95.5, 80) // a quarter of the thumb's way
		r.want("dragged", value, 25.0)
		r.Find("Gain").Drag(900, 0)
		r.want("past the end", value, 100.0)
	}, widget.Slider{Label: "Gain", Value: &value})
}

func TestAFieldKeepsTheFocusAndTheTypingAsItsErrorComesAndGoes(t *testing.T) {
	var text, submitted string
	showing(t, func() []ui.Child {
		field := widget.TextField{Label: "Code", Value: &text, Help: "Three letters", Required: true, OnSubmit: func(s string) { submitted = s }}
		if len(text)%3 != 0 {
			field.Error = "Too short"
		}
		return []ui.Child{field}
	}, func(r rig) {
		r.FindRole(ui.RoleLabel, "Code").Click()
		r.Type("ab")
		field := r.FindRole(ui.RoleTextField, "Code")
		r.want("semantics", field.Semantics(), ui.Semantics{Role: ui.RoleTextField, Label: "Code", Description: "Too short", States: ui.StateInvalid | ui.StateRequired})
		r.FindRole(ui.RoleAlert, "Too short")
		r.Type("c\n")
		r.want("submitted", submitted, "abc")
		r.want("description", field.Semantics().Description, "Three letters")
	})
}

func TestFieldsThatRefuseInput(t *testing.T) {
	text := "fixed"
	show(t, func(r rig) {
		r.Find("Read only").Type("x")
		r.Find("Disabled").Click()
		r.Type("x")
		r.Find("Unbound").Type("free")
		r.page.Notify()
		r.want("bound text", text, "fixed")
		r.want("unbound text", r.Find("Unbound").Value(), "free")
	}, widget.TextField{Label: "Read only", Value: &text, ReadOnly: true}, widget.TextField{Label: "Disabled", Value: &text, Disabled: true},
		widget.TextField{Label: "Unbound", Icon: icon.Search})
}

func TestATextAreaTakesLinesAndKeepsItsHeight(t *testing.T) {
	var text, submitted string
	show(t, func(r rig) {
		area := r.FindRole(ui.RoleTextArea, "Notes")
		area.Type("a\nb\nc")
		r.Press("ctrl+enter", "tab")
		r.want("text", []string{text, submitted}, []string{"a\nb\nc", "a\nb\nc"})
		r.want("height", math.Round(area.Bounds().Height), 52.0)
		r.wantFocus("Next")
	}, widget.TextArea{Label: "Notes", Lines: 2, Value: &text, OnSubmit: func(s string) { submitted = s }}, next)
}

func TestTabsShowOnePanelAndArrowsPassOverDisabledOnes(t *testing.T) {
	tabs := []widget.Tab{
		{Label: "A", Content: widget.TextField{Label: "In A"}}, {Label: "B", Disabled: true},
		{Label: "C", Content: widget.TextField{Label: "In C"}}, {Label: "D"},
	}
	for vertical, keys := range map[bool][2]string{false: {"left", "right"}, true: {"up", "down"}} {
		show(t, func(r rig) {
			selected := func() string {
				panel := r.FindRole(ui.RoleTabPanel, "").Label()
				r.wantFocus(panel)
				r.want("selected", r.labelsOf(ui.RoleTab, ui.StateSelected), []string{panel})
				return panel
			}
			follow(r, selected, after("A", "tab"), after("C", keys[1]), after("D", "end"), after("A", keys[1]), after("D", keys[0]), after("A", "home"))
			r.Press("tab")
			r.Type("typed in A")
			follow(r, selected, after("C", "ctrl+pagedown"))
			r.want("the other panel's field", r.Find("In C").Value(), "")
			r.FindRole(ui.RoleTab, "D").Click()
			r.want("clicked", selected(), "D")
		}, widget.Tabs{Label: "Pages", Tabs: tabs, Vertical: vertical})
	}
}

func TestASplitMovesByPointerAndKeysWithinItsLimits(t *testing.T) {
	show(t, func(r rig) {
		width := func() float64 { return math.Round(r.FindName("first").Bounds().Width) }
		r.FindRole(ui.RoleSplitter, "Divider").Drag(-49.5, 30)
		r.want("dragged", width(), 150.0)
		follow(r, width, after(166.0, "right"), after(150.0, "left"), after(80.0, "enter"), after(150.0, "enter"),
			after(80.0, "home"), after(80.0, "left"), after(319.0, "end"))
		r.Resize(300, 300)
		r.want("in a smaller window", width(), 219.0)
		r.want("its value", r.Find("Divider").Semantics().Range.Value, 219.0)
	}, widget.Split{Label: "Divider", First: ui.Box().Name("first"), Second: ui.Text("a word too long for its pane").NoWrap()})
}

func TestASplitCanSizeItsLowerPane(t *testing.T) {
	size := float32(100)
	show(t, func(r rig) {
		r.Find("Divider").Drag(0, -30)
		r.Press("up")
		r.Resize(400, 280)
		r.want("sizes", []float64{float64(size), r.FindName("second").Bounds().Height}, []float64{146, 146})
	}, widget.Split{Label: "Divider", Vertical: true, SizeSecond: true, Size: &size, Second: ui.Box().Name("second")})
}

func TestProgressSaysHowFarItIs(t *testing.T) {
	for value, want := range map[float64]float64{0.29: 29, 0.999: 99, 7: 100, -1: 0, math.NaN(): 0} {
		show(t, func(r rig) {
			r.want("percent", r.FindRole(ui.RoleProgressBar, "Copying").Semantics().Range.Value, want)
		}, widget.Progress{Label: "Copying", Value: value})
	}
}

func TestNothingToShowIsNoError(t *testing.T) {
	show(t, func(r rig) {
		for range 12 {
			r.Press("tab", "down", "up", "left", "right", "home", "end", "pagedown", "shift+right", "enter", "space", "menu", "a", "ctrl+a")
		}
		r.want("popups", len(r.All(ui.RoleMenu))+len(r.All(ui.RoleOption)), 0)
	},
		widget.Button{}, widget.Checkbox{}, widget.Switch{}, widget.RadioGroup[int]{}, widget.Select[int]{}, widget.Slider{Min: 1, Max: 1},
		widget.Slider{Max: math.Inf(1), Step: math.NaN()}, widget.Menu{}, widget.ContextMenu{}, widget.Tabs{}, widget.Split{}, widget.Tooltip{},
		widget.List[int]{}, widget.Table[int]{}, widget.Chart{}, widget.Sparkline{}, widget.Progress{}, &widget.Toasts{})
}
