package clientlib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"

	"github.com/compositord/compositord/ipc"
)

// link is one connection to one run of the daemon.
type link struct {
	number int // of the links before it
	conn   net.Conn
	reader *ipc.Reader
	limits ipc.Limits
	// lost is closed once nothing more will be read.
	lost chan struct{}

	writeMu  sync.Mutex
	outgoing []byte
	meter    *meter

	restoration
}

// maxAnswer is above the largest screenshot or tree that the daemon can send.
const maxAnswer = 1 << 30

// dismissal is a daemon's own decision to have no more of the app, which
// connecting again would not change.
type dismissal struct{ error }

func (d dismissal) Unwrap() error { return d.error }

// greet makes a link of conn, or closes that.
func (a *App) greet(ctx context.Context, conn net.Conn, suspect bool) (*link, error) {
	conn = quieted(conn)
	l := &link{conn: conn, reader: ipc.NewReader(conn, maxAnswer), lost: make(chan struct{}), meter: &a.meter}
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	l.send(ipc.Hello{Version: ipc.Version, Name: cmp.Or(a.options.Name, filepath.Base(os.Args[0])), Suspect: suspect})
	err := l.awaitWelcome()
	if !stop() {
		err = context.Cause(ctx)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return l, nil
}

func (l *link) awaitWelcome() error {
	message, err := l.read()
	if err != nil {
		return err
	}
	welcome, ok := message.(ipc.Welcome)
	switch {
	case !ok:
		return dismissal{fmt.Errorf("%w: it answered Hello with %T", ErrDisconnected, message)}
	case welcome.Version != ipc.Version:
		return dismissal{fmt.Errorf("compositord speaks protocol version %d, and this app version %d", welcome.Version, ipc.Version)}
	}
	l.limits = welcome.Limits
	return nil
}

// read returns the next message, or why the connection has ended.
func (l *link) read() (ipc.Message, error) {
	message, err := l.reader.Read()
	if errors.Is(err, io.EOF) {
		return nil, ErrDisconnected
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDisconnected, err)
	}
	if fatal, ok := message.(ipc.Fatal); ok {
		return nil, dismissal{fmt.Errorf("%w: %s", ErrDisconnected, fatal.Reason)}
	}
	return message, nil
}

// send writes a message. A write fails only once the connection has ended, and
// it is the reader that reports that, since it may find the daemon's reason.
func (l *link) send(message ipc.Message) {
	const kept = 64 << 10
	l.writeMu.Lock()
	defer l.writeMu.Unlock()
	head, payload := ipc.AppendHead(l.outgoing[:0], message)
	l.meter.sent(message, len(head)+len(payload))
	if l.outgoing = head; len(payload) <= kept {
		l.outgoing, payload = append(l.outgoing, payload...), nil
	}
	if _, err := l.conn.Write(l.outgoing); err == nil && payload != nil {
		_, _ = l.conn.Write(payload)
	}
	if cap(l.outgoing) > kept {
		l.outgoing = nil
	}
}
