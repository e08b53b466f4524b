package atspi

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/scene/access"
)

const toolkit = "compositord"

var accessible = iface{
	name: prefix + "Accessible",
	has:  func(o *object) bool { return o.path != cachePath },
	getters: map[string]any{
		"Name":         func(o *object) string { return nameOf(o.Object) },
		"Description":  func(o *object) string { return valid(o.Description) },
		"AccessibleId": func(o *object) string { return valid(o.Key) },
		"ChildCount":   func(o *object) int32 { return saturate(o.Count) },
		"Parent":       (*object).parent,
		"Locale":       func(*object) string { return locale() },
	},
	methods: map[string]any{
		"GetChildAtIndex":      (*object).child,
		"GetChildren":          (*object).children,
		"GetIndexInParent":     (*object).index,
		"GetRelationSet":       func(*object) []relation { return nil },
		"GetRole":              func(o *object) uint32 { return o.role().number },
		"GetRoleName":          func(o *object) string { return o.role().name },
		"GetLocalizedRoleName": func(o *object) string { return o.role().name },
		"GetState":             func(o *object) []uint32 { s := statesOf(o.Object); return []uint32{uint32(s), uint32(s >> 32)} },
		"GetAttributes":        (*object).attributes,
		"GetApplication":       func(o *object) reference { return o.app.root() },
		"GetInterfaces":        (*object).interfaces,
	},
}

var applicationInterface = iface{
	name: prefix + "Application",
	has:  func(o *object) bool { return o.path == rootPath },
	getters: map[string]any{
		"ToolkitName":  func(*object) string { return toolkit },
		"Version":      func(*object) string { return fmt.Sprint(ipc.Version) },
		"AtspiVersion": func(*object) string { return "2.1" },
		"Id":           func(o *object) int32 { return o.app.id.Load() },
	},
	setters: map[string]any{"Id": func(o *object, id int32) { o.app.id.Store(id) }},
	methods: map[string]any{"GetLocale": func(*object, uint32) string { return locale() }},
}

// cache offers nothing in bulk, or each new listener would read every node of every tree.
var cache = iface{
	name:    prefix + "Cache",
	has:     func(o *object) bool { return o.path == cachePath },
	methods: map[string]any{"GetItems": func(*object) []cacheItem { return nil }},
}

type cacheItem struct {
	Object, Application, Parent reference
	Index, Children             int32
	Interfaces                  []string
	Name                        string
	Role                        uint32
	Description                 string
	States                      []uint32
}

type relation struct {
	Kind    uint32
	Targets []reference
}

func locale() string {
	return valid(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), "C"))
}

func nameOf(o *access.Object) string {
	if o.Kind == ipc.KindText {
		return valid(cmp.Or(o.Label, o.Text))
	}
	return valid(o.Label)
}

func (o *object) role() role {
	if !o.inWindow() {
		return roleApplication
	}
	return roleOf(o.Object)
}

func (o *object) parent() reference {
	switch {
	case !o.inWindow():
		return *o.app.desktop.Load()
	case o.isWindow():
		return o.app.root()
	}
	return o.refer(o.Parent)
}

func (o *object) child(index int32) reference {
	if index >= 0 && o.inWindow() && uint64(index) < o.Count {
		return o.refer(o.Child(uint64(index)))
	}
	if windows := o.app.openWindows(); index >= 0 && !o.inWindow() && int(index) < len(windows) {
		return o.app.refer(windows[index], access.Window)
	}
	return null
}

// maxChildren bounds the time for which one call holds a window's lock.
const maxChildren = 1 << 16

func (o *object) children() ([]reference, error) {
	if o.Count > maxChildren {
		return nil, fmt.Errorf("there are %d children, and GetChildren gives up to %d; use GetChildAtIndex", o.Count, maxChildren)
	}
	all := make([]reference, o.Count)
	for i := range all {
		all[i] = o.child(int32(i))
	}
	return all, nil
}

func (o *object) index() int32 {
	if !o.inWindow() || o.isWindow() {
		return int32(slices.Index(o.app.openWindows(), o.window))
	}
	return saturate(o.tree.Index(o.ID))
}

func (o *object) interfaces() (names []string) {
	for _, i := range interfaces {
		if i.has(o) {
			names = append(names, i.name)
		}
	}
	return names
}

// attributes returns what AT-SPI has no state for, under the names that browsers use.
func (o *object) attributes() map[string]string {
	all := map[string]string{"toolkit": toolkit}
	if !o.inWindow() || o.isWindow() {
		return all
	}
	if o.Key != "" {
		all["id"] = valid(o.Key)
	}
	if o.Role == ipc.RoleSwitch || o.Role == ipc.RoleNavigation {
		all["xml-roles"] = o.Role.String()
	}
	if live := liveness[o.Role]; live != notLive {
		all["live"] = [...]string{polite: "polite", assertive: "assertive"}[live]
	}
	if order := o.States & (ipc.StateAscending | ipc.StateDescending); order != 0 {
		all["sort"], _, _ = strings.Cut(order.String(), " ")
	}
	if o.Role == ipc.RoleCell {
		all["table-cell-index"] = fmt.Sprint(o.cellIndex())
	}
	if list := o.tree.Object(o.Parent); list.Kind == ipc.KindList {
		all["setsize"], all["posinset"] = strconv.FormatUint(list.Count, 10), strconv.FormatUint(o.tree.Index(o.ID)+1, 10)
	}
	return all
}
