package ipc

import (
	"fmt"
	"slices"
	"strings"
)

// The topics that explain a window's frames. See also [Overlay.Topic].
const (
	TopicFrames             Topic = 16 + iota // a window's last painted frames, oldest first, as JSON of [Frame]s
	TopicOverlaidScreenshot                   // its frame under its overlays, as PNG

	firstOverlayTopic Topic = 32
)

// Overlay is an aid that the daemon draws over a window.
type Overlay uint8

// The overlays.
const (
	OverlayDamage    Overlay = iota // flashes what is painted
	OverlayLayout                   // outlines each border box
	OverlayFrameTime                // charts the time that the last frames took
)

// OverlayNames returns the name of each [Overlay], in order.
func OverlayNames() []string { return []string{"damage", "layout", "frame-time"} }

// ParseOverlay returns the overlay called name.
func ParseOverlay(name string) (Overlay, error) {
	i := slices.Index(OverlayNames(), name)
	if i < 0 {
		return 0, fmt.Errorf("unknown overlay %.40q; choose from %s", name, strings.Join(OverlayNames(), ", "))
	}
	return Overlay(i), nil
}

func (o Overlay) String() string { return OverlayNames()[o] }

// Topic returns the topic that switches o for a window. For window 0 it does so
// for all that the caller may see, now and later. The answer has no body.
func (o Overlay) Topic(on bool) Topic {
	topic := firstOverlayTopic + 2*Topic(o)
	if on {
		topic++
	}
	return topic
}

// Overlay is the inverse of [Overlay.Topic].
func (t Topic) Overlay() (o Overlay, on, ok bool) {
	o = Overlay((t - firstOverlayTopic) / 2)
	return o, t == o.Topic(true), t >= firstOverlayTopic && o <= OverlayFrameTime
}

// Stages is the time spent on the way to a frame, in milliseconds.
type Stages struct {
	Commit float64 `json:"commit"` // applying a commit, styling, shaping and laying out
	Update float64 `json:"update"` // animating, and bringing the display list up to date
	Paint  float64 `json:"paint"`  // painting and presenting; on a GPU, up to the submission
}

// Total returns the sum of the stages.
func (s Stages) Total() float64 { return s.Commit + s.Update + s.Paint }

// Frame explains one painted frame.
type Frame struct {
	// Number is [WindowStats.FramesPainted] once the frame was painted.
	Number uint64  `json:"frame"`
	Age    float64 `json:"age_ms"`
	// Causes holds any of commit, input, animation, scroll, resize and settings.
	Causes []string `json:"causes"`
	Damage []Damage `json:"damage"`
	Stages Stages   `json:"stage_ms"`
}

// Damage is a rectangle that was painted, in device pixels.
type Damage struct {
	X      int32 `json:"x"`
	Y      int32 `json:"y"`
	Width  int32 `json:"width"`
	Height int32 `json:"height"`
	// Nodes are those whose changes lie in it, among the frame's first few.
	Nodes []Culprit `json:"nodes"`
}

// Culprit is a node that makes work for a window.
type Culprit struct {
	Node NodeID `json:"node"`
	ID   string `json:"id"` // the name that the client gave it, if any
	// Why is changed or removed for damage. For a node that keeps frames coming
	// it is animation, scroll, caret, tooltip, selection or notice.
	Why string `json:"why"`
}
