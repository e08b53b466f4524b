package clientlib_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

// composed is a view of whatever a function returns.
type composed struct {
	ui.Base
	children func() []ui.Child
}

func (c *composed) Render() ui.Child { return ui.Column(c.children()...) }

func TestLocalStateFollowsItsKeyAndEndsWithItsBox(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys := []string{"a", "b"}
		view := &composed{children: func() []ui.Child {
			return ui.Each(keys, func(key string) ui.Element {
				return ui.Stateful(func(clicks *int) []ui.Child {
					return []ui.Child{ui.Textf("%s%d", key, *clicks).OnClick(func() { *clicks++ })}
				}).Key(key)
			})
		}}
		h := uitest.New(t, view, uitest.Size(100, 100))
		h.Find("a0").Click()
		for _, step := range [][2][]string{{{"b", "a"}, {"b0", "a1"}}, {{"b"}, {"b0"}}, {{"a", "b"}, {"a0", "b0"}}} {
			keys = step[0]
			if view.Notify(); !slices.Equal(h.Texts(), step[1]) {
				t.Errorf("got %q, want %q", h.Texts(), step[1])
			}
		}
	})
}

func TestAfterFiresOnceUnlessItIsRemovedOrReplaced(t *testing.T) {
	for name, c := range map[string]struct {
		then  func(fire func()) ui.Child
		calls [2]int // by 11 seconds, and in the end
	}{
		"rendered again": {func(fire func()) ui.Child { return ui.After(10*time.Second, fire) }, [2]int{1, 1}},
		"another delay":  {func(fire func()) ui.Child { return ui.After(8*time.Second, fire) }, [2]int{0, 1}},
		"removed":        {func(func()) ui.Child { return nil }, [2]int{}},
		"now a box":      {func(func()) ui.Child { return ui.Box() }, [2]int{}},
	} {
		synctest.Test(t, func(t *testing.T) {
			calls := 0
			fire := func() { calls++ }
			child := ui.Child(ui.After(10*time.Second, fire))
			view := &composed{children: func() []ui.Child { return []ui.Child{child, ui.Textf("%d", calls)} }}
			h := uitest.New(t, view, uitest.Size(100, 100))
			h.Advance(5 * time.Second)
			child = c.then(fire)
			view.Notify()
			for i, wait := range []time.Duration{6 * time.Second, time.Minute} {
				if h.Advance(wait); calls != c.calls[i] {
					t.Errorf("%s: %d calls, want %d", name, calls, c.calls[i])
				}
			}
		})
	}
}
