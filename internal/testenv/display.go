package testenv

import (
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xfixes"
	"github.com/jezek/xgb/xproto"
)

func init() { xgb.Logger.SetOutput(io.Discard) } // it remarks on having no authority file

// Display is a private X server with one 1400×900 screen.
type Display struct {
	*Process
	// Name is the value for DISPLAY.
	Name string

	conn *xgb.Conn
	root xproto.Window
}

// StartDisplay starts Xvfb, with any further flags.
func StartDisplay(t testing.TB, flags ...string) *Display {
	t.Helper()
	flags = append([]string{"-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"}, flags...)
	return startDisplay(t, Command(t, "Xvfb", flags...))
}

// startDisplay starts an X server that prints its number.
func startDisplay(t testing.TB, server *exec.Cmd) *Display {
	t.Helper()
	process, number := startServer(t, server)
	d := &Display{Process: process, Name: ":" + number}
	var err error
	d.conn, err = xgb.NewConnDisplay(d.Name)
	Must(t, err)
	t.Cleanup(d.conn.Close)
	d.root = xproto.Setup(d.conn).DefaultScreen(d.conn).Root
	return d
}

// Env returns the variable that leads a program to the display.
func (d *Display) Env() string { return "DISPLAY=" + d.Name }

// StartWindowManager starts openbox with its stock settings.
func (d *Display) StartWindowManager() {
	d.t.Helper()
	cmd, home := Command(d.t, "openbox", "--sm-disable", "--startup", "echo ready"), d.t.TempDir()
	cmd.Env = append(cmd.Env, d.Env(), "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home)
	startServer(d.t, cmd)
}

// SetResources sets the display's resource database, as xrdb would.
func (d *Display) SetResources(text string) {
	d.t.Helper()
	Must(d.t, xproto.ChangePropertyChecked(d.conn, xproto.PropModeReplace, d.root,
		xproto.AtomResourceManager, xproto.AtomString, 8, uint32(len(text)), []byte(text)).Check())
}

// Xdotool runs xdotool with the words of a formatted command.
func (d *Display) Xdotool(format string, args ...any) {
	d.t.Helper()
	Output(d.t, d.Command("xdotool", strings.Fields(fmt.Sprintf(format, args...))...))
}

// Command is like the function [Command], with this display.
func (d *Display) Command(program string, args ...string) *exec.Cmd {
	d.t.Helper()
	cmd := Command(d.t, program, args...)
	cmd.Env = append(cmd.Env, d.Env())
	return cmd
}

// SetLayout runs setxkbmap with the words of args, and with no earlier options.
func (d *Display) SetLayout(args string) {
	d.t.Helper()
	Output(d.t, d.Command("setxkbmap", append([]string{"-option", ""}, strings.Fields(args)...)...))
}

// Cursor returns the pixels of the pointer's present shape.
func (d *Display) Cursor() []uint32 {
	d.t.Helper()
	Must(d.t, xfixes.Init(d.conn))
	_, err := xfixes.QueryVersion(d.conn, 2, 0).Reply()
	Must(d.t, err)
	reply, err := xfixes.GetCursorImage(d.conn).Reply()
	Must(d.t, err)
	return reply.CursorImage
}

// Screen returns the root window, whose pixels are those of the whole screen.
func (d *Display) Screen() Window { return Window{d, d.root} }

// Find waits for a window with the title to be on the screen.
func (d *Display) Find(title string) Window {
	d.t.Helper()
	var found Window
	Eventually(d.t, func() error {
		var ok bool
		if found, ok = d.Shown()[title]; !ok {
			return fmt.Errorf("no window %q is on the screen", title)
		}
		return nil
	})
	return found
}

// Shown returns the windows that are on the screen, by title.
func (d *Display) Shown() map[string]Window {
	d.t.Helper()
	shown, name := map[string]Window{}, d.atom("_NET_WM_NAME")
	for queue := []xproto.Window{d.root}; len(queue) > 0; queue = queue[1:] {
		id := queue[0]
		// A window may vanish at any moment, and then these fail.
		if state, err := xproto.GetWindowAttributes(d.conn, id).Reply(); err != nil || state.MapState != xproto.MapStateViewable {
			continue
		}
		if title, err := xproto.GetProperty(d.conn, false, id, name, xproto.AtomAny, 0, 1<<16).Reply(); err == nil && title.ValueLen > 0 {
			shown[string(title.Value)] = Window{d, id}
		}
		if tree, err := xproto.QueryTree(d.conn, id).Reply(); err == nil {
			queue = append(queue, tree.Children...)
		}
	}
	return shown
}

func (d *Display) atom(name string) xproto.Atom {
	d.t.Helper()
	reply, err := xproto.InternAtom(d.conn, false, uint16(len(name)), name).Reply()
	Must(d.t, err)
	return reply.Atom
}
