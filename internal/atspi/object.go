package atspi

import (
	"fmt"
	"math"
	"strings"

	"github.com/godbus/dbus/v5"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene"
	"github.com/compositord/compositord/scene/access"
)

const (
	rootPath  = "/org/a11y/atspi/accessible/root"
	cachePath = "/org/a11y/atspi/cache"
	// pathForm holds a window, a node and a row.
	pathForm = "/org/a11y/atspi/accessible/%d/%d/%d"
)

// reference names an object on the bus.
type reference struct {
	Name string
	Path dbus.ObjectPath
}

var null = reference{Path: "/org/a11y/atspi/null"}

func pathOf(w *engine.Accessible, id access.ID) dbus.ObjectPath {
	return dbus.ObjectPath(fmt.Sprintf(pathForm, w.Window, id.Node, id.Row))
}

// object is what a call is aimed at. It lasts as long as the call.
type object struct {
	*access.Object
	app  *application
	path dbus.ObjectPath
	// These are nil for the application and its cache.
	window *engine.Accessible
	tree   *scene.Access
}

// with calls f with the object at a path, if there is one.
func (app *application) with(path dbus.ObjectPath, f func(*object)) {
	if path == rootPath || path == cachePath {
		f(&object{Object: &access.Object{Semantics: ipc.Semantics{Label: app.name}, Count: uint64(len(app.openWindows()))}, app: app, path: path})
		return
	}
	var window ipc.WindowID
	var id access.ID
	if _, err := fmt.Sscanf(string(path), pathForm, &window, &id.Node, &id.Row); err != nil {
		return
	}
	for _, w := range app.openWindows() {
		if w.Window == window {
			_ = w.Use(func(tree *scene.Access) { // a window that is gone has no objects
				if found := tree.Object(id); found != nil {
					f(&object{found, app, path, w, tree})
				}
			})
		}
	}
}

func (o *object) inWindow() bool { return o.tree != nil }
func (o *object) isWindow() bool { return o.inWindow() && o.ID == access.Window }

// refer returns a reference to another object of the window. Whoever holds it hears when that is gone.
func (o *object) refer(id access.ID) reference {
	o.tree.Object(id)
	return o.app.refer(o.window, id)
}

// referTo is refer for an object that may be nil.
func (o *object) referTo(other *access.Object) reference {
	if other == nil {
		return null
	}
	return o.refer(other.ID)
}

// valid returns text as D-Bus can carry it, with as many characters.
func valid(text string) string {
	return strings.Map(func(r rune) rune {
		if r == 0 {
			return '\uFFFD'
		}
		return r
	}, text)
}

func saturate(n uint64) int32 { return int32(min(n, math.MaxInt32)) }
