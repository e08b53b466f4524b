package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

func TestWatchAppliesEachWayOfSaving(t *testing.T) {
	version := func(text string) []byte {
		return fmt.Appendf(nil, `{"title": %q, "width": 200, "height": 50, "root": {"children": [{"id": "a", "text": %[1]q}, {"text": "stays"}]}}`, text)
	}
	target, link := sceneFile(t, string(version("first"))), filepath.Join(t.TempDir(), "link.json")
	testenv.Must(t, os.Symlink(target, link))
	s := startScript(t, startDaemon(t, nil), "--watch", link)
	s.expect(`{"event":"ready","window":1}`)
	received := func() uint64 { return decode[ipc.Stats](t, succeed(t, "stats", "--json")).Clients[0].BytesReceived }
	before := received()

	write := func(path string, data []byte) { testenv.Must(t, os.WriteFile(path, data, 0o600)) }
	// A slow machine may catch a save half done, which is an error and then the same outcome.
	awaitEvent := func(part string) {
		for s.events.Scan() && !strings.Contains(s.events.Text(), part) {
		}
		testenv.Must(t, s.events.Err())
	}
	for _, save := range []func([]byte){
		func(data []byte) { write(target, data) },
		func(data []byte) { write(target+"~", data); testenv.Must(t, os.Rename(target+"~", target)) },
		func(data []byte) { testenv.Must(t, os.Rename(target, target+"~")); write(target, data) },
		func(data []byte) { write(link+"~", data); testenv.Must(t, os.Rename(link+"~", link)) },
	} {
		text := decode[ctl.Node](t, succeed(t, "tree", "1", "--json")).Children[0].Text + "+"
		save(version(text))
		awaitEvent(`"reloaded"`)
		testenv.Eventually(t, func() error {
			if _, tree, _ := invoke("tree", text); !strings.Contains(tree, fmt.Sprintf("#a %q", text)) {
				return fmt.Errorf("the window %s is %s", text, tree)
			}
			return nil
		})
	}
	if sent := received() - before; sent > 4*80 {
		t.Errorf("four small edits took %d bytes", sent)
	}

	good := picture(t, "screenshot", "1")
	write(link, []byte("{\"title\": \"broken\",\n\"root\": {\"children\": [{\"id\": \"a\", \"text\": \"new\"}, {\"id\": \"a\"}]}}"))
	awaitEvent(fmt.Sprintf(`{"event":"error","file":%q,"line":2,"message":"%s:2:51: root.children[1]: duplicate id`, link, link))
	pixeltest.Equal(t, picture(t, "screenshot", "first++++"), good)
	s.send(`{"id": "a", "text": "updates go on"}`)
	s.updates.Close()
	if status := s.Wait(); status != done || !strings.Contains(s.Stderr(), "link.json:2:51") || s.events.Scan() {
		t.Errorf("exited %d: %s%s", status, s.events.Text(), s.Stderr())
	}
}

func TestRunRecoversFromARestart(t *testing.T) {
	daemon := startDaemon(t, nil)
	scene := sceneFile(t, `{"title": "Mine", "width": 200, "height": 50, "root": {"children": [{"id": "a"}, {"id": "b"}]}}`)
	first := startScript(t, daemon, scene)
	first.expect(`{"event":"ready","window":1}`)
	s := startScript(t, daemon, scene)
	s.expect(`{"event":"ready","window":2}`)
	first.updates.Close()
	first.Wait()
	s.send(`{"id": "a", "text": "before"}` + "\n" + `{"sync": 1}` + "\n")
	s.expect(`{"event":"synced","sync":1}`)

	daemon.Signal(syscall.SIGKILL)
	daemon.Wait()
	s.send(`{"id": "b", "text": "during"}` + "\n")
	testenv.StartDaemon(t, testenv.DaemonOptions{Socket: daemon.Socket, Flags: []string{"--renderer", "cpu"}})
	s.expect(`{"event":"ready","window":1}`)
	s.send(`{"sync": 2}` + "\n")
	s.expect(`{"event":"synced","sync":2}`)
	if tree := succeed(t, "tree", "Mine"); !strings.Contains(tree, `#a "before"`) || !strings.Contains(tree, `#b "during"`) {
		t.Error(tree)
	}
	if s.updates.Close(); s.Wait() != done {
		t.Error(s.Stderr())
	}
}
