package scenefile_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

func TestPhotographsAreUpright(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 4, 2))
	stored.Pix[0] = 0xff
	var plain bytes.Buffer
	testenv.Must(t, jpeg.Encode(&plain, stored, &jpeg.Options{Quality: 100}))
	big := func(orientation string) string {
		return "MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + orientation + "\x00\x00"
	}
	const little = "II*\x00\x08\x00\x00\x00\x02\x00" + "\x00\x01\x03\x00\x01\x00\x00\x00\x04\x00\x00\x00" + "\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00"

	d, wide, tall := startDaemon(t, ipc.Limits{}), image.Pt(4, 2), image.Pt(2, 4)
	for tiff, want := range map[string]struct{ size, white image.Point }{
		big("\x01"): {wide, image.Pt(0, 0)}, big("\x02"): {wide, image.Pt(3, 0)}, big("\x03"): {wide, image.Pt(3, 1)}, big("\x04"): {wide, image.Pt(0, 1)},
		big("\x05"): {tall, image.Pt(0, 0)}, big("\x06"): {tall, image.Pt(1, 0)}, big("\x07"): {tall, image.Pt(1, 3)}, big("\x08"): {tall, image.Pt(0, 3)},
		little: {tall, image.Pt(1, 0)},
		// Damaged ones are ignored.
		big("\x09"): {size: wide}, little[:30]: {size: wide}, "MM\x00*\xff\xff\xff\xff": {size: wide}, "MM": {size: wide},
	} {
		dir, segment := t.TempDir(), []byte{0xff, 0xe1, 0, byte(8 + len(tiff))}
		file := slices.Concat(plain.Bytes()[:2], []byte("\xff\xe0\x00\x02"), segment, []byte("Exif\x00\x00"+tiff), plain.Bytes()[2:])
		testenv.Must(t, os.WriteFile(filepath.Join(dir, "a.jpg"), file, 0o600))
		s, err := d.open(`{"root": {"type": "image", "src": "a.jpg"}}`, scenefile.Options{ImageDir: dir})
		testenv.Must(t, err)
		if frame := s.frame(); frame.Rect.Max != want.size || frame.RGBAAt(want.white.X, want.white.Y).R < 0xf0 {
			t.Errorf("%q shows %v, with %v at %v", tiff, frame.Rect.Max, frame.RGBAAt(want.white.X, want.white.Y), want.white)
		}
	}
}
