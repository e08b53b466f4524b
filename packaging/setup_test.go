package packaging

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
)

// machine is a home folder, a PATH with neither a conda client nor apt-get, and
// a local stand-in for the makers' releases.
type machine struct {
	home, path, releases string
	downloads            atomic.Int32
}

var archivePath = regexp.MustCompile(`^/v[0-9.]+/wgpu-linux-\w+-release\.zip$`)

// newMachine serves archive as the release, or nothing if that is nil.
func newMachine(t *testing.T, archive []byte) *machine {
	m := &machine{home: t.TempDir(), path: t.TempDir()}
	for name := range strings.FieldsSeq("curl unzip uname mktemp rm ls find install grep env") {
		program, err := exec.LookPath(name)
		testenv.Must(t, err)
		testenv.Must(t, os.Symlink(program, filepath.Join(m.path, name)))
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if archive == nil || !archivePath.MatchString(r.URL.Path) {
			http.NotFound(w, r)
			return
		}
		m.downloads.Add(1)
		_, _ = w.Write(archive)
	}))
	t.Cleanup(server.Close)
	m.releases = server.URL
	return m
}

// fake puts a shell script on the PATH.
func (m *machine) fake(t *testing.T, name, script string) {
	testenv.Must(t, os.WriteFile(filepath.Join(m.path, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
}

func (m *machine) setUp(target string) (string, error) {
	cmd := exec.Command("bash", "setup.sh", target)
	cmd.Env = []string{"HOME=" + m.home, "PATH=" + m.path, "WGPU_RELEASES=" + m.releases}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (m *machine) installed(name string) string {
	return filepath.Join(m.home, ".local/lib/compositord", name)
}

// zipOf returns an archive in which each file holds its own base name.
func zipOf(t *testing.T, names ...string) []byte {
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	for _, name := range names {
		w, err := archive.Create(name)
		testenv.Must(t, err)
		_, _ = w.Write([]byte(filepath.Base(name)))
	}
	testenv.Must(t, archive.Close())
	return buf.Bytes()
}

func TestReleaseArchiveIsInstalledOnlyWhenMissing(t *testing.T) {
	m := newMachine(t, zipOf(t, "lib/libwgpu_native.so", "lib/libwgpu_native.a", "include/webgpu/webgpu.h", "include/webgpu/wgpu.h"))
	for _, step := range []struct {
		name      string
		before    func() error
		downloads int32
	}{
		{"fresh machine", func() error { return nil }, 1},
		{"nothing missing", func() error { return nil }, 0},
		{"header deleted", func() error { return os.Remove(m.installed("include/wgpu.h")) }, 1},
		{"older version", func() error { return os.WriteFile(m.installed("version"), []byte("25.0.2.1\n"), 0o644) }, 1},
	} {
		testenv.Must(t, step.before())
		out, err := m.setUp("wgpu")
		if err != nil {
			t.Fatalf("%s: %v\n%s", step.name, err, out)
		}
		if got := m.downloads.Swap(0); got != step.downloads || strings.Contains(out, "installing wgpu-native") != (got > 0) {
			t.Errorf("%s: %d downloads, want %d; it said %q", step.name, got, step.downloads, out)
		}
		for _, name := range []string{"libwgpu_native.so", "include/webgpu.h", "include/wgpu.h"} {
			if got, err := os.ReadFile(m.installed(name)); string(got) != filepath.Base(name) {
				t.Errorf("%s: %s holds %q (%v)", step.name, name, got, err)
			}
		}
	}
}

func TestBadDownloadInstallsNothing(t *testing.T) {
	for want, archive := range map[string][]byte{
		"could not download":   nil,
		"is not a zip archive": []byte("<html>Sign in to this network</html>"),
		"holds no webgpu.h":    zipOf(t, "lib/libwgpu_native.so"),
	} {
		m := newMachine(t, archive)
		if out, err := m.setUp("wgpu"); err == nil || !strings.Contains(out, want) {
			t.Errorf("got %v and %q, want a failure that says %q", err, out, want)
		}
		if _, err := os.Stat(m.installed("")); err == nil {
			t.Errorf("%s: something was installed", want)
		}
	}
}

func TestOnlyMissingPackagesOfTheTargetAreInstalled(t *testing.T) {
	m := newMachine(t, nil)
	m.fake(t, "go", "")
	m.fake(t, "gcc", "")
	m.fake(t, "apt-get", `echo "ran apt-get $*"`)
	m.fake(t, "sudo", `echo "ran sudo"; exec "$@"`)
	const query = `case "$*" in %s) exit 1;; *) echo installed;; esac`

	m.fake(t, "dpkg-query", fmt.Sprintf(query, "*fonts-inter"))
	if out, err := m.setUp("build"); err != nil || out != "" {
		t.Errorf("with nothing missing it gives %v and %q", err, out)
	}

	m.fake(t, "dpkg-query", fmt.Sprintf(query, "*fonts-inter|*libxi-dev"))
	out, err := m.setUp("build")
	testenv.Must(t, err)
	if !strings.Contains(out, "setup: installing libxi-dev") || !strings.HasSuffix(out, "--no-install-recommends libxi-dev\n") {
		t.Errorf("it did not say and install just libxi-dev:\n%s", out)
	}
	if strings.Contains(out, "ran sudo") != (os.Geteuid() != 0) {
		t.Errorf("as user %d:\n%s", os.Geteuid(), out)
	}
}
