package scripts

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/bus"
)

// desk is a daemon on a display and a bus, with one window.
type desk struct {
	*testenv.Daemon
	t       *testing.T
	display *testenv.Display
	bus     *testenv.Bus
	window  testenv.Window
}

func startDesk(t *testing.T) *desk {
	t.Parallel()
	d := &desk{t: t, display: testenv.StartDisplay(t), bus: testenv.StartBus(t)}
	d.display.StartWindowManager()
	d.Daemon = testenv.StartDaemon(t, testenv.DaemonOptions{Display: d.display, Bus: d.bus, Flags: []string{"--renderer=cpu"}})
	return d
}

// find returns the node with an id, placed from the window's corner.
func (d *desk) find(id string) (found ipc.TreeNode) {
	var reply struct{ Data [1]string }
	var root ipc.TreeNode
	testenv.Must(d.t, json.Unmarshal([]byte(d.bus.Busctl("--json=short", "call", bus.Name, bus.Path, bus.DebugInterface, "GetTree", "u", "1")), &reply))
	testenv.Must(d.t, json.Unmarshal([]byte(reply.Data[0]), &root))
	var visit func(n ipc.TreeNode, x, y float64)
	visit = func(n ipc.TreeNode, x, y float64) {
		if n.X, n.Y = n.X+x, n.Y+y; n.ID == id {
			found = n
		}
		for _, child := range n.Children {
			visit(child, n.X, n.Y)
		}
	}
	visit(root, 0, 0)
	return found
}

func (d *desk) await(id string, good func(ipc.TreeNode) bool) {
	d.t.Helper()
	testenv.Eventually(d.t, func() error {
		if n := d.find(id); !good(n) {
			return fmt.Errorf("%s is %+v", id, n)
		}
		return nil
	})
}

func says(text string) func(ipc.TreeNode) bool {
	return func(n ipc.TreeNode) bool { return n.Text == text }
}

func (d *desk) click(id string) {
	n := d.find(id)
	d.display.Xdotool("mousemove --window %s %.0f %.0f click 1", d.window, n.X+n.Width/2, n.Y+n.Height/2)
}

// photograph saves the window in the folder that SCREENSHOTS names, if any.
func (d *desk) photograph(name string) {
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		testenv.Output(d.t, d.Client("cmd/compositorctl", "screenshot", "1", "-o", filepath.Join(dir, name)))
	}
}

func (d *desk) close(script *testenv.Process) {
	d.window.RequestClose()
	if status := script.Wait(); status != 0 || script.Stderr() != "" {
		d.t.Errorf("the script exited %d: %s", status, script.Stderr())
	}
}

func TestTheShellPanel(t *testing.T) {
	d := startDesk(t)
	cmd := testenv.Command(t, "./panel.sh", "0.05")
	cmd.Env = append(cmd.Env, ipc.SocketEnv+"="+d.Socket, "PATH="+filepath.Dir(testenv.Program(t, "cmd/compositorctl"))+":"+os.Getenv("PATH"))
	script := testenv.Start(t, cmd)
	d.window = d.display.Find("System status")
	host, err := os.Hostname()
	testenv.Must(t, err)
	d.await("host", says(strings.ReplaceAll(host, "_", "")))
	d.await("memory", func(n ipc.TreeNode) bool { return n.Children[1].Range.Value > 0 })
	plotted := func(n ipc.TreeNode) bool { return strings.HasPrefix(n.Description, "from ") }
	d.await("history", plotted)
	d.photograph("panel.png")

	d.click("live")
	d.click("clear")
	d.await("history", func(n ipc.TreeNode) bool { return n.Description == "no values" })
	d.click("live")
	d.await("history", plotted)
	d.close(script)
}

func TestThePythonClient(t *testing.T) {
	d := startDesk(t)
	var printed strings.Builder
	cmd := testenv.Command(t, "./tasks.py", "Rotate the keys", `Renew "db1" <tls>`)
	cmd.Env, cmd.Stdout = append(cmd.Env, d.bus.AsSession()), &printed
	script := testenv.Start(t, cmd)
	d.window = d.display.Find("Tasks")
	d.await("count", says("0 of 2 done"))

	d.click("new")
	d.display.Xdotool("type Deploy")
	d.display.Xdotool("key Return")
	d.await("count", says("0 of 3 done"))
	d.await("new", func(n ipc.TreeNode) bool { return *n.Value == "" })
	d.click("task1")
	d.await("count", says("1 of 3 done"))
	d.photograph("tasks.png")
	d.click("clear")
	d.await("count", says("0 of 2 done"))
	if d.close(script); printed.String() != "Renew \"db1\" <tls>\nDeploy\n" {
		t.Errorf("it printed %q", printed.String())
	}
}
