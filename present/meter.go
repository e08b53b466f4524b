package present

import (
	"image"
	"slices"
	"sync"

	"github.com/compositord/compositord/present/display"
)

// Counters is the work that a window has done.
type Counters struct {
	FramesPainted uint64
	FramesReused  uint64 // presented without painting
	PixelsDamaged uint64
	BytesUploaded uint64
	DrawCalls     uint64
}

// meter has a lock of its own, so that reading it neither wakes nor waits for the window.
type meter struct {
	mu       sync.Mutex
	counters Counters
	damage   []image.Rectangle
}

// painted counts a frame, and returns its damaged area.
func (m *meter) painted(plan *display.Plan, work Work) (area int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.damage = m.damage[:0]
	for _, pass := range plan.Passes {
		m.damage = append(m.damage, pass.Rect)
		area += display.Area(pass.Rect)
	}
	m.counters.FramesPainted++
	m.counters.PixelsDamaged += uint64(area)
	m.counters.BytesUploaded += uint64(work.BytesUploaded)
	m.counters.DrawCalls += uint64(work.DrawCalls)
	return area
}

func (m *meter) reused() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.counters.FramesReused++
}

// Counters returns the window's work so far.
func (w *Window) Counters() Counters {
	w.meter.mu.Lock()
	defer w.meter.mu.Unlock()
	return w.meter.counters
}

// Damage returns the rectangles of the last frame that was painted.
func (w *Window) Damage() []image.Rectangle {
	w.meter.mu.Lock()
	defer w.meter.mu.Unlock()
	return slices.Clone(w.meter.damage)
}
