package uitest

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"

	"github.com/compositord/compositord/internal/pixeldiff"
	"github.com/compositord/compositord/ipc"
)

const (
	// updateVariable makes Golden write its file, when it is set and not empty.
	updateVariable = "UITEST_UPDATE"
	// goldenTolerance allows for processors that fuse multiplying and adding, and so round otherwise.
	goldenTolerance = 1
)

// Screenshot returns the device pixels of the window, or of the part where the node is seen.
func (s scope) Screenshot() *image.RGBA {
	h := s.h
	h.t.Helper()
	seen := s.top().Place.Seen
	picture, err := h.engine.Screenshot(user, h.window().ID)
	if h.must(err); s.birth == 0 {
		return picture
	}
	if seen == (ipc.Rect{}) {
		h.t.Fatalf("%s is not on screen:\n%s", s.found, h.Tree())
	}
	return cropped(picture, image.Rectangle{Min: h.pixels(seen.X, seen.Y), Max: h.pixels(seen.X+seen.Width, seen.Y+seen.Height)})
}

func cropped(picture image.Image, part image.Rectangle) *image.RGBA {
	copied := image.NewRGBA(image.Rectangle{Max: part.Size()})
	draw.Draw(copied, copied.Rect, picture, part.Min, draw.Src)
	return copied
}

// SaveScreenshot writes a screenshot to a PNG file.
func (s scope) SaveScreenshot(path string) {
	s.h.t.Helper()
	s.h.must(pixeldiff.WritePNG(path, s.Screenshot()))
}

// Golden compares a screenshot with the file testdata/NAME.png. If they differ it
// fails the test, and writes both and their difference to a temporary directory.
// With UITEST_UPDATE=1 in the environment, it writes the file instead.
func (s scope) Golden(name string) {
	t := s.h.t
	t.Helper()
	path := filepath.Join("testdata", name+".png")
	if os.Getenv(updateVariable) != "" {
		s.SaveScreenshot(path)
		return
	}
	var want image.Image
	encoded, err := os.ReadFile(path)
	if err == nil {
		want, err = png.Decode(bytes.NewReader(encoded))
	}
	if err == nil {
		err = pixeldiff.Compare(s.Screenshot(), cropped(want, want.Bounds()), goldenTolerance)
	}
	if err != nil {
		t.Errorf("golden image %s: %v\nTo accept what is shown now, run the test with %s=1.", path, err, updateVariable)
	}
}
