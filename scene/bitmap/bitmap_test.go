package bitmap_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene/bitmap"
)

func ExampleImage_Level() {
	photo := bitmap.New(image.Pt(1600, 1200))
	defer photo.Release()
	large, _ := photo.Level(image.Pt(1500, 1200))
	small, _ := photo.Level(image.Pt(400, 100))
	fmt.Println(large.Size, small.Size)
	// Output: (1600,1200) (400,106)
}

// grey returns an opaque image of the given brightness, from 0 to 1.
func grey(size image.Point, brightness func(x, y int) float64) *bitmap.Image {
	var pix []byte
	for i := range size.X * size.Y {
		v := byte(math.Round(255 * brightness(i%size.X, i/size.X)))
		pix = append(pix, v, v, v, 255)
	}
	m := bitmap.New(size)
	m.Write(image.Rectangle{Max: size}, pix)
	return m
}

// shown returns the red of a pixel when m is drawn at size, as painters sample it.
func shown(m *bitmap.Image, size image.Point, x, y int) float64 {
	t := levelOf(m, size)
	u, fu := math.Modf(max((float64(x)+0.5)*float64(t.Size.X)/float64(size.X)-0.5, 0))
	v, fv := math.Modf(max((float64(y)+0.5)*float64(t.Size.Y)/float64(size.Y)-0.5, 0))
	at := func(dx, dy int) float64 {
		return float64(t.Pix[t.Offset(image.Pt(min(int(u)+dx, t.Size.X-1), min(int(v)+dy, t.Size.Y-1)))])
	}
	return (at(0, 0)*(1-fu)+at(1, 0)*fu)*(1-fv) + (at(0, 1)*(1-fu)+at(1, 1)*fu)*fv
}

// contrast returns the amplitude, from 0 to 1, that is left of a wave of so many
// cycles a pixel when a row of 1,001 pixels is drawn in width.
func contrast(frequency float64, width int) float64 {
	m := grey(image.Pt(1001, 1), func(x, _ int) float64 { return 0.5 + 0.5*math.Cos(2*math.Pi*frequency*float64(x)) })
	power := 0.0
	for x := 4; x < width-4; x++ {
		power += math.Pow(shown(m, image.Pt(width, 1), x, 0)/127.5-1, 2)
	}
	return math.Sqrt(2 * power / float64(width-8))
}

func TestShrinkingKeepsDetailThatFitsAndRemovesTheRest(t *testing.T) {
	for width := 60; width <= 820; width += 19 {
		scale := float64(width) / 1001
		if left := contrast(0.5, width); left > 0.06 {
			t.Errorf("at width %d, stripes of one pixel keep a contrast of %.2f", width, left)
		}
		// These are the rings of a zone plate, one frequency at a time.
		for frequency := 0.8 * scale; frequency < 0.5; frequency *= 1.3 {
			if left := contrast(frequency, width); left > 0.12 {
				t.Errorf("at width %d, a wave of %.2f aliases with a contrast of %.2f", width, frequency, left)
			}
		}
		if left := contrast(scale/4, width); left < 0.78 {
			t.Errorf("at width %d, a wave of four device pixels keeps only %.2f", width, left)
		}
	}
}

func TestAxesShrinkApart(t *testing.T) {
	m := grey(image.Pt(301, 40), func(x, y int) float64 { return float64(x%2+y%2) / 2 })
	for y := range 40 {
		if got, want := shown(m, image.Pt(37, 40), 18, y), 64+127.5*float64(y%2); math.Abs(got-want) > 1.5 {
			t.Fatalf("row %d shows %v, want %v", y, got, want)
		}
	}
}

func TestLevelsSpanTheWholeImage(t *testing.T) {
	for _, size := range []image.Point{{255, 3}, {8191, 1}, {97, 131}} {
		m := grey(size, func(x, _ int) float64 { return (float64(x) + 0.5) / float64(size.X) })
		for _, width := range []int{1, 11, 30, 70} {
			for x := min(2, width/2); x < max(width-2, 1); x++ {
				if got, want := shown(m, image.Pt(width, 1), x, 0), 255*(float64(x)+0.5)/float64(width); math.Abs(got-want) > 1.5 {
					t.Errorf("a ramp of %v at width %d shows %.1f at %d, want %.1f", size, width, got, x, want)
				}
			}
		}
	}
}

func TestLevelsDoNotDependOnTheOrderOfWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	within := func(size image.Point) image.Point { return image.Pt(random.IntN(size.X+1), random.IntN(size.Y+1)) }
	for round := range 60 {
		size := within([]image.Point{{70, 70}, {600, 40}, {40, 600}, {200, 200}}[round%4]).Add(image.Pt(1, 1))
		m := bitmap.New(size)
		var shownAt []image.Point
		for range 8 {
			shownAt = append(shownAt, within(size.Div(1+random.IntN(8))))
			levelOf(m, shownAt[len(shownAt)-1])
			region := image.Rectangle{Min: within(size), Max: within(size)}.Canon()
			pix := make([]byte, 4*display.Area(region))
			for i := range pix {
				pix[i] = byte(random.IntN(3) * 255 / 2)
			}
			m.Write(region, pix)
		}
		cold := bitmap.New(size)
		cold.Write(image.Rectangle{Max: size}, levelOf(m, size).Pix)
		for _, at := range append(shownAt, size) {
			pix := levelOf(m, at).Pix
			if !bytes.Equal(pix, levelOf(cold, at).Pix) {
				t.Fatalf("%v shown at %v differs from a fresh image", size, at)
			}
			for ; len(pix) > 0; pix = pix[4:] {
				if max(pix[0], pix[1], pix[2]) > pix[3] {
					t.Fatalf("%v shown at %v has the texel %v", size, at, pix[:4])
				}
			}
		}
	}
}

func TestWriteClampsACopyAndTouchesLittleOfALevel(t *testing.T) {
	m := bitmap.New(image.Pt(400, 400))
	written := func() (area int) {
		levelOf(m, image.Pt(200, 200)).Sync(func(_ display.Mirror, rects []image.Rectangle) display.Mirror {
			for _, r := range rects {
				area += display.Area(r)
			}
			return nil
		})
		return area
	}
	written()
	unused := levelOf(m, image.Pt(50, 50))
	pixel := []byte{200, 10, 101, 100}
	m.Write(image.Rect(50, 0, 51, 1), pixel)
	if got := levelOf(m, m.Size()).Pix[200:204]; !bytes.Equal(got, []byte{100, 10, 100, 100}) || pixel[0] != 200 {
		t.Errorf("writing %v stored %v", pixel, got)
	}
	if area := written(); area == 0 || area > 36 {
		t.Errorf("one pixel changed %d texels", area)
	}
	if slices.Max(unused.Pix) > 0 {
		t.Error("a level that nobody asked for again was computed")
	}
}

func TestAPixelReachesNoFurtherThanPromised(t *testing.T) {
	for width := 10; width < 1000; width += 7 {
		m := grey(image.Pt(1000, 1), func(int, int) float64 { return 0.5 })
		m.Write(image.Rect(500, 0, 600, 1), make([]byte, 400))
		level := levelOf(m, image.Pt(width, 1))
		scale := float64(level.Size.X) / 1000
		for x := range level.Size.X {
			if centre := float64(x) + 0.5; (centre < 500*scale-bitmap.Reach || centre > 600*scale+bitmap.Reach) && level.Pix[4*x] != 128 {
				t.Errorf("at width %d, texel %d is %d", width, x, level.Pix[4*x])
			}
		}
	}
}

func TestBothAxesAreFilteredAlike(t *testing.T) {
	noise := func(x, y int) float64 { return rand.New(rand.NewPCG(uint64(x), uint64(y))).Float64() }
	m, turned := grey(image.Pt(333, 150), noise), grey(image.Pt(150, 333), func(x, y int) float64 { return noise(y, x) })
	for _, size := range []image.Point{{170, 70}, {100, 20}, {25, 150}, {3, 2}} {
		a, b := levelOf(m, size), levelOf(turned, image.Pt(size.Y, size.X))
		for i := range a.Size.X * a.Size.Y {
			x, y := i%a.Size.X, i/a.Size.X
			if d := int(a.Pix[a.Offset(image.Pt(x, y))]) - int(b.Pix[b.Offset(image.Pt(y, x))]); d*d > 1 {
				t.Fatalf("at %v, texel %d,%d differs by %d from that of the turned image", size, x, y, d)
			}
		}
	}
}

func TestChannelsStayApart(t *testing.T) {
	size, colour := image.Pt(300, 300), []byte{3, 90, 201, 230}
	m := bitmap.New(size)
	m.Write(image.Rectangle{Max: size}, bytes.Repeat(colour, size.X*size.Y))
	for _, shrink := range []int{2, 3, 9, 300} {
		if pix := levelOf(m, size.Div(shrink)).Pix; !bytes.Equal(pix, bytes.Repeat(colour, len(pix)/4)) {
			t.Errorf("shrunk %d times, %v became %v", shrink, colour, pix[:4])
		}
	}
}

// BenchmarkFirstLevel times a thumbnail and a photograph, from their pixels to the level that shows them.
func BenchmarkFirstLevel(b *testing.B) {
	for _, sizes := range [][2]image.Point{{{256, 256}, {60, 60}}, {{6000, 4000}, {1200, 800}}, {{6000, 4000}, {300, 200}}} {
		b.Run(fmt.Sprint(sizes[0], "to", sizes[1]), func(b *testing.B) {
			m := bitmap.New(sizes[0])
			m.Write(image.Rectangle{Max: sizes[0]}, bytes.Repeat([]byte{10, 20, 30, 255}, sizes[0].X*sizes[0].Y))
			for b.Loop() {
				levelOf(m, sizes[1])
				m.Prune(slices.Values([]*display.Texture{}))
			}
		})
	}
}

func BenchmarkWrite(b *testing.B) {
	size := image.Pt(1920, 1080)
	pix := bytes.Repeat([]byte{10, 20, 30, 255}, size.X*size.Y)
	for _, shrink := range []int{1, 2, 10} {
		for _, region := range []image.Rectangle{{Max: size}, image.Rect(500, 500, 532, 532)} {
			b.Run(fmt.Sprintf("%dx%d/shrunk-%d", region.Dx(), region.Dy(), shrink), func(b *testing.B) {
				m := bitmap.New(size)
				levelOf(m, size.Div(shrink))
				for b.Loop() {
					m.Write(region, pix)
					levelOf(m, size.Div(shrink))
				}
			})
		}
	}
}

// levelOf is Level for an image with no meter, which cannot fail.
func levelOf(m *bitmap.Image, size image.Point) *display.Texture {
	texture, _ := m.Level(size)
	return texture
}
