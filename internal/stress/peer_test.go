package stress

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
)

// peer speaks the protocol by hand, so that it can also misbehave. Its first
// error stays in err, and makes the later calls do nothing.
type peer struct {
	conn   net.Conn
	in     *ipc.Reader
	ops    ipc.Encoder
	serial ipc.Serial
	window ipc.WindowID
	err    error
}

// patience bounds each wait for the daemon.
const patience = 2 * time.Minute

func connect(socket string) *peer {
	p := new(peer)
	if p.conn, p.err = net.Dial("unix", socket); p.err == nil {
		p.in = ipc.NewReader(p.conn, 1<<30)
	}
	p.send(ipc.Hello{Version: ipc.Version, Name: "stress"})
	await[ipc.Welcome](p)
	return p
}

func (p *peer) close() {
	if p.conn != nil {
		p.conn.Close()
	}
}

func (p *peer) note(errs ...error) {
	if p.err == nil {
		p.err = errors.Join(errs...)
	}
}

func (p *peer) write(bytes []byte) {
	if p.err == nil {
		_, p.err = p.conn.Write(bytes)
	}
}

func (p *peer) send(message ipc.Message) { p.write(ipc.AppendMessage(nil, message)) }

// encode returns the operations so far as a commit, and forgets them.
func (p *peer) encode(surface ipc.SurfaceID, replace bool) []byte {
	defer p.ops.Reset()
	p.serial++
	return ipc.AppendMessage(nil, ipc.Commit{Surface: surface, Serial: p.serial, Replace: replace, Ops: p.ops.Bytes()})
}

// show commits the operations to surface 1, and waits for their frame.
func (p *peer) show() ipc.Ack {
	p.write(p.encode(1, false))
	return await[ipc.Ack](p)
}

// await skips messages up to the next of type M. A refusal is an error.
func await[M ipc.Message](p *peer) (wanted M) {
	for p.err == nil {
		p.note(p.conn.SetReadDeadline(time.Now().Add(patience)))
		message, err := p.in.Read()
		if m, ok := message.(M); ok {
			return m
		}
		switch m := message.(type) {
		case ipc.WindowState:
			p.window = m.Window
		case ipc.Refused, ipc.Fatal:
			err = fmt.Errorf("%T%+[1]v", m)
		}
		p.note(err)
	}
	return wanted
}

func (p *peer) stats() (stats ipc.Stats) {
	p.send(ipc.Query{Topic: ipc.TopicStats})
	p.note(json.Unmarshal(await[ipc.Answer](p).Body, &stats))
	return stats
}

// style defines a style from names and values.
func (p *peer) style(id ipc.StyleID, css ...string) {
	var all []property.Declaration
	for i := 0; i < len(css); i += 2 {
		parsed, err := property.Parse(css[i], css[i+1])
		p.note(err)
		all = append(all, parsed...)
	}
	p.note(p.ops.DefineStyle(id, 0, all))
}

// The nodes that every window starts with.
const (
	root ipc.NodeID = 1 + iota
	label
	firstFree
)

// begin adds the operations that open a window, which use style 1.
func (p *peer) begin(width, height float32) {
	p.style(1, "flex-direction", "column", "background", "#14161a", "color", "#e6e8eb", "font-family", "Inter", "font-size", "13px")
	p.note(p.ops.Configure(ipc.Window{Title: "stress", Width: width, Height: height}), p.ops.Create(root, ipc.KindBox, 1, 0), p.ops.SetRoot(root),
		p.ops.Create(label, ipc.KindText, 0, root), p.ops.SetText(label, "0.00", nil))
}
