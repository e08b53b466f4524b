package main

import (
	"context"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

var destinations = []string{"Airport", "Northgate", "Old Town", "University", "West Quay"}

// A train leaves every headway, to each destination in turn.
const (
	headway     = 4 * time.Minute
	trainsShown = 60
)

// board lists the next departures. It renders once a minute.
type board struct {
	ui.Base
	now time.Time
}

func (b *board) tick() { b.now = time.Now().Truncate(time.Minute) }

func (b *board) Mount(ctx context.Context) {
	b.tick()
	go func() {
		for {
			select {
			case <-time.After(time.Until(time.Now().Truncate(time.Minute).Add(time.Minute))):
				b.Update(b.tick)
			case <-ctx.Done():
				return
			}
		}
	}()
}

func (b *board) Render() ui.Child {
	first := b.now.Truncate(headway).Add(headway)
	return widget.Page(
		ui.Row(widget.Title("Departures"), ui.Spacer(), widget.Title(b.now.Format("15:04")).Color(theme.Muted)).Padding(theme.Section),
		ui.List(trainsShown, func(i int) ui.Child { return b.train(first.Add(time.Duration(i) * headway)) }).RowHeight(64).Flex(1),
	).Background(theme.Surface).TabularNums()
}

func (b *board) train(leaves time.Time) ui.Child {
	turn := int(leaves.Unix()/int64(headway.Seconds())) % len(destinations)
	return ui.Row(
		ui.Text(leaves.Format("15:04")).Color(theme.Muted),
		ui.Text(destinations[turn]).FontWeight(600).Flex(1),
		ui.Textf("Platform %d", 1+turn%3).Color(theme.Muted),
		ui.Textf("%.0f min", leaves.Sub(b.now).Minutes()).Color(theme.Accent).Width(90).TextAlign(ui.TextEnd),
	).Align(ui.Center).Gap(theme.Section).PaddingX(theme.Section).FontSize(20).BorderTop(1, theme.Border)
}
