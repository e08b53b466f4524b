//go:build service

package packaging

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
)

// system is a throwaway Debian system, booted with systemd and no network.
type system struct {
	t    *testing.T
	init string // its PID, as seen from outside
}

func boot(t *testing.T) *system {
	cache, err := os.UserCacheDir()
	testenv.Must(t, err)
	root := filepath.Join(t.TempDir(), "root")
	testenv.Output(t, exec.Command("cp", "-a", "--reflink=auto", filepath.Join(cache, "compositord", "debian"), root))
	cmd := testenv.Command(t, "systemd-nspawn", "--directory", root, "--machine", "compositord-test", "--bind-ro", filepath.Join(testenv.Root(t), "dist")+":/mnt",
		"--private-network", "--register=no", "--keep-unit", "--console=read-only", "--link-journal=no", "--boot")
	cmd.Stdout = io.Discard
	container, s := testenv.Start(t, cmd), &system{t: t}
	testenv.Eventually(t, func() error {
		children, _ := os.ReadFile(fmt.Sprintf("/proc/%[1]d/task/%[1]d/children", container.PID()))
		s.init = strings.TrimSpace(string(children))
		// Until it runs systemd, the child may still be in this machine's namespaces.
		if name, _ := os.ReadFile("/proc/" + s.init + "/comm"); string(name) != "systemd\n" {
			return errors.New("systemd has not started")
		}
		if state, _ := s.try("root", "systemctl is-system-running"); state != "running" && state != "degraded" {
			return fmt.Errorf("the system is %s", state)
		}
		return nil
	})
	t.Cleanup(func() {
		if t.Failed() {
			journal, _ := s.try("root", "journalctl --no-pager --lines 60")
			t.Log(journal)
		}
	})
	return s
}

// in returns the same system for a subtest.
func (s *system) in(t *testing.T) *system { return &system{t, s.init} }

func (s *system) command(user, script string) *exec.Cmd {
	cmd := exec.Command("nsenter", "--target", s.init, "--all", "--root", "--wd", "setpriv", "--reuid", user, "--regid", user, "--init-groups", "sh", "-ec", script)
	cmd.Env = []string{"PATH=/usr/sbin:/usr/bin:/sbin:/bin", "HOME=/home/" + user}
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// try runs a shell script as a user, and returns all that it prints.
func (s *system) try(user, script string) (string, error) {
	out, err := s.command(user, script).CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (s *system) run(user, script string) string {
	s.t.Helper()
	out, err := s.try(user, script)
	if err != nil {
		s.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return out
}

// await waits until a script prints want, among other things.
func (s *system) await(user, script, want string) {
	s.t.Helper()
	testenv.Eventually(s.t, func() error {
		if out, _ := s.try(user, script); !strings.Contains(out, want) {
			return fmt.Errorf("%s gives %q, want %q", script, out, want)
		}
		return nil
	})
}

// refuses checks that a script fails, and says why.
func (s *system) refuses(user, script, why string) {
	s.t.Helper()
	if out, err := s.try(user, script); err == nil || !strings.Contains(out, why) {
		s.t.Errorf("%s as %s gives %q (%v), want a failure with %q", script, user, out, err, why)
	}
}

func (s *system) property(name string) string {
	return s.run("root", "systemctl show --value compositord.service --property "+name)
}

func (s *system) path(name string) string { return "/proc/" + s.init + "/root" + name }

func (s *system) write(name, content string) {
	s.t.Helper()
	testenv.Must(s.t, os.WriteFile(s.path(name), []byte(content), 0o644))
}

// screen returns the pixels that Xvfb keeps in a file, in the XWD format.
func (s *system) screen(name string) (*image.RGBA, error) {
	const headerBytesAt, widthAt, heightAt, colorsAt, colorBytes = 0, 16, 20, 76, 12
	dump, err := os.ReadFile(s.path(name))
	if err != nil || len(dump) < colorsAt+4 {
		return nil, fmt.Errorf("no screen yet: %w", err)
	}
	field := func(at int) int { return int(binary.BigEndian.Uint32(dump[at:])) }
	picture := image.NewRGBA(image.Rect(0, 0, field(widthAt), field(heightAt)))
	pixels := dump[field(headerBytesAt)+colorBytes*field(colorsAt):]
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{pixels[i+2], pixels[i+1], pixels[i], 0xff})
	}
	return picture, nil
}
