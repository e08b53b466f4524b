package pixeltest

import (
	"image"
	"testing"

	"github.com/compositord/compositord/internal/pixeldiff"
)

// Tolerance is how many levels of 255 a channel may differ by between painters.
// The CPU painter rounds coverage and colours to 8 bits at each stage, and a GPU
// only when it blends.
const Tolerance = 4

// Equal ends the test unless the pictures are the same in every pixel.
func Equal(t testing.TB, got, want *image.RGBA) {
	t.Helper()
	Close(t, got, want, 0)
}

// Close ends the test if [pixeldiff.Compare] finds a difference.
func Close(t testing.TB, got, want *image.RGBA, tolerance int) {
	t.Helper()
	if err := pixeldiff.Compare(got, want, tolerance); err != nil {
		t.Fatal(err)
	}
}
