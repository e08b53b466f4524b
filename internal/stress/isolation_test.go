package stress

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

var (
	measure = flag.Duration("measure", 0, "time a well-behaved client for so long beside each hostile one, at full size and on both painters")
	hostile = flag.String("hostile", "", "be this hostile client of the daemon at "+ipc.SocketEnv)
)

// A foe misbehaves until it is killed or has an error. It calls begun once it is under way.
type foe struct {
	name string
	act  func(socket string, begun func()) error
}

var foes = []foe{
	{"nobody", func(_ string, begun func()) error { begun(); return wait() }},
	{"query-flood", flood(1, ipc.Query{Topic: ipc.TopicStats})},
	{"commit-flood", flood(1, ipc.Commit{Surface: 1, Serial: 1})},
	{"flood-on-many-connections", flood(100, ipc.Commit{Surface: 1, Serial: 1})},
	{"connection-storm", storm},
	{"never-reads", neverRead},
	{"half-messages", sendHalves(1, 120*mib)},
	{"half-messages-on-many-connections", sendHalves(16, 12*mib)},
	{"most-nodes", rebuild(1, 800, mostNodes)},
	{"longest-text", rebuild(1, 800, longestText)},
	{"most-painting", rebuild(16, 2048, overdraw)},
}

func wait() error {
	time.Sleep(time.Hour)
	return nil
}

// sized returns a foe's full size in a benchmark, and a fraction of it in a test.
func sized(full int) int {
	if *measure > 0 {
		return full
	}
	return max(full/20, 1)
}

func TestMain(m *testing.M) {
	if flag.Parse(); *hostile != "" {
		foe := foes[slices.IndexFunc(foes, func(f foe) bool { return f.name == *hostile })]
		log.Fatal(foe.act(os.Getenv(ipc.SocketEnv), sync.OnceFunc(func() { log.Print("begun") })))
	}
	m.Run()
}

func flood(connections int, message ipc.Message) func(string, func()) error {
	return func(socket string, begun func()) error {
		burst, failed := bytes.Repeat(ipc.AppendMessage(nil, message), 1000), make(chan error)
		var peers []*peer
		for range sized(connections) {
			peers = append(peers, connect(socket))
		}
		for _, p := range peers {
			go func() { _, _ = io.Copy(io.Discard, p.conn) }()
			go func() {
				for p.err == nil {
					p.write(burst)
				}
				failed <- p.err
			}()
		}
		begun()
		return <-failed
	}
}

func storm(socket string, begun func()) error {
	for round := 0; ; round++ {
		if err := vanish(socket, round); err != nil {
			return err
		}
		begun()
	}
}

func neverRead(socket string, begun func()) error {
	p := connect(socket)
	p.draw()
	p.show()
	for begun(); p.err == nil; {
		p.send(ipc.Query{Topic: ipc.TopicScreenshot, Window: p.window})
	}
	return p.err
}

// sendHalves has each of some senders leave one connection after another in mid-message.
func sendHalves(senders, size int) func(string, func()) error {
	return func(socket string, begun func()) error {
		message, failed := ipc.AppendMessage(nil, ipc.Commit{Ops: make([]byte, sized(size))}), make(chan error)
		for range senders {
			go func() {
				var stalled [4]*peer
				for i := 0; ; i = (i + 1) % len(stalled) {
					if stalled[i] != nil {
						stalled[i].close()
					}
					stalled[i] = connect(socket)
					if stalled[i].write(message[:len(message)/2]); stalled[i].err != nil {
						failed <- stalled[i].err
					}
					begun()
				}
			}()
		}
		return <-failed
	}
}

// rebuild replaces the whole of some windows, again and again.
func rebuild(windows, side int, fill func(*peer)) func(string, func()) error {
	return func(socket string, begun func()) error {
		p := connect(socket)
		for p.err == nil {
			for surface := range ipc.SurfaceID(sized(windows)) {
				p.begin(float32(sized(side)), float32(sized(side)))
				fill(p)
				p.write(p.encode(surface+1, true))
				begun()
			}
			for range sized(windows) {
				await[ipc.Ack](p)
			}
		}
		return p.err
	}
}

func mostNodes(p *peer) {
	for id := firstFree; int(id) < sized(int(ipc.DefaultLimits().Nodes)); id++ {
		p.note(p.ops.Create(id, ipc.KindText, 0, root), p.ops.SetText(id, fmt.Sprint(id), nil))
	}
}

func longestText(p *peer) {
	text := make([]byte, sized(int(ipc.DefaultLimits().TextBytes)))
	for i := range text {
		text[i] = " abcdefghijklmnopqrstuvwxyz"[rand.IntN(27)]
	}
	p.note(p.ops.SetText(label, string(text), nil))
}

func overdraw(p *peer) {
	p.style(2, "position", "absolute", "inset", "8px", "border-radius", "12px", "background", fmt.Sprintf("#%06x80", rand.IntN(1<<24)), "box-shadow", "0 0 40px black")
	for id := range ipc.NodeID(sized(100)) {
		p.note(p.ops.Create(firstFree+id, ipc.KindBox, 2, root))
	}
}

const frameTime = time.Second / 60

// tick changes a label 60 times a second, and returns the time from each change
// to its frame. A change that finds a commit in flight waits for it, and counts.
func (p *peer) tick(changes int) (latencies []time.Duration) {
	began := time.Now()
	due := func() time.Time { return began.Add(time.Duration(len(latencies)) * frameTime) }
	for len(latencies) < changes && p.err == nil {
		time.Sleep(time.Until(due()))
		sent := time.Now()
		p.note(p.ops.SetText(label, fmt.Sprint(p.serial), nil))
		for p.show(); !due().After(sent); {
			latencies = append(latencies, time.Since(due()))
		}
	}
	return latencies
}

// beside returns the sorted latencies of a well-behaved client while a foe acts in another process.
func beside(t testing.TB, foe foe, painter string, changes int) []time.Duration {
	d := testenv.StartDaemon(t, testenv.DaemonOptions{Flags: []string{"--renderer", painter}})
	defer d.Signal(os.Kill) // a clean stop would wait for the foe's frames
	p := connect(d.Socket)
	defer p.close()
	p.begin(400, 300)
	p.show()

	cmd := testenv.Command(t, os.Args[0], "-hostile", foe.name, "-measure", measure.String())
	cmd.Env = append(cmd.Env, ipc.SocketEnv+"="+d.Socket)
	process := testenv.Start(t, cmd)
	testenv.Eventually(t, func() error {
		if !strings.Contains(process.Stderr(), "begun") {
			return fmt.Errorf("%s has not begun", foe.name)
		}
		return nil
	})
	latencies := p.tick(changes)
	testenv.Must(t, p.err)
	if process.Exited() {
		t.Errorf("%s ended too soon", foe.name)
	}
	slices.Sort(latencies)
	return latencies
}

func TestAClientIsServedBesideAHostileOne(t *testing.T) {
	for _, foe := range foes[1:] {
		t.Run(foe.name, func(t *testing.T) { beside(t, foe, "cpu", 12) })
	}
}

func BenchmarkIsolation(b *testing.B) {
	if *measure == 0 {
		b.Skip("make bench-isolation runs this")
	}
	for _, painter := range pixeltest.Choices {
		for _, foe := range foes {
			b.Run(painter.String()+"/"+foe.name, func(b *testing.B) {
				latencies := beside(b, foe, painter.String(), int(*measure/frameTime))
				b.ReportMetric(0, "ns/op")
				for unit, percent := range map[string]int{"p50-ms": 50, "p99-ms": 99, "worst-ms": 100} {
					b.ReportMetric(latencies[(len(latencies)-1)*percent/100].Seconds()*1000, unit)
				}
			})
		}
	}
}
