package wide

import (
	"maps"
	"slices"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/widget"
	"github.com/compositord/compositord/internal/testenv"
)

// app shows a scene as a Go program would, with a view for the label.
type app struct {
	rig
	scene   scene
	label   *labelView // of the last window
	windows []*ui.Surface
}

type labelView struct {
	ui.Base
	text string
}

func (v *labelView) Render() ui.Child { return ui.Text(v.text) }

func throughClientlib(r rig, s scene) route { return &app{rig: r, scene: s} }

func (a *app) element(n *node) ui.Child {
	var e ui.Element
	switch {
	case n == label:
		a.label = &labelView{text: n.Text}
		return a.label
	case n.pixels != nil:
		e = ui.Image(ui.NewPicture(n.pixels))
	case n.Values != nil:
		e = ui.Of(widget.Chart{Series: []widget.Series{{Values: n.Values}}})
	case n.Text != "":
		e = ui.Text(n.Text)
	default:
		e = ui.Box(ui.Each(n.Children, a.element)...)
	}
	for _, name := range slices.Sorted(maps.Keys(n.Style)) {
		e = e.CSS(name, n.Style[name])
	}
	return e
}

func (a *app) open(windows int) time.Duration {
	roots := ui.Each(slices.Repeat([]*node{a.scene.Root}, windows), a.element)
	return timed(func() {
		for _, root := range roots {
			a.windows = append(a.windows, a.app.Open(ui.Window{Width: float32(a.scene.Width), Height: float32(a.scene.Height)}, root))
		}
		for _, window := range a.windows {
			testenv.Must(a, window.Presented(a.Context()))
		}
	})
}

func (a *app) change(change func(last *ui.Surface)) time.Duration {
	last, presented := a.windows[len(a.windows)-1], make(chan error)
	return timed(func() {
		a.app.Update(func() {
			change(last)
			last.WhenPresented(func(err error) { presented <- err })
		})
		testenv.Must(a, <-presented)
	})
}

func (a *app) setLabel(text string) time.Duration {
	return a.change(func(*ui.Surface) { ui.Set(a.label, &a.label.text, text) })
}

func (a *app) setWidth(width int) time.Duration {
	return a.change(func(last *ui.Surface) { last.Configure(func(w *ui.Window) { w.Width = float32(width) }) })
}

func (a *app) close() {
	for _, window := range a.windows {
		window.Close()
	}
	a.windows = nil
}
