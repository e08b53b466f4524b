package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
)

func TestTheUsersConfigurationHoldsAndFlagsWin(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	file := filepath.Join(home, "compositord", "compositord.toml")
	testenv.Must(t, os.Mkdir(filepath.Dir(file), 0o700))
	own := testenv.DaemonOptions{Flags: []string{"--config=", "--renderer=cpu"}, Env: []string{"XDG_CONFIG_HOME=" + home}}
	testenv.Must(t, os.WriteFile(file, fmt.Appendf(nil, "renderer = 'gpu'\nscale = 2\ngroup = %d\n[limits]\nwindows = 3\nuser_connections = 1", os.Getegid()), 0o600))
	d := testenv.StartDaemon(t, own)
	c := connect(t, d, "app")
	if w := c.open("panel"); c.stats().Renderer != "cpu" || w.counters().Scale != 2 || c.Limits().Windows != 3 {
		t.Errorf("the daemon has %+v and %+v", c.stats(), c.Limits())
	}
	if info, err := os.Stat(d.Socket); err != nil || info.Mode().Perm() != 0o660 || int(info.Sys().(*syscall.Stat_t).Gid) != os.Getegid() {
		t.Errorf("the socket is %+v (%v)", info, err)
	}
	if second := testenv.Start(t, d.Client("cmd/compositorctl", "stats")); second.Wait() != 1 || !strings.Contains(second.Stderr(), "limits.user_connections") {
		t.Errorf("a second connection gives status %d", second.Wait())
	}

	testenv.Must(t, os.WriteFile(file, []byte("\nscale = 20"), 0o600))
	for says, options := range map[string]testenv.DaemonOptions{file + ":2: scale": own, "no such file": {Flags: []string{"--config", file + "x"}}} {
		for status, supervisor := range map[int]string{1: "", 78: file + ".notify"} {
			cmd, _ := testenv.DaemonCommand(t, options)
			cmd.Env = append(cmd.Env, "NOTIFY_SOCKET="+supervisor)
			if p := testenv.Start(t, cmd); p.Wait() != status || !strings.Contains(p.Stderr(), says) {
				t.Errorf("got status %d, want %d and %q", p.Wait(), status, says)
			}
		}
	}
}
