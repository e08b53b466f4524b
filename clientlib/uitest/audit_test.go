package uitest

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/synctest"

	ui "github.com/compositord/compositord/clientlib"
)

type complaints struct {
	testing.TB
	all []string
}

func (c *complaints) Errorf(format string, args ...any) {
	c.all = append(c.all, fmt.Sprintf(format, args...))
}

func TestEveryFrameIsComparedWithItsColdOne(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		heard := &complaints{TB: t}
		h := New(heard, ui.Editor(""), Size(100, 30))
		h.FindRole(ui.RoleTextField, "").Type("abc")
		if painted := h.totals().Frames; painted < 3 || h.audits.Load() < painted || heard.all != nil {
			t.Errorf("%d frames had %d audits, which found %q", painted, h.audits.Load(), heard.all)
		}
		frame, cold := h.Screenshot(), h.Screenshot()
		frame.Set(3, 3, image.Black)
		if h.audit(1, frame, cold); len(heard.all) != 1 || !strings.Contains(heard.all[0], "drawn from nothing") {
			t.Errorf("a stale pixel gave %q", heard.all)
		}
	})
}
