package e2e

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
)

func readPNG(t *testing.T, name string) image.Image {
	t.Helper()
	file, err := os.Open(name)
	testenv.Must(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	testenv.Must(t, err)
	return picture
}

// makeRun returns the command make run, and checks in the end that it cleaned up.
func makeRun(t *testing.T, variables ...string) *exec.Cmd {
	var bin string // where they are built already
	for _, program := range []string{"cmd/compositord", "cmd/compositorctl", "examples/market"} {
		bin = filepath.Dir(testenv.Program(t, program))
	}
	scratch := testenv.SocketDir(t)
	cmd := testenv.Command(t, "make", append([]string{"-C", testenv.Root(t), "run", "BUS=none", "BIN=" + bin}, variables...)...)
	cmd.Env = append(cmd.Env, "TMPDIR="+scratch, "MAKEFLAGS=")
	t.Cleanup(func() {
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
		if sockets, _ := os.ReadFile("/proc/net/unix"); strings.Contains(string(sockets), scratch) {
			t.Error("the daemon is still running")
		}
	})
	return cmd
}

// hasText reports whether picture has the many shades of antialiased glyphs.
func hasText(picture image.Image) bool {
	shades := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if shades[picture.At(x, y)] = true; len(shades) > 200 {
				return true
			}
		}
	}
	return false
}

func TestMakeRunWithoutADisplaySavesAPicture(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	printed := testenv.Output(t, makeRun(t, "OUT="+out))
	if !strings.Contains(printed, "gpu") || !strings.Contains(printed, "Market") {
		t.Errorf("it printed no statistics of the market terminal on WebGPU:\n%s", printed)
	}
	if !hasText(readPNG(t, filepath.Join(out, "market.png"))) {
		t.Error("the picture shows no text")
	}
}

func TestMakeRunShowsTheDemoUntilItIsClosed(t *testing.T) {
	t.Parallel()
	x := testenv.StartDisplay(t)
	run := testenv.Start(t, makeRun(t, x.Env()))
	shown := x.Find("Market")
	var first *image.RGBA
	await(t, "text on the screen", true, func() bool {
		first, _ = shown.Pixels()
		return first != nil && hasText(first)
	})
	await(t, "a change of price", true, func() bool { return shown.Shows(first) != nil })
	shown.RequestClose()
	if status := run.Wait(); status != 0 {
		t.Errorf("the status is %d", status)
	}
}
