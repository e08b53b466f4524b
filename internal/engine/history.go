package engine

import (
	"image"
	"slices"
	"time"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/present/display"
	"github.com/compositord/compositord/scene"
	"github.com/compositord/compositord/scene/draft"
)

// causes is a set of reasons for a frame.
type causes uint8

const (
	byCommit causes = 1 << iota
	byInput
	byAnimation
	byScroll
	byResize
	bySettings
)

// names returns the names of the bits that are set in mask.
func names(mask uint8, all ...string) []string {
	set := []string{}
	for i, name := range all {
		if mask>>i&1 != 0 {
			set = append(set, name)
		}
	}
	return set
}

type stages struct{ commit, update, paint time.Duration }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (s stages) total() time.Duration { return s.commit + s.update + s.paint }

func (s stages) describe() ipc.Stages {
	return ipc.Stages{Commit: milliseconds(s.commit), Update: milliseconds(s.update), Paint: milliseconds(s.paint)}
}

// framesKept is a quarter of a second of animation.
const framesKept = 16

// record explains a frame. It has a fixed size, so that keeping one allocates nothing.
type record struct {
	number uint64
	at     time.Time
	causes causes
	stages stages

	rects                  [display.MaxRects]display.Rect
	charges                [draft.MaxCharges]draft.Charge
	rectCount, chargeCount int
}

// chronicle gathers the record of the next frame. It belongs to the window's goroutine.
type chronicle struct {
	record
	noticed  causes // since the last update
	due      time.Time
	settings Settings
}

func (c *chronicle) handled(event input.Event, stale bool) {
	switch event.(type) {
	case input.Resize:
		c.noticed |= byResize
	case input.Visibility:
	default:
		if stale {
			c.noticed |= byInput
		}
	}
}

// noteUpdate starts the record of the frame that an update has made. The caller holds mu.
func (s *surface) noteUpdate(frame *scene.Frame, began time.Time) {
	c := &s.chronicle
	c.causes, c.noticed, c.stages = c.noticed, 0, stages{update: time.Since(began)}
	if s.updated {
		c.causes, c.stages.commit = c.causes|byCommit, s.commitTime
	}
	if !c.due.IsZero() && !began.Before(c.due) {
		c.causes |= byAnimation
	}
	if settings := s.client.engine.Settings(); settings != c.settings {
		c.causes, c.settings = c.causes|bySettings, settings
	}
	if frame.Scrolled {
		c.causes |= byScroll
	}
	c.due, c.chargeCount = frame.Again, copy(c.charges[:], frame.Charges)
	s.board.addUpdate(c.stages, frame.Animators)
}

// painted completes the record of a frame.
func (s *surface) painted(plan *display.Plan, work present.Work, began time.Time) {
	r := &s.chronicle.record
	r.at = time.Now()
	r.stages.paint, r.rectCount = r.at.Sub(began), len(plan.Passes)
	for i := range plan.Passes {
		r.rects[i] = display.RectOf(plan.Passes[i].Rect)
	}
	s.board.addFrame(r, work)
	if s.overlay != nil {
		s.overlay.Painted(plan, r.stages.total(), r.at)
	}
}

func (b *noticeboard) addUpdate(took stages, animators []ipc.Culprit) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent.commit += took.commit
	b.spent.update += took.update
	b.animatorCount = copy(b.animators[:], animators)
}

func (b *noticeboard) addFrame(r *record, work present.Work) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent.paint += r.stages.paint
	r.number = b.recorded + 1
	b.records[b.recorded%framesKept] = *r
	b.recorded++
	b.stats.GPUBytes = uint64(work.BytesHeld)
}

// lastRecords returns those that are kept, oldest first.
func (b *noticeboard) lastRecords() []record {
	records := make([]record, 0, framesKept)
	b.mu.Lock()
	defer b.mu.Unlock()
	for i := b.recorded - min(b.recorded, framesKept); i < b.recorded; i++ {
		records = append(records, b.records[i%framesKept])
	}
	return records
}

// Frames explains a window's last painted frames, oldest first. It does not wake the window.
func (e *Engine) Frames(caller Peer, id ipc.WindowID) ([]ipc.Frame, error) {
	s, err := e.find(caller, id)
	if err != nil {
		return nil, err
	}
	frames := []ipc.Frame{}
	for _, r := range s.board.lastRecords() {
		frames = append(frames, r.describe())
	}
	return frames, nil
}

func (r *record) describe() ipc.Frame {
	frame := ipc.Frame{
		Number: r.number, Age: milliseconds(time.Since(r.at)), Stages: r.stages.describe(), Damage: []ipc.Damage{},
		Causes: names(uint8(r.causes), "commit", "input", "animation", "scroll", "resize", "settings"),
	}
	for _, rect := range r.rects[:r.rectCount] {
		frame.Damage = append(frame.Damage, ipc.Damage{
			X: rect.X0, Y: rect.Y0, Width: rect.X1 - rect.X0, Height: rect.Y1 - rect.Y0, Nodes: r.culprits(rect.Bounds()),
		})
	}
	return frame
}

func (r *record) culprits(within image.Rectangle) []ipc.Culprit {
	culprits := []ipc.Culprit{}
	for _, charge := range r.charges[:r.chargeCount] {
		if charge.Bounds.Overlaps(within) && !slices.Contains(culprits, charge.Culprit) {
			culprits = append(culprits, charge.Culprit)
		}
	}
	return culprits
}
