package engine

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"runtime"
	"runtime/debug"

	"github.com/compositord/compositord/internal/input"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present"
	"github.com/compositord/compositord/scene"
)

// find returns a window that caller may see. Others are as good as absent.
func (e *Engine) find(caller Peer, id ipc.WindowID) (*surface, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if s := e.windows[id]; s != nil && caller.Sees(s.client.peer) {
		return s, nil
	}
	return nil, fmt.Errorf("no window has id %d", id)
}

// Damage returns the rectangles of a window's last painted frame.
func (e *Engine) Damage(caller Peer, id ipc.WindowID) ([]image.Rectangle, error) {
	s, err := e.find(caller, id)
	if err != nil {
		return nil, err
	}
	return s.window.Damage(), nil
}

// Expose presents a window's retained frame again.
func (e *Engine) Expose(caller Peer, id ipc.WindowID) error {
	s, err := e.find(caller, id)
	if err != nil {
		return err
	}
	return s.window.Expose()
}

// Deliver gives a window an event as if its window system had, and waits until it is handled.
func (e *Engine) Deliver(caller Peer, id ipc.WindowID, event input.Event) error {
	s, err := e.find(caller, id)
	if err != nil {
		return err
	}
	s.window.Deliver(event)
	return s.window.Between(func() error { return nil })
}

// Tree returns a window's nodes as one commit left them. Frames go on meanwhile.
func (e *Engine) Tree(caller Peer, id ipc.WindowID) (ipc.TreeNode, error) {
	s, err := e.find(caller, id)
	if err != nil {
		return ipc.TreeNode{}, err
	}
	nodes, err := locked(s, (*scene.Scene).Nodes)
	survey := scene.NewSurvey(nodes)
	s.structure.RLock()
	defer s.structure.RUnlock()
	for done := false; !done && err == nil; runtime.Gosched() { // to a frame that waits for the lock
		done, err = locked(s, survey.Step)
	}
	return survey.Root, err
}

// locked calls read while it alone has a surface's scene, unless that has closed.
func locked[T any](s *surface, read func(*scene.Scene) T) (result T, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed.Load() {
		return result, present.ErrClosed
	}
	return read(s.scene), nil
}

// Screenshot returns a window's retained frame.
func (e *Engine) Screenshot(caller Peer, id ipc.WindowID) (*image.RGBA, error) {
	s, err := e.find(caller, id)
	if err != nil {
		return nil, err
	}
	return e.withoutStrangers(caller, s, s.window.Snapshot)
}

// ColdScreenshot lays out and paints a window's state from nothing. It moves no counter.
func (e *Engine) ColdScreenshot(caller Peer, id ipc.WindowID) (*image.RGBA, error) {
	s, err := e.find(caller, id)
	if err != nil {
		return nil, err
	}
	return e.withoutStrangers(caller, s, func() (*image.RGBA, error) {
		cold, err := locked(s, func(state *scene.Scene) *scene.Cold { return state.Cold(e.options.Atlas) })
		if err != nil {
			return nil, err
		}
		return s.paintCold(cold)
	})
}

func (s *surface) paintCold(cold *scene.Cold) (*image.RGBA, error) {
	defer cold.Close()
	stint := s.newStint("a cold screenshot")
	list, size, err := cold.List(stint)
	if err != nil {
		return nil, err
	}
	return present.Render(s.painter, list, size, stint)
}

func (e *Engine) answer(caller Peer, query ipc.Query) ipc.Answer {
	body, err := e.Query(caller, query)
	if err != nil {
		return ipc.Answer{Tag: query.Tag, Error: err.Error()}
	}
	return ipc.Answer{Tag: query.Tag, Body: body}
}

// Query returns the body of the answer to a query.
func (e *Engine) Query(caller Peer, query ipc.Query) (body []byte, err error) {
	defer func() { // the caller may be the bus, and is not at fault
		if cause := recover(); cause != nil {
			e.options.Log.Error("a query has failed", "topic", query.Topic, "window", query.Window, "cause", cause, "stack", string(debug.Stack()))
			body, err = nil, fmt.Errorf("internal error: %v", cause)
		}
	}()
	process := e.accounts.enter(caller)
	defer e.accounts.leave(process)
	process.queries.Lock()
	defer process.queries.Unlock()
	switch query.Topic {
	case ipc.TopicStats:
		body, err = json.Marshal(e.Stats(caller))
	case ipc.TopicTree:
		var tree ipc.TreeNode
		if tree, err = e.Tree(caller, query.Window); err == nil {
			body, err = json.Marshal(tree)
		}
	case ipc.TopicBoxes:
		var tree ipc.TreeNode
		if tree, err = e.Tree(caller, query.Window); err == nil {
			body = ipc.EncodeBoxes(&tree)
		}
	case ipc.TopicScreenshot:
		body, err = encodePNG(e.Screenshot(caller, query.Window))
	case ipc.TopicColdScreenshot:
		body, err = encodePNG(e.ColdScreenshot(caller, query.Window))
	case ipc.TopicOverlaidScreenshot:
		body, err = encodePNG(e.OverlaidScreenshot(caller, query.Window))
	case ipc.TopicFrames:
		var frames []ipc.Frame
		if frames, err = e.Frames(caller, query.Window); err == nil {
			body, err = json.Marshal(frames)
		}
	default:
		if overlay, on, ok := query.Topic.Overlay(); ok {
			err = e.SetOverlay(caller, query.Window, overlay, on)
		} else {
			err = fmt.Errorf("unknown topic %d", query.Topic)
		}
	}
	return body, err
}

func encodePNG(picture *image.RGBA, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture)
	return encoded.Bytes(), err
}
