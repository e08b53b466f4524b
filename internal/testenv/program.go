package testenv

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// Root returns the module's folder.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := root()
	Must(t, err)
	return dir
}

var root = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	dir := filepath.Dir(strings.TrimSpace(string(out)))
	// go test replays a result unless a file that the test looked at has changed,
	// and it cannot see what a child process reads. So look at every source.
	return dir, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "bin", "dist", "out", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		return err
	})
})

var builds sync.Map // of func() error, by program

// Program returns the executable of a main package such as "cmd/compositord",
// built with any further flags and environment variables. It is built once in a
// test binary, and kept under out/ so that the next one need not link it again.
func Program(t testing.TB, pkg string, settings ...string) string {
	t.Helper()
	dir := Root(t)
	program := filepath.Join(dir, "out", "test", filepath.Join(settings...), path.Base(pkg))
	once, _ := builds.LoadOrStore(program, sync.OnceValue(func() error { return build(dir, pkg, program, settings) }))
	Must(t, once.(func() error)())
	return program
}

func build(dir, pkg, program string, settings []string) error {
	if err := os.MkdirAll(filepath.Dir(program), 0o755); err != nil {
		return err
	}
	// Packages are tested side by side, and may want the same program.
	lock, err := os.Create(program + ".lock")
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	cmd := exec.Command("go", "build", "-o", program)
	cmd.Dir, cmd.Env = dir, os.Environ()
	for _, setting := range settings {
		if strings.HasPrefix(setting, "-") {
			cmd.Args = append(cmd.Args, setting)
		} else {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	cmd.Args = append(cmd.Args, "./"+pkg)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return nil
}
