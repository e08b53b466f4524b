package widget_test

import (
	"testing"
	"testing/synctest"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
	"github.com/compositord/compositord/clientlib/widget"
)

func TestBusyWidgetsMoveWhileTheAppSleeps(t *testing.T) {
	for role, w := range map[ui.Role]ui.Child{ui.RoleSpinner: widget.Spinner{}, ui.RoleProgressBar: widget.Progress{Indeterminate: true}} {
		synctest.Test(t, func(t *testing.T) {
			h := uitest.New(t, widget.Page(w), uitest.Size(100, 40))
			work := h.Measure(func() { h.Advance(time.Second) })
			if work.Frames < 30 || work.Renders != 0 || work.BytesSent != 0 || !h.FindRole(role, "").Is(ui.StateBusy) {
				t.Errorf("a second of a %v cost %+v in:\n%s", role, work, h.Tree())
			}
		})
	}
}
