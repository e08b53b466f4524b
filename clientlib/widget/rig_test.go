package widget_test

import (
	"reflect"
	"testing"
	"testing/synctest"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
	"github.com/compositord/compositord/clientlib/widget"
)

// rig is a page of widgets in a window of 400 by 300.
type rig struct {
	*uitest.Harness
	t    *testing.T
	page *page
}

type page struct {
	ui.Base
	content func() []ui.Child
}

func (p *page) Render() ui.Child { return widget.Page(p.content()...).Gap(8) }

// show runs a test on widgets that are the same in every render.
func show(t *testing.T, test func(r rig), widgets ...ui.Child) {
	t.Helper()
	showing(t, func() []ui.Child { return widgets }, test)
}

func showing(t *testing.T, content func() []ui.Child, test func(r rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		p := &page{content: content}
		test(rig{uitest.New(t, p, uitest.Size(400, 300), uitest.ReducedMotion()), t, p})
	})
}

func (r rig) want(what string, got, want any) {
	r.t.Helper()
	if !reflect.DeepEqual(got, want) {
		r.t.Fatalf("%s: got %v, want %v, in:\n%s", what, got, want, r.Tree())
	}
}

func (r rig) wantFocus(label string) {
	r.t.Helper()
	r.want("the focus", r.Focus().Label(), label)
}

// press is keys, and what they must lead to.
type press[T any] struct {
	keys []string
	want T
}

func after[T any](want T, keys ...string) press[T] { return press[T]{keys, want} }

func follow[T any](r rig, observe func() T, presses ...press[T]) {
	r.t.Helper()
	for _, p := range presses {
		r.Press(p.keys...)
		r.want("after "+p.keys[len(p.keys)-1], observe(), p.want)
	}
}

func (r rig) focusLabel() string { return r.Focus().Label() }

// labelsOf returns the labels of the nodes with a role that are in some states.
func (r rig) labelsOf(role ui.Role, states ui.States) (labels []string) {
	for _, n := range r.All(role) {
		if n.Is(states) {
			labels = append(labels, n.Label())
		}
	}
	return labels
}

var next = widget.Button{Label: "Next"}
