package main

import (
	"context"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
)

// status is the bar that says what the last second cost.
type status struct {
	ui.Base
	ticks, lastTicks int // in this second so far, and in the last
	work             ui.Metrics
}

// watch takes a reading every second, until ctx ends.
func (s *status) watch(ctx context.Context, app *ui.App) {
	before := app.Metrics()
	s.Every(ctx, time.Second, func() {
		now := app.Metrics()
		s.work, before = now.Since(before), now
		s.lastTicks, s.ticks = s.ticks, 0
	})
}

func (s *status) Render() ui.Child {
	return ui.Row(
		ui.Box().Size(7, 7).Radius(4).Background(theme.Success).MarginRight(-12),
		ui.Text("Simulated market").Grow(1),
		ui.Text(grouped(s.lastTicks)+" ticks/s"),
		ui.Text(grouped(int(s.work.Renders+s.work.Rows))+" renders/s"),
		ui.Textf("%d frames/s", s.work.Frames),
		ui.Textf("%.0f kB/s", float64(s.work.BytesSent)/1000),
	).Height(28).Shrink(0).PaddingX(18).Gap(20).Align(ui.Center).Apply(theme.Caption).Color(theme.Muted).TabularNums().
		Background(theme.Sunken).BorderTop(1, theme.Border).Role(ui.RoleGroup).Label("Activity")
}
