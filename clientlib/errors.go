package clientlib

import (
	"errors"
	"fmt"

	"github.com/compositord/compositord/ipc"
)

// The errors that a caller can test for with [errors.Is].
var (
	// ErrNoDaemon says that nothing listens where the daemon should.
	ErrNoDaemon = errors.New("compositord is not running")
	// ErrDisconnected says that the daemon ended the connection, or is away.
	ErrDisconnected = errors.New("lost the connection to compositord")
	// ErrKillsDaemon says that the app has given up, so that the daemon can serve the others.
	ErrKillsDaemon = errors.New("compositord died each time that this app's windows were restored; see its log")
	// ErrClosed says that the app or window has been closed.
	ErrClosed = errors.New("the window or its app is closed")
	// ErrDuplicateKey says that two siblings have one key. The second is shown without it.
	ErrDuplicateKey = errors.New("duplicate key")
	// ErrShownTwice says that a view was put in two places. It is shown in one.
	ErrShownTwice = errors.New("a view is in two places")
	// ErrMissedNotify says that a view renders differently, and was not notified. See [App.CheckViews].
	ErrMissedNotify = errors.New("it changed without Notify")
	// ErrCopyCut says that the user copied more of a list than one message holds. The clipboard has the first rows.
	ErrCopyCut = errors.New("the selection is too large to copy whole")
)

// RefusedError says that the daemon would not take a commit. The window keeps its
// last good frame, and the next commit sends the whole tree again.
type RefusedError struct {
	Node   ipc.NodeID // at fault, or 0
	Path   string     // the views and keyed elements that lead to it
	Key    any        // of the node, or else of its nearest keyed ancestor
	Reason string
}

func (e *RefusedError) Error() string {
	if e.Path == "" {
		return "commit refused: " + e.Reason
	}
	return fmt.Sprintf("commit refused: node %d (%s): %s", e.Node, e.Path, e.Reason)
}

// PanicError says that a view's Render, or that of a widget in it, panicked. The
// view keeps its last good snapshot, or shows nothing if it has none, and is
// rendered again when it is next notified. A run of panics is reported once.
type PanicError struct {
	Path  string // the views and keyed elements that lead to it
	Value any    // as given to panic
	Stack []byte
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("%s: panic in Render: %v\n%s", e.Path, e.Value, e.Stack)
}

// Unwrap returns the value, if it is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}
