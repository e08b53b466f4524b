package daemon

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// socket is the daemon's listener. A lock on a file beside it, which the kernel
// drops however the daemon ends, settles which of two daemons may have the path.
type socket struct {
	*net.UnixListener
	lock *os.File
}

var errTaken = errors.New("another daemon is serving it; stop that one, or pass another --socket")

// listen makes a socket that only this user can open. It replaces a stale
// socket, but nothing else.
func listen(path string) (*socket, error) {
	if limit := len(unix.RawSockaddrUnix{}.Path) - 1; len(path) > limit {
		return nil, fmt.Errorf("the path is longer than %d bytes; pass a shorter --socket", limit)
	}
	lock, err := lockFile(path + ".lock")
	if err != nil {
		return nil, err
	}
	s := &socket{lock: lock}
	if err = removeStale(path); err == nil {
		s.UnixListener, err = listenPrivately(path)
	}
	if err != nil {
		s.unlock()
		return nil, err
	}
	return s, nil
}

func lockFile(path string) (*os.File, error) {
	for {
		var file *os.File
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil {
			file, err = os.OpenFile(path, os.O_CREATE|os.O_RDONLY|unix.O_NOFOLLOW, 0o600)
		}
		if err != nil {
			return nil, fmt.Errorf("%w; pass a --socket in a folder of your own", err)
		}
		if err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
			file.Close()
			if errors.Is(err, unix.EWOULDBLOCK) {
				return nil, errTaken
			}
			return nil, fmt.Errorf("locking %s: %w", path, err)
		}
		var info unix.Stat_t
		if err = unix.Fstat(int(file.Fd()), &info); err == nil && info.Nlink > 0 {
			return file, nil
		}
		file.Close()
		if err != nil {
			return nil, fmt.Errorf("locking %s: %w", path, err)
		}
		// Its last holder removed it just now.
	}
}

func removeStale(path string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if info.Mode().Type() != fs.ModeSocket {
		return errors.New("it exists and is not a socket; pass another --socket")
	}
	// The lock's absence proves little: a cleaner of old files may have taken it.
	conn, err := net.Dial("unix", path)
	if errors.Is(err, unix.ECONNREFUSED) {
		return os.Remove(path)
	} else if err == nil {
		conn.Close()
	}
	return errTaken
}

func listenPrivately(path string) (*net.UnixListener, error) {
	// The file takes the socket's mode, so it is never open to others.
	config := net.ListenConfig{Control: func(_, _ string, raw syscall.RawConn) error {
		return control(raw, func(fd int) error { return unix.Fchmod(fd, 0o600) })
	}}
	listener, err := config.Listen(context.Background(), "unix", path)
	if err != nil {
		return nil, err
	}
	return listener.(*net.UnixListener), nil
}

// unlock gives up the path. The listener must be closed, which removes its file.
func (s *socket) unlock() {
	os.Remove(s.lock.Name())
	s.lock.Close()
}

// credentials asks the kernel who made the connection.
func credentials(conn *net.UnixConn) (peer *unix.Ucred, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	err = control(raw, func(fd int) (err error) {
		peer, err = unix.GetsockoptUcred(fd, unix.SOL_SOCKET, unix.SO_PEERCRED)
		return err
	})
	return peer, err
}

func control(raw syscall.RawConn, do func(fd int) error) (err error) {
	if failed := raw.Control(func(fd uintptr) { err = do(int(fd)) }); failed != nil {
		return failed
	}
	return err
}
