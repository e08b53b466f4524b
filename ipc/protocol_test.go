package ipc_test

import (
	"encoding/hex"
	"fmt"
	"net"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/internal/text"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/present/cpu"
)

func protocolPage(t *testing.T) string {
	page, err := os.ReadFile("../docs/protocol.md")
	testenv.Must(t, err)
	return string(page)
}

func TestTheDocumentedBytesOpenAWindow(t *testing.T) {
	e := engine.New(engine.Options{Painter: cpu.New(), Fonts: text.NewLibrary(text.Options{})})
	defer e.Close()
	near, far := net.Pipe()
	go e.Serve(far, engine.Peer{})
	reader := ipc.NewReader(near, 1<<20)

	blocks := regexp.MustCompile("(?s)```hex\n(.*?)```").FindAllStringSubmatch(protocolPage(t), -1)
	for i, want := range []struct {
		answers []string
		label   string
	}{{[]string{"ipc.Welcome", "ipc.WindowState", "ipc.Ack"}, "Hello"}, {[]string{"ipc.Ack"}, "World"}} {
		wire, err := hex.DecodeString(regexp.MustCompile(`#.*|\s`).ReplaceAllString(blocks[i][1], ""))
		testenv.Must(t, err)
		_, err = near.Write(wire)
		testenv.Must(t, err)
		for _, kind := range want.answers {
			if answer, err := reader.Read(); fmt.Sprintf("%T", answer) != kind {
				t.Fatalf("got %+v, %v; want %s", answer, err, kind)
			}
		}
		root, err := e.Tree(engine.Peer{}, 1)
		testenv.Must(t, err)
		if root.Width != 200 || root.Height != 80 || root.Children[0].Text != want.label {
			t.Errorf("the window holds %+v, want %s", root, want.label)
		}
	}
}

func TestTheDocumentedTagsAndLimitsAreTheCodes(t *testing.T) {
	page := protocolPage(t)
	for _, m := range []ipc.Message{
		ipc.Hello{}, ipc.Commit{}, ipc.CloseSurface{}, ipc.Query{}, ipc.Welcome{}, ipc.Fatal{}, ipc.Ack{},
		ipc.Refused{}, ipc.WindowState{}, ipc.CloseRequested{}, ipc.Event{}, ipc.Answer{},
		ipc.Scrolled{}, ipc.RowsWanted{}, ipc.Focused{}, ipc.Edited{}, ipc.Selected{}, ipc.CopyWanted{}, ipc.Ping{}, ipc.Pong{}, ipc.Restored{},
	} {
		row := fmt.Sprintf("| `%02x` | %s |", ipc.AppendMessage(nil, m)[0], strings.TrimPrefix(fmt.Sprintf("%T", m), "ipc."))
		if !strings.Contains(page, row) {
			t.Errorf("the page lacks %s", row)
		}
	}
	for method := range reflect.TypeFor[ipc.Operations]().Methods() {
		var ops ipc.Encoder
		var zeros []reflect.Value
		for in := range method.Type.Ins() {
			zeros = append(zeros, reflect.Zero(in))
		}
		reflect.ValueOf(&ops).MethodByName(method.Name).Call(zeros)
		if row := fmt.Sprintf("| `%02x` | %s |", ops.Bytes()[0], method.Name); !strings.Contains(page, row) {
			t.Errorf("the page lacks %s", row)
		}
	}
	var limits []string
	for _, row := range regexp.MustCompile(`(?m) \| (\d+) \|$`).FindAllStringSubmatch(page, -1) {
		limits = append(limits, row[1])
	}
	if got, want := "{"+strings.Join(limits, " ")+"}", fmt.Sprint(ipc.DefaultLimits()); got != want {
		t.Errorf("the page gives the limits %s, want %s", got, want)
	}
}
