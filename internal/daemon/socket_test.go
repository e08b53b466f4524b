package daemon

import (
	"errors"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/compositord/compositord/internal/engine"
	"github.com/compositord/compositord/internal/testenv"
)

func socketPath(t *testing.T) string { return filepath.Join(testenv.SocketDir(t), "socket") }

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
	if peer, err := (admission{owner: uint32(os.Geteuid())}).identify(conn); err != nil || peer != (engine.Peer{PID: uint32(os.Getpid()), UID: uint32(os.Geteuid())}) {
		t.Errorf("the peer is %+v (%v)", peer, err)
	}

	s.release()
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestOnlyTheOwnerRootAndTheGroupAreAdmitted(t *testing.T) {
	staff := &user.Group{Name: "staff", Gid: "50"}
	for _, c := range []struct {
		admission
		uid    uint32
		groups []uint32
		says   string
	}{
		{admission{1000, nil}, 1000, nil, ""},
		{admission{1000, nil}, 0, nil, ""},
		{admission{1000, nil}, 1001, []uint32{0, 50, 1000}, "only user 1000"},
		{admission{0, nil}, 1000, nil, "only user 0"},
		{admission{1000, staff}, 1001, []uint32{7, 50}, ""},
		{admission{1000, staff}, 50, []uint32{0, 500}, "join the group staff"},
	} {
		if err := c.Admit(c.uid, c.groups); (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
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
		(<-winners).release()
	}
}

func TestLiveSocketIsKeptWithoutItsLock(t *testing.T) {
	path := socketPath(t)
	s, err := listen(path)
	testenv.Must(t, err)
	defer s.release()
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
