package clientlib

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/compositord/compositord/ipc"
)

// Query asks the daemon about itself or about any client's window, and returns the
// body that the topic describes. It works on any goroutine, with or without [App.Run].
// While the daemon is away, it fails with [ErrDisconnected].
func (a *App) Query(ctx context.Context, topic ipc.Topic, window WindowID) ([]byte, error) {
	result := make(chan ipc.Answer, 1)
	a.mu.Lock()
	a.lastQuery++
	tag := a.lastQuery
	a.queries[tag] = result
	a.mu.Unlock()
	defer a.answered(ipc.Answer{Tag: tag}) // which forgets it
	l := a.link.Load()
	if topic == ipc.TopicStats && a.Metrics().Commits > 0 {
		l.send(a.meter.report(false)) // the daemon cannot ask while it is answering
	}
	l.send(ipc.Query{Tag: tag, Topic: topic, Window: window})
	select {
	case answer := <-result:
		if answer.Error != "" {
			return nil, errors.New(answer.Error)
		}
		return answer.Body, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-l.lost:
		if a.ended() {
			return nil, a.err
		}
		return nil, ErrDisconnected
	}
}

func (a *App) answered(answer ipc.Answer) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if result, asked := a.queries[answer.Tag]; asked {
		delete(a.queries, answer.Tag)
		result <- answer
	}
}

// Stats returns the daemon's statistics.
func (a *App) Stats(ctx context.Context) (stats ipc.Stats, err error) {
	body, err := a.Query(ctx, ipc.TopicStats, 0)
	if err != nil {
		return stats, err
	}
	if err := json.Unmarshal(body, &stats); err != nil {
		return stats, fmt.Errorf("reading the daemon's answer: %w", err)
	}
	return stats, nil
}

// Node is an element as the daemon laid it out, in logical pixels from its
// parent's border box.
type Node struct {
	ID                  ipc.NodeID
	Key                 any // as given to [Element.Key]
	X, Y, Width, Height float64
	Text                string
	Children            []Node
}

// Tree waits as [Surface.Presented] does, and returns the window's root element.
// It is for tests and tools.
func (s *Surface) Tree(ctx context.Context) (Node, error) {
	var root Node
	result := make(chan error, 1)
	// No commit is in flight during the callback, so both sides have the same ids.
	s.WhenPresented(func(err error) {
		var body []byte
		if err == nil {
			body, err = s.app.Query(ctx, ipc.TopicBoxes, s.State().ID)
		}
		if err == nil {
			root, err = s.tree.readNode(ipc.NewBoxDecoder(body))
		}
		result <- err
	})
	if err := s.outcome(ctx, result); err != nil {
		return Node{}, err
	}
	return root, nil
}

func (t *tree) readNode(boxes *ipc.BoxDecoder) (Node, error) {
	b, err := boxes.Next()
	read := Node{ID: b.Node, X: b.X, Y: b.Y, Width: b.Width, Height: b.Height, Text: b.Text, Children: make([]Node, b.Children)}
	if n := t.nodes.get(b.Node); n != nil {
		read.Key = n.detail.get().key
	}
	for i := 0; i < len(read.Children) && err == nil; i++ {
		read.Children[i], err = t.readNode(boxes)
	}
	return read, err
}
