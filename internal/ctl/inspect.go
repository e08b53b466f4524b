package ctl

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/ipc"
)

// Reach is [Connect] for a reader, who would rather hear that the daemon is stuck than wait for it.
// The connection ends with that daemon, since the next has other ids and counters.
func Reach(ctx context.Context, socket string, patience time.Duration) (*ui.App, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("compositord has not answered in %v; it may be stopped or stuck", patience))
	defer cancel()
	return ui.Connect(ctx, ui.Options{Name: clientName, Socket: socket, MaxOutage: -1})
}

// FindWindow returns the window whose id is name, or else the only one with that title.
func FindWindow(ctx context.Context, app *ui.App, name string) (ipc.WindowID, error) {
	stats, err := app.Stats(ctx)
	if err != nil {
		return 0, err
	}
	var (
		titles []string
		titled []ipc.WindowID
	)
	id, notNumber := strconv.ParseUint(name, 10, 32)
	for _, window := range stats.Windows {
		if notNumber == nil && uint64(window.ID) == id {
			return window.ID, nil
		}
		if titles = append(titles, window.Title); window.Title == name {
			titled = append(titled, window.ID)
		}
	}
	switch {
	case len(titled) == 1:
		return titled[0], nil
	case len(titled) > 1:
		return 0, fmt.Errorf("windows %v all have the title %s; give an id", titled, suggest.Quote(name))
	case notNumber == nil || len(titles) == 0:
		return 0, fmt.Errorf("unknown window %s; `compositorctl stats` lists the %d that are open", suggest.Quote(name), len(titles))
	}
	return 0, suggest.Unknown("window", name, titles)
}

// Frames explains a window's last painted frames, oldest first.
func Frames(ctx context.Context, app *ui.App, window ipc.WindowID) ([]ipc.Frame, error) {
	return query[[]ipc.Frame](ctx, app, ipc.TopicFrames, window)
}

func query[T any](ctx context.Context, app *ui.App, topic ipc.Topic, window ipc.WindowID) (answer T, err error) {
	body, err := app.Query(ctx, topic, window)
	if err == nil {
		err = json.Unmarshal(body, &answer)
	}
	return answer, err
}
