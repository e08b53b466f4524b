package daemon

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/testenv"
)

func socketPath(t *testing.T) string { return filepath.Join(testenv.SocketDir(t), "socket") }

func release(s *socket) {
	s.Close()
	s.unlock()
}

func TestSocketIsPrivateAndKnowsItsPeer(t *testing.T) {
	path := filepath.Join(testenv.SocketDir(t), "new", "socket")
	s, err := listen(path)
	testenv.Must(t, err)
	info, err := os.Stat(path)
	testenv.Must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}

	client, err := net.Dial("unix", path)
	testenv.Must(t, err)
	defer client.Close()
	conn, err := s.AcceptUnix()
	testenv.Must(t, err)
	defer conn.Close()
	if peer, err := identify(conn); err != nil || peer != (engine.Peer{PID: uint32(os.Getpid()), UID: uint32(os.Geteuid())}) {
		t.Errorf("the peer is %+v (%v)", peer, err)
	}

	release(s)
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestOnlyTheOwnerAndRootAreAdmitted(t *testing.T) {
	for _, c := range []struct {
		owner, client uint32
		admitted      bool
	}{{1000, 1000, true}, {1000, 0, true}, {1000, 1001, false}, {0, 1000, false}} {
		if err := admit(engine.Peer{UID: c.client}, c.owner); (err == nil) != c.admitted {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestOneOfManyDaemonsReplacesAStaleSocket(t *testing.T) {
	path := socketPath(t)
	for range 50 {
		stale, err := listenPrivately(path)
		testenv.Must(t, err)
		stale.SetUnlinkOnClose(false)
		stale.Close()

		winners := make(chan *socket, 8)
		var daemons sync.WaitGroup
		for range cap(winners) {
			daemons.Go(func() {
				if s, err := listen(path); err == nil {
					winners <- s
				} else if !errors.Is(err, errTaken) {
					t.Error(err)
				}
			})
		}
		daemons.Wait()
		if len(winners) != 1 {
			t.Fatalf("%d daemons have the socket", len(winners))
		}
		release(<-winners)
	}
}

func TestLiveSocketIsKeptWithoutItsLock(t *testing.T) {
	path := socketPath(t)
	s, err := listen(path)
	testenv.Must(t, err)
	defer release(s)
	testenv.Must(t, os.Remove(s.lock.Name()))
	if _, err := listen(path); !errors.Is(err, errTaken) {
		t.Errorf("got %v", err)
	}
}

func TestBadSocketPathsNameTheCause(t *testing.T) {
	file := socketPath(t)
	testenv.Must(t, os.WriteFile(file, []byte("precious"), 0o600))
	for path, want := range map[string]string{
		file:                            "is not a socket",
		filepath.Join(file, "below"):    "not a directory",
		file + strings.Repeat("x", 108): "longer than 107 bytes",
	} {
		if _, err := listen(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "--socket") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if kept, _ := os.ReadFile(file); string(kept) != "precious" {
		t.Errorf("the file holds %q", kept)
	}
}
