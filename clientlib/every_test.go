package clientlib_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

type stopwatch struct {
	ui.Base
	period time.Duration
	ticks  int
}

func (s *stopwatch) Mount(ctx context.Context) { s.Every(ctx, s.period, func() { s.ticks++ }) }
func (s *stopwatch) Render() ui.Child          { return ui.Textf("%v × %d", s.period, s.ticks) }

type stopwatches struct {
	ui.Base
	shown []*stopwatch
}

func (s *stopwatches) Render() ui.Child { return ui.Column(ui.Children(s.shown)...) }

func TestViewsTickForAsLongAsTheyAreShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fast, slow := &stopwatch{period: time.Second}, &stopwatch{period: 4 * time.Second}
		root := &stopwatches{shown: []*stopwatch{slow, fast}}
		h := uitest.New(t, root)
		h.Advance(10 * time.Second)
		h.Find("1s × 10")
		h.Find("4s × 2")

		root.shown = root.shown[:1]
		root.Notify()
		h.Advance(10 * time.Second)
		h.Find("4s × 5")
		if fast.ticks != 10 {
			t.Errorf("a view that left after 10 ticks has had %d", fast.ticks)
		}
	})
}
