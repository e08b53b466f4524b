package uitest_test

import (
	"testing"
	"testing/synctest"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/uitest"
)

type counter struct {
	ui.Base
	count int
}

func (c *counter) Render() ui.Child {
	return ui.Column(
		ui.Textf("Count: %d", c.count),
		ui.Box(ui.Text("Add")).Role(ui.RoleButton).Padding(8).OnClick(func() { c.count++ }),
	).Align(ui.Start)
}

func TestAClickCostsOneRender(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := uitest.New(t, &counter{}, uitest.Scale(1.5))
		work := h.Measure(h.Find("Add").Click)
		h.Find("Count: 1")
		if work.Renders != 1 || work.Commits != 1 || work.Frames != 1 || work.PixelsDamaged > 100*40 || work.NodesLaidOut == 0 {
			t.Errorf("one click cost %+v in:\n%s", work, h.Tree())
		}
	})
}
