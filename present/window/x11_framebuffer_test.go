//go:build cgo && !wayland

package window

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
)

// frame makes random changes to a framebuffer, and is an image of its pixels.
type frame struct {
	present.Framebuffer
	t      testing.TB
	bounds image.Rectangle
	random *rand.Rand
}

func newFrame(t testing.TB, w *testWindow, size image.Point) *frame {
	buffer, err := w.NewFramebuffer(size)
	testenv.Must(t, err)
	t.Cleanup(buffer.Close)
	f := &frame{buffer, t, image.Rectangle{Max: size}, rand.New(rand.NewPCG(1, 2))}
	f.scribble(f.bounds)
	testenv.Must(t, f.Show(nil, []image.Rectangle{f.bounds}))
	return f
}

func (f *frame) Bounds() image.Rectangle { return f.bounds }
func (f *frame) ColorModel() color.Model { return color.RGBAModel }

func (f *frame) At(x, y int) color.Color {
	p := f.Pixels().Row(y)[x]
	return color.RGBA{uint8(p >> 16), uint8(p >> 8), uint8(p), 0xff}
}

func (f *frame) scribble(r image.Rectangle) {
	pixels := f.Pixels()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			pixels.Row(y)[x] = f.random.Uint32() | 0xff<<24
		}
	}
}

func (f *frame) rect(most int) image.Rectangle {
	at := image.Pt(f.random.IntN(f.bounds.Dx()), f.random.IntN(f.bounds.Dy()))
	return image.Rect(0, 0, 1+f.random.IntN(most), 1+f.random.IntN(most)).Add(at).Intersect(f.bounds)
}

// step shows up to two moves, and then a small change and perhaps a large one.
func (f *frame) step() {
	var moves []display.Move
	for range f.random.IntN(3) {
		by := image.Pt(f.random.IntN(81)-40, f.random.IntN(81)-40)
		move := display.Move{To: f.rect(300), By: by}
		if f.random.IntN(3) == 0 { // enough to turn the ring
			move.To, move.By.X = f.bounds.Inset(f.random.IntN(10)), 0
		}
		if move = move.Within(f.bounds); !move.To.Empty() {
			f.Pixels().Move(move)
			moves = append(moves, move)
		}
	}
	changed := []image.Rectangle{f.rect(40), f.rect(200)}[:1+f.random.IntN(2)]
	for _, r := range changed {
		f.scribble(r)
	}
	testenv.Must(f.t, f.Show(moves, changed))
}

// overTCP returns a name by which the display is reached through loopback TCP,
// as ssh forwards one.
func overTCP(t *testing.T, x *testenv.Display) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	relay := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		to.Close()
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("unix", "/tmp/.X11-unix/X"+x.Name[1:])
			if err != nil {
				t.Error(err)
				return
			}
			go relay(client, server)
			go relay(server, client)
		}
	}()
	return fmt.Sprintf("127.0.0.1:%d", listener.Addr().(*net.TCPAddr).Port-6000)
}

func TestServerShowsTheFramebuffer(t *testing.T) {
	for _, c := range []struct {
		name        string
		flags       []string
		tcp, shared bool
	}{
		{name: "shared memory", shared: true},
		{name: "no extension", flags: []string{"-extension", "MIT-SHM"}},
		{name: "remote", tcp: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			x := testenv.StartDisplay(t, c.flags...)
			name, size := x.Name, image.Pt(333, 251)
			if c.tcp {
				name = overTCP(t, x)
			}
			w := open(t, x, run(t, name, Options{}), "frame", size)
			f := newFrame(t, w, size)
			if shared := f.Framebuffer.(*framebuffer).segment != 0; shared != c.shared {
				t.Errorf("memory is shared: %v", shared)
			}
			for range 10 {
				for range 5 {
					f.step()
				}
				testenv.Eventually(t, func() error { return w.x.Shows(f) })
			}
		})
	}
}

func TestMovesOutOfACoveredPartAreRepaired(t *testing.T) {
	x := testenv.StartDisplay(t)
	size, hidden := image.Pt(333, 251), image.Rect(100, 80, 220, 170)
	w := open(t, x, run(t, x.Name, Options{}), "frame", size)
	f := newFrame(t, w, size)
	for range 20 {
		uncover := w.x.Cover(hidden)
		for range 3 {
			f.step()
		}
		uncover()
		w.expect(input.Expose{})
		testenv.Must(t, f.Show(nil, []image.Rectangle{hidden}))
		testenv.Eventually(t, func() error { return w.x.Shows(f) })
	}
}

func TestOnlyDamageIsSent(t *testing.T) {
	x := testenv.StartDisplay(t)
	size := image.Pt(300, 200)
	w := open(t, x, run(t, x.Name, Options{}), "frame", size)
	f := newFrame(t, w, size)
	testenv.Eventually(t, func() error { return w.x.Shows(f) })
	want, err := w.x.Pixels()
	testenv.Must(t, err)

	// The server must move the pixels that it has, and take only these from memory.
	changed := []image.Rectangle{image.Rect(0, 0, 10, 10), image.Rect(100, 100, 300, 200)}
	move := display.Move{To: image.Rect(20, 20, 80, 80), By: image.Pt(0, -7)}
	f.scribble(f.bounds)
	draw.Draw(want, move.To, want, move.To.Min.Sub(move.By), draw.Src)
	testenv.Must(t, f.Show([]display.Move{move}, nil))
	for _, r := range changed {
		draw.Draw(want, r, f, r.Min, draw.Src)
		testenv.Must(t, f.Show(nil, []image.Rectangle{r}))
	}
	testenv.Eventually(t, func() error { return w.x.Shows(want) })
}

func TestClosedFramebuffersLeaveNoMemory(t *testing.T) {
	x := testenv.StartDisplay(t)
	w := open(t, x, run(t, x.Name, Options{}), "frame", image.Pt(50, 50))
	mapped := func(want int) {
		t.Helper()
		testenv.Eventually(t, func() error {
			for _, pid := range []int{os.Getpid(), x.PID()} {
				maps, err := os.ReadFile(fmt.Sprintf("/proc/%d/maps", pid))
				if got := strings.Count(string(maps), "compositord-frame"); got != want || err != nil {
					return fmt.Errorf("process %d maps %d frames, want %d (%v)", pid, got, want, err) //nolint:errorlint // err may be nil
				}
			}
			return nil
		})
	}
	buffer, err := w.NewFramebuffer(image.Pt(50, 50))
	testenv.Must(t, err)
	mapped(1)
	buffer.Close()
	mapped(0)
}

func TestShallowDisplayIsRefused(t *testing.T) {
	x := testenv.StartDisplay(t, "-screen", "0", "200x200x16")
	w := open(t, x, run(t, x.Name, Options{}), "frame", image.Pt(50, 50))
	if _, err := w.NewFramebuffer(image.Pt(50, 50)); err == nil || !strings.Contains(err.Error(), "depth of 24") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkShow(b *testing.B) {
	x := testenv.StartDisplay(b)
	size := image.Pt(1280, 800)
	f := newFrame(b, open(b, x, run(b, x.Name, Options{}), "frame", size), size)
	for _, c := range []struct {
		name    string
		moves   []display.Move
		changed []image.Rectangle
	}{
		{"cell", nil, []image.Rectangle{image.Rect(300, 300, 360, 316)}},
		{"scroll", []display.Move{{To: image.Rect(0, 0, 1280, 793), By: image.Pt(0, -7)}}, []image.Rectangle{image.Rect(0, 793, 1280, 800)}},
		{"whole", nil, []image.Rectangle{f.bounds}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				f.Pixels()
				if err := f.Show(c.moves, c.changed); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
