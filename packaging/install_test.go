package packaging

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
)

// install runs install.sh on the programs that are built already, and returns the files under dir.
func install(t *testing.T, action, dir string, env ...string) (files []string) {
	testenv.Program(t, "cmd/compositorctl")
	cmd := testenv.Command(t, "./install.sh", action)
	cmd.Env = append(append(cmd.Env, "BIN="+filepath.Dir(testenv.Program(t, "cmd/compositord")), "DESTDIR="+dir, "WAYLAND="), env...)
	testenv.Output(t, cmd)
	testenv.Must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, strings.TrimPrefix(path, dir))
		}
		return err
	}))
	return files
}

func TestInstallGivesAWorkingDaemonAndUninstallKeepsOnlyEdits(t *testing.T) {
	t.Parallel()
	const config = "/etc/compositord/compositord.toml"
	dir := filepath.Join(t.TempDir(), "with space")
	files := install(t, "install", dir, "PREFIX=/opt/c")
	for _, want := range []string{config, "/etc/dbus-1/system.d/org.compositord.Compositor1.conf", "/opt/c/share/man/man1/compositorctl.1"} {
		if !slices.Contains(files, want) {
			t.Errorf("%s is not among %q", want, files)
		}
	}
	if unit, err := os.ReadFile(dir + "/opt/c/lib/systemd/user/compositord.service"); !strings.Contains(string(unit), "ExecStart=/opt/c/bin/compositord\n") {
		t.Errorf("the unit is %q (%v)", unit, err)
	}
	// It finds the library that was installed with it.
	testenv.StartDaemon(t, testenv.DaemonOptions{Program: dir + "/opt/c/bin/compositord", Flags: []string{"--renderer=gpu"}, Env: []string{"HOME=" + t.TempDir()}}).Stop()

	testenv.Must(t, os.WriteFile(dir+config, []byte("mine"), 0o600))
	install(t, "install", dir, "PREFIX=/opt/c")
	left := install(t, "uninstall", dir, "PREFIX=/opt/c")
	if kept, _ := os.ReadFile(dir + config); !slices.Equal(left, []string{config}) || string(kept) != "mine" {
		t.Errorf("%q are left, and the configuration is %q", left, kept)
	}
	if _, err := os.Stat(dir + "/opt/c/share/doc/compositord"); err == nil {
		t.Error("the manual's folder is left")
	}
}

func TestAPrefixAtHomeGetsNothingOutsideIt(t *testing.T) {
	t.Parallel()
	prefix := os.Getenv("HOME") + "/.local/"
	files := install(t, "install", t.TempDir(), "PREFIX=~/.local")
	if !slices.Contains(files, prefix+"share/systemd/user/compositord.socket") || slices.ContainsFunc(files, func(f string) bool { return !strings.HasPrefix(f, prefix) }) {
		t.Errorf("installed %q", files)
	}
}
