package pixeltest_test

import (
	"image"
	"syscall"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/present/display"
)

// benchmark paints frames offscreen on each painter. start returns a stage, and
// what changes it before each frame. Planning is included.
func benchmark(b *testing.B, start func(b *testing.B) (*stage, func(frame int))) {
	for _, choice := range pixeltest.Choices {
		b.Run(choice.String(), func(b *testing.B) {
			s, change := start(b)
			canvas := s.canvas(pixeltest.Painter(b, choice))
			s.paint(canvas, s.bounds())
			change(0)
			work := s.paint(canvas)
			snapshot(b, canvas) // waits for pipelines to be compiled
			b.ReportAllocs()
			began := processTime(b)
			for frame := 1; b.Loop(); frame++ {
				change(frame)
				work = s.paint(canvas)
			}
			b.ReportMetric(float64(processTime(b)-began)/float64(b.N), "cpu-ns/op")
			b.ReportMetric(float64(work.DrawCalls), "draws")
			b.ReportMetric(float64(work.BytesUploaded), "B-uploaded")
		})
	}
}

// processTime includes the threads of a software adapter.
func processTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func whole(s *stage) (*stage, func(int)) { return s, func(int) { s.list.Damage.Add(s.bounds()) } }

func BenchmarkWatchlistFrame(b *testing.B) {
	benchmark(b, func(b *testing.B) (*stage, func(int)) { return whole(newWatchlist(b).stage) })
}

func BenchmarkOneCell(b *testing.B) {
	benchmark(b, func(b *testing.B) (*stage, func(int)) {
		w := newWatchlist(b)
		return w.stage, func(frame int) { w.tick(frame%40, frame) }
	})
}

func BenchmarkEveryPrice(b *testing.B) {
	benchmark(b, func(b *testing.B) (*stage, func(int)) {
		w := newWatchlist(b)
		return w.stage, func(frame int) {
			for row := range w.prices {
				w.tick(row, frame)
			}
		}
	})
}

func BenchmarkScroll(b *testing.B) {
	benchmark(b, func(b *testing.B) (*stage, func(int)) {
		s := newWatchlist(b).stage
		return s, func(int) {
			s.list.Moves = append(s.list.Moves, display.Move{To: image.Rect(0, 0, 1280, 793), By: image.Pt(0, -7)})
			s.list.Damage.Add(image.Rect(0, 793, 1280, 800))
		}
	})
}

func BenchmarkShadowsImagesAndPaths(b *testing.B) {
	benchmark(b, func(b *testing.B) (*stage, func(int)) { return whole(newDashboard(b)) })
}

func BenchmarkHugeBlur(b *testing.B) {
	benchmark(b, func(b *testing.B) (*stage, func(int)) {
		s := newStage(b, 1280, 800)
		s.shapes(display.Shadow, nil, display.Shape{Caster: rounded(image.Rect(340, 100, 940, 700), 300), Sigma: 150, Color: black})
		return whole(s)
	})
}
