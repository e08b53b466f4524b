package scenefile_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

func addSeeds(f *testing.F) {
	scenes, _ := filepath.Glob("../../examples/sc*/*.json")
	for _, path := range scenes {
		source, err := os.ReadFile(path)
		testenv.Must(f, err)
		f.Add(string(source), `{"id": "confirm", "open": true}`+"\n"+`{"id": "load", "text": 1}`)
	}
	for _, update := range []string{
		`[{"id": "a", "children": [{"id": "c"}]}, {"id": "r", "children": [{"id": "a"}]}]` + "\r\n\n" + `{"sync": [1]}`,
		`{"window": {"title": "b", "width": 30, "theme": {"a": {"light": "red", "dark": "#00f8"}}, "scheme": "dark", "min-height": 9}}`,
		`{"id": "a", "style": {"animation": "k 1s 2", "transition": "all 1s", ":hover": {"rotate": "4deg"}, "color": "hsl(1 2% 3%)"}}`,
		`{"id": "a", "style": {"display": "grid", "grid-template": "'a b' 1fr / repeat(2, 1fr)", "box-shadow": "0 0 4px red"}}`,
		`{"id": "a", "spans": ["a", {"text": "b", "style": {"font": "bold 9px serif"}}], "on": ["key"], "shortcuts": ["ctrl+a"]}`,
		`{"id": "a", "type": "path", "d": "M0 0A1 1 0 0 1 5 5z", "view-box": "0 0 5 5"}` + "\n" + `{"id": "a", "points": [[1, 2]]}`,
		`{"id": "a", "type": "editor", "value": "é", "secret": true, "multiline": true, "focus": true, "scroll": "end"}`,
		`{"id": "a", "type": "textarea", "text": "a", "lines": 2, "error": "e", "readonly": true}`,
		`{"id": "a", "type": "slider", "min": -1, "max": 1e9, "step": 0.1, "value": 3}`,
		`{"id": "a", "type": "select", "options": ["a", {"text": "b", "value": 1}], "value": 1}`,
		`{"id": "a", "type": "tabs", "options": [1, {"icon": "check", "disabled": true}], "children": [{"id": "t"}, {}]}`,
		`{"id": "a", "type": "split", "value": 3, "vertical": true, "children": [{}, {"type": "progress", "value": 2}]}`,
		`{"id": "a", "type": "table", "columns": ["a", {"text": "b", "width": 9}], "rows": [[1, null], {"cells": [1], "value": 2}]}`,
		`{"id": "a", "type": "list", "items": [1, 1], "value": 1, "multiple": true, "scroll": 9}`,
		`{"id": "a", "type": "chart", "series": [{"values": [1, null, -3e9], "color": "red"}], "labels": [1], "max": 2}`,
		`{"id": "a", "type": "dialog", "text": "t", "options": ["a"], "children": [{"type": "toast", "seconds": 0}]}`,
		`{"id": "a", "type": "popup", "side": "left", "role": "menu", "states": ["busy"], "children": [{"type": "spinner"}]}`,
		`{"id": "a", "type": "slot", "name": "s", "users": [0], "follow-end": true}`,
	} {
		f.Add(`{"width": 60, "height": 40, "keyframes": {"k": {"to": {"opacity": 0}}}, "root": {"id": "r", "children": [{"id": "a"}, {"id": "c", "text": "c"}]}}`, update)
	}
}

// FuzzReader needs no daemon, and so is fast. Every mistake in a file has a place.
func FuzzReader(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, source, updates string) {
		scene, err := scenefile.Read(strings.NewReader(source), scenefile.Options{Reserve: func(int) error { return nil }})
		if mistake, placed := errors.AsType[*scenefile.Error](err); err == nil {
			scenefile.CheckUpdates(t, scene, updates)
		} else if !placed || mistake.Line < 1 || mistake.Column < 1 {
			t.Fatalf("the mistake has no place: %v", err)
		}
	})
}

// FuzzShown shows whatever the reader accepts, on a real engine. None of it ends the
// app, and a line that either refuses changes nothing.
func FuzzShown(f *testing.F) {
	addSeeds(f)
	limits := ipc.DefaultLimits()
	limits.WindowSize, limits.Nodes, limits.Depth = 1024, 2000, 32
	f.Fuzz(func(t *testing.T, source, updates string) {
		if _, err := scenefile.Read(strings.NewReader(source), scenefile.Options{Limits: limits}); err != nil {
			return
		}
		s, err := startDaemon(t, limits).open(source, scenefile.Options{Limits: limits})
		if errors.Is(err, ui.ErrClosed) || errors.Is(err, ui.ErrDisconnected) {
			t.Fatal(err)
		} else if err != nil {
			return // the daemon refused it
		}
		// A toast goes by itself.
		timed := strings.Contains(strings.ToLower(source+updates), "toast")
		for line := range strings.Lines(updates) {
			before := said(s.tree())
			events := strings.Join(s.feed(line), "")
			if after := said(s.tree()); !timed && strings.HasPrefix(events, "{event:error") && after != before {
				t.Fatalf("%v changed %s to %s", events, before, after)
			}
		}
	})
}

// said returns the ids and texts of a tree, but for the rows of virtual lists, which come and go.
func said(n ipc.TreeNode) string {
	text := "(" + n.ID + " " + n.Text
	if n.Role != ui.RoleListBox && n.Role != ui.RoleTable {
		for _, child := range n.Children {
			text += said(child)
		}
	}
	return text + ")"
}
