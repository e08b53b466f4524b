package onscreen

import (
	"slices"

	"github.com/compositord/compositord/internal/testenv"
)

// program is one way to show the watchlist.
type program struct {
	name, title string
	renderer    string // cpu or gpu; programs are compared with those of the same kind
	peer        string // an executable of bench/peers, or nothing for ours
	env         []string
	daemon      testenv.DaemonOptions
}

// The peers without GL are kept from loading it, and GTK from starting its
// accessibility bridge, since there is no bus.
var programs = []program{
	{name: "qt", title: "Qt Quick, software", renderer: "cpu", peer: "qt",
		env: []string{"QT_QPA_PLATFORM=xcb", "QT_QUICK_BACKEND=software", "QT_XCB_GL_INTEGRATION=none"}},
	{name: "gtk", title: "GTK 4, cairo", renderer: "cpu", peer: "gtk",
		env: []string{"GDK_BACKEND=x11", "GTK_A11Y=none", "GSK_RENDERER=cairo", "GDK_DEBUG=gl-disable"}},
	{name: "cpu", title: "compositord, CPU painter", renderer: "cpu"},
	{name: "qt-gl", title: "Qt Quick, OpenGL", renderer: "gpu", peer: "qt",
		env: []string{"QT_QPA_PLATFORM=xcb", "QSG_RHI_BACKEND=opengl"}},
	{name: "gtk-gl", title: "GTK 4, OpenGL", renderer: "gpu", peer: "gtk",
		env: []string{"GDK_BACKEND=x11", "GTK_A11Y=none", "GSK_RENDERER=gl"}},
	{name: "gpu", title: "compositord, WebGPU painter", renderer: "gpu"},
}

func findProgram(name string) program {
	return programs[slices.IndexFunc(programs, func(p program) bool { return p.name == name })]
}

// The workloads are the programs' arguments, and three measurements of idle.
const (
	idle, tickOne, tickAll, scroll, spinner = "idle", "tick-one", "tick-all", "scroll", "spinner"
	resize, startUp, memory                 = "resize", "start", "memory"
)

var workloads = []string{idle, tickOne, tickAll, scroll, spinner, resize, startUp, memory}

// targets holds the most that each painter should cost, as a share of its best peer.
var targets = map[string]map[string]float64{
	"cpu": {tickOne: 0.9, tickAll: 0.4, scroll: 0.4, spinner: 0.75, startUp: 0.33, memory: 0.9},
	"gpu": {tickOne: 0.6, tickAll: 0.7, scroll: 0.9, spinner: 0.55, startUp: 0.33, memory: 0.5},
}
