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

func queryJSON[T any](ctx context.Context, a *App, topic ipc.Topic, window WindowID) (value T, err error) {
	body, err := a.Query(ctx, topic, window)
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(body, &value); err != nil {
		return value, fmt.Errorf("reading the daemon's answer: %w", err)
	}
	return value, nil
}

// Stats returns the daemon's statistics.
func (a *App) Stats(ctx context.Context) (ipc.Stats, error) {
	return queryJSON[ipc.Stats](ctx, a, ipc.TopicStats, 0)
}

// Node is an element as the daemon laid it out, in logical pixels from its
// parent's border box.
type Node struct {
	ID       ipc.NodeID `json:"node"`
	Key      any        `json:"-"` // as given to [Element.Key]
	X        float64    `json:"x"`
	Y        float64    `json:"y"`
	Width    float64    `json:"width"`
	Height   float64    `json:"height"`
	Text     string     `json:"text"`
	Children []Node     `json:"children"`
}

// Tree waits as [Surface.Presented] does, and returns the window's root element.
// It is for tests and tools.
func (s *Surface) Tree(ctx context.Context) (Node, error) {
	var root Node
	result := make(chan error, 1)
	// No commit is in flight during the callback, so both sides have the same ids.
	s.WhenPresented(func(err error) {
		if err == nil {
			root, err = queryJSON[Node](ctx, s.app, ipc.TopicTree, s.State().ID)
			s.tree.addKeys(&root)
		}
		result <- err
	})
	if err := s.outcome(ctx, result); err != nil {
		return Node{}, err
	}
	return root, nil
}

func (t *tree) addKeys(to *Node) {
	if n := t.nodes.get(to.ID); n != nil {
		to.Key = n.detail.get().key
	}
	for i := range to.Children {
		t.addKeys(&to.Children[i])
	}
}
