package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/theme"
	"github.com/compositord/compositord/clientlib/widget"
)

// viewer is the window's bars. The rows between them are a view of their own, so
// that progress and the count of matches render none of them.
type viewer struct {
	ui.Base
	from source
	log  *logView

	last      chunk // without its lines
	caughtUp  bool  // the end has been reached once
	query     string
	searching bool // a step of the search is on its way
	field     ui.Ref
	toasts    widget.Toasts
}

func newViewer(from source, follow bool) *viewer {
	return &viewer{from: from, log: &logView{follow: follow, current: none}}
}

func (v *viewer) Mount(ctx context.Context) {
	chunks := make(chan chunk)
	go v.from.read(ctx, chunks)
	go ui.Feed(ctx, v, chunks, v.add)
}

func (v *viewer) add(chunks []chunk) (changed bool) {
	for _, c := range chunks {
		v.log.add(c)
		v.last, v.caughtUp = chunk{read: c.read, ended: c.ended, err: c.err}, v.caughtUp || c.ended
	}
	v.searchOn()
	return true
}

// searchOn searches in steps, between which the UI goroutine does its other work.
func (v *viewer) searchOn() {
	log := v.log
	if v.searching || log.search.done(log.lines) {
		return
	}
	v.searching = true
	v.Update(func() {
		v.searching = false
		hadNone := len(log.search.found) == 0
		if log.search.step(log.lines); hadNone && log.current == none && !log.follow {
			log.moveBy(1)
		}
		v.searchOn()
	})
}

func (v *viewer) setQuery(text string) {
	v.log.search, v.log.current = newSearch(text), none
	v.log.Notify()
	v.searchOn()
}

// warn tells the user of a copy that was cut short. Any other error ends the app.
func (v *viewer) warn(err error) error {
	if !errors.Is(err, ui.ErrCopyCut) {
		return err
	}
	v.Update(func() {
		v.toasts.Show(widget.Toast{Text: "Too much to copy: the clipboard has only the first lines", Tone: widget.Warning})
	})
	return nil
}

func (v *viewer) Render() ui.Child {
	next, previous := func() { v.log.moveBy(1) }, func() { v.log.moveBy(-1) }
	nothing := len(v.log.search.found) == 0
	return widget.Page(
		ui.Row(
			ui.Of(icon.File).Color(theme.Muted), ui.Text(v.from.name).Apply(theme.Strong).Ellipsis().Grow(1),
			widget.Caption(v.matches()).TabularNums().NoWrap().Name("matches"),
			ui.Of(widget.TextField{
				Label: "Search", HideLabel: true, Placeholder: "Search", Icon: icon.Search, Value: &v.query, Ref: &v.field,
				OnChange: v.setQuery, OnSubmit: func(string) { next() },
			}).Width(260),
			ui.Row(
				widget.Button{Label: "Previous match", Icon: icon.ChevronUp, HideLabel: true, Kind: widget.Flat, Disabled: nothing, OnClick: previous},
				widget.Button{Label: "Next match", Icon: icon.ChevronDown, HideLabel: true, Kind: widget.Flat, Disabled: nothing, OnClick: next},
			),
			widget.Button{Label: "Follow", Icon: icon.ArrowDown, Pressed: new(v.log.follow), OnClick: v.log.toggleFollow},
		).Height(52).Shrink(0).PaddingX(12).Gap(theme.Snug).Align(ui.Center).BorderBottom(1, theme.Border),
		v.log,
		v.statusBar(),
		&v.toasts,
	).WindowShortcut("ctrl+f", func() { v.field.Focus(); v.field.SelectAll() }).WindowShortcut("f3", next).WindowShortcut("shift+f3", previous)
}

func (v *viewer) matches() string {
	found := v.log.search.found
	at, placed := slices.BinarySearch(found, v.log.current)
	switch {
	case v.query == "":
		return ""
	case placed:
		return grouped(at+1) + " of " + grouped(len(found))
	case len(found) > 0:
		return grouped(len(found)) + " found"
	case v.searching:
		return "Searching…"
	}
	return "No matches"
}

func (v *viewer) statusBar() ui.Child {
	var state ui.Child
	switch {
	case v.last.err != nil:
		state = ui.Text(v.last.err.Error()).Color(theme.Danger).Ellipsis().Role(ui.RoleAlert)
	case v.from.size > 0 && !v.caughtUp:
		state = ui.Of(widget.Progress{Label: "Reading", HideLabel: true, Value: float64(v.last.read) / float64(v.from.size)}).Width(160)
	case v.last.ended && v.from.more == nil:
		state = ui.Text("End of input")
	}
	return ui.Row(ui.Text(v.log.count()), ui.Text(size(v.last.read)), ui.Spacer(), state).
		Height(28).Shrink(0).PaddingX(12).Gap(theme.Roomy).Align(ui.Center).Apply(theme.Caption).Color(theme.Muted).TabularNums().
		Background(theme.Sunken).BorderTop(1, theme.Border)
}

// grouped writes 1234567 as 1,234,567.
func grouped(n int) string { return english.Sprint(n) }

var english = message.NewPrinter(language.English)

func size(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
