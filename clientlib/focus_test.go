package clientlib_test

import (
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

func (r *trial) button(name string) ui.Element {
	return ui.Box(ui.Text(name)).Role(ui.RoleButton).Size(60, 30).Shrink(0).Focusable().OnClick(r.noting(name))
}

func TestTabFollowsTheTreeAndScrollsTheFocusIntoView(t *testing.T) {
	try(t, func(r *trial) {
		var far ui.Ref
		r.show(func() ui.Child {
			return ui.Column(
				r.button("a").OnFocus(r.noting("+a")).OnBlur(r.noting("-a")), r.button("skipped").SkipTab(), r.button("off").Disable(true),
				ui.Box().Height(900).Shrink(0), r.button("far").Ref(&far),
			).Padding(8).ScrollY()
		})
		r.Press("tab", "enter", "tab", "space")
		r.heard("+a, a, -a, far")
		r.equal("whether the focus is in view", r.Find("far").Visible(), true)
		r.Press("shift+tab")
		r.heard("+a")
		r.equal("the renders for focusing", r.Measure(far.Blur).Renders, 0)
		r.equal("the focus after another's Blur", r.Focus().Label(), "a")
		far.Focus()
		r.heard("-a")
		r.equal("whether the focus is in view", r.Find("far").Visible(), true)
	})
}

func TestABoxHearsTheFocusComeAndGoButNotMoveWithinIt(t *testing.T) {
	try(t, func(r *trial) {
		shown := true
		r.show(func() ui.Child {
			group := ui.Row(r.button("a").OnFocus(r.noting("+a")).OnBlur(r.noting("-a")), ui.If(shown, r.button("b")))
			return ui.Column(group.OnFocus(r.noting("+group")).OnBlur(r.noting("-group")), r.button("c"))
		})
		r.Press("tab", "tab", "tab", "shift+tab")
		r.heard("+group, +a, -a, -group, +group")
		r.change(func() { shown = false })
		r.heard("-group")
	})
}

func TestAPressWithinKeepFocusLeavesTheTypingInItsField(t *testing.T) {
	try(t, func(r *trial) {
		r.show(func() ui.Child {
			field := func(name string) ui.Element {
				return ui.Editor("").Label(name).OnSubmit(func(text string) { r.note("%s %s", name, text) })
			}
			return ui.Column(field("code").Autofocus(), r.button("more"), ui.Text("plain"), field("note")).KeepFocus()
		})
		r.Find("more").Click()
		r.Find("plain").Click()
		r.Type("1\n")
		r.Find("note").Type("2\n")
		r.Press("shift+tab", "enter")
		r.heard("more, code 1, note 2, more")
	})
}

func TestKeysGoToTheMostParticularHandler(t *testing.T) {
	try(t, func(r *trial) {
		r.show(func() ui.Child {
			return ui.Column(
				ui.Editor("").Name("field").Autofocus(),
				r.button("b").Shortcut("ctrl+s", r.noting("inner save")).OnText(func(e ui.Event) { r.note("text %s", e.Text) }),
				ui.Box().WindowShortcut("f5", r.noting("refresh")),
			).Shortcut("ctrl+s", r.noting("save")).Shortcut("ctrl+a", r.noting("all")).OnKey(func(e ui.Event) { r.note("key %s", e.Key) })
		})
		r.Press("x", "ctrl+a", "ctrl+s", "f5")
		r.heard("save, refresh")
		r.Press("tab", "ctrl+a", "ctrl+s", "f5", "x")
		r.heard("all, inner save, refresh, key x, text x")
	})
}

func TestAModalKeepsTheFocusAndGivesItBack(t *testing.T) {
	try(t, func(r *trial) {
		open := false
		r.show(func() ui.Child {
			return ui.Column(
				r.button("behind").WindowShortcut("f5", r.noting("refresh")), r.button("open").OnClick(func() { open = true }),
				ui.If(open, ui.Modal(r.button("yes"), r.button("no")).OnDismiss(func() { open = false })),
			)
		})
		r.Press("tab", "tab", "enter", "enter", "tab", "enter", "tab", "enter", "f5", "escape", "shift+tab", "enter")
		r.heard("open, yes, no, yes, behind")
	})
}

func TestAPopupFlipsAndIsDismissed(t *testing.T) {
	try(t, func(r *trial) {
		open, stubborn := true, true
		r.show(func() ui.Child {
			menu := ui.Popup(r.button("item")).Place(ui.Below, ui.Start, 5).OnDismiss(func() { open = stubborn; r.note("dismiss") })
			return ui.Box(ui.Box(ui.If(open, menu)).Absolute().Left(170).Top(170).Size(20, 20).Clip()).OnClick(r.noting("page"))
		})
		r.equal("its place", r.Find("item").Bounds(), uitest.Rect{X: 140, Y: 135, Width: 60, Height: 30})
		r.ClickAt(5, 5)
		r.Find("item").Click() // it is still rendered, so it shows again
		stubborn = false
		r.Press("escape")
		r.ClickAt(5, 5)
		r.heard("dismiss, item, dismiss, page")
		r.equal("whether it shows", r.Has("item"), false)
	})
}

func TestATooltipWaitsAndNeedsNoApp(t *testing.T) {
	try(t, func(r *trial) {
		r.show(func() ui.Child { return ui.Box(ui.Box(ui.Tooltip().Size(40, 20).Apply(inRed)).Size(40, 40)) })
		r.busy(3 * time.Second)
		r.MoveTo(9, 9)
		r.equal("at first", r.pixel(20, 50), white)
		r.Advance(time.Second)
		r.equal("after a while", r.pixel(20, 50), red)
		r.MoveTo(100, 100)
		r.equal("after leaving", r.pixel(20, 50), white)
		r.rests()
	})
}
