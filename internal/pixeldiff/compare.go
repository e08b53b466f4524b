package pixeldiff

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
)

// Compare returns an error if any channel of any pixel differs by more than
// tolerance levels of 255. It then writes both pictures and their difference to
// a new temporary directory, and names the files.
func Compare(got, want *image.RGBA, tolerance int) error {
	size := got.Rect.Size()
	if size != want.Rect.Size() {
		return fmt.Errorf("the picture is %v, want %v", size, want.Rect.Size())
	}
	var (
		difference   *image.RGBA
		wrong        image.Rectangle
		count, worst int
		worstAt      image.Point
	)
	for y := range size.Y {
		a, b := got.Pix[y*got.Stride:][:4*size.X], want.Pix[y*want.Stride:][:4*size.X]
		if bytes.Equal(a, b) {
			continue
		}
		for x := range size.X {
			by := distance(a[4*x:4*x+4], b[4*x:4*x+4])
			if by <= tolerance {
				continue
			}
			if difference == nil {
				difference = image.NewRGBA(image.Rectangle{Max: size})
			}
			difference.SetRGBA(x, y, color.RGBA{R: 0xff, G: uint8(0xff-by) / 2, A: 0xff})
			count, wrong = count+1, wrong.Union(image.Rect(x, y, x+1, y+1))
			if by > worst {
				worst, worstAt = by, image.Pt(x, y)
			}
		}
	}
	if count == 0 {
		return nil
	}
	g, w := worstAt.Add(got.Rect.Min), worstAt.Add(want.Rect.Min)
	return fmt.Errorf("%d pixels within %v differ by more than %d; the worst, by %d at %v, is %v, want %v\n%s",
		count, wrong, tolerance, worst, worstAt, got.RGBAAt(g.X, g.Y), want.RGBAAt(w.X, w.Y), save(got, want, difference))
}

func distance(a, b []byte) int {
	most := 0
	for i := range a {
		most = max(most, int(max(a[i], b[i])-min(a[i], b[i])))
	}
	return most
}

// save writes the pictures, and says where or why not.
func save(actual, expected, difference *image.RGBA) string {
	dir, err := os.MkdirTemp("", "pixeldiff-")
	if err != nil {
		return err.Error()
	}
	report := []string{"see"}
	for i, picture := range []*image.RGBA{actual, expected, difference} {
		path := filepath.Join(dir, [...]string{"actual.png", "expected.png", "difference.png"}[i])
		if err := WritePNG(path, picture); err != nil {
			return err.Error()
		}
		report = append(report, path)
	}
	return strings.Join(report, " ")
}

// WritePNG writes a picture to a file, and makes its directory if need be.
func WritePNG(path string, picture *image.RGBA) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o600)
}
