package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/compositord/compositord/ipc"
)

// socket is the daemon's listener. A lock on a file beside it, which the kernel
// drops however the daemon ends, settles which of two daemons may have the path.
type socket struct {
	*net.UnixListener
	lock  *os.File    // nil for systemd's socket
	group *user.Group // whose members are admitted, or nil
}

// openSocket returns the socket that systemd has passed, or else a new one.
func openSocket(config Config) (*socket, error) {
	if os.Getenv("LISTEN_PID") == strconv.Itoa(os.Getpid()) {
		return adopt(config.Group)
	}
	path := cmp.Or(config.Socket, ipc.ListenPath())
	s, err := listen(path)
	if err == nil && config.Group != nil {
		if err = s.share(config.Group); err != nil {
			s.release()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", path, err)
	}
	return s, nil
}

// adopt takes systemd's socket. With no group it admits the one that the socket's
// unit lets connect, so that a configuration need not repeat it.
//
// It follows sd_listen_fds(3) itself, because go-systemd's package for that links
// crypto/tls, which would keep most of a megabyte in memory.
func adopt(group *user.Group) (*socket, error) {
	const firstPassed = 3
	file := os.NewFile(firstPassed, "systemd's socket")
	defer file.Close()
	passed, _ := net.FileListener(file) // any fault is the one below
	listener, ok := passed.(*net.UnixListener)
	if !ok || os.Getenv("LISTEN_FDS") != "1" {
		return nil, errors.New("the socket unit must have one ListenStream, which is a path")
	}
	var info unix.Stat_t
	if group == nil && unix.Stat(listener.Addr().String(), &info) == nil && info.Mode&unix.S_IWGRP != 0 {
		var err error
		if group, err = user.LookupGroupId(fmt.Sprint(info.Gid)); err != nil {
			return nil, fmt.Errorf("finding the socket's group: %w", err)
		}
	}
	return &socket{UnixListener: listener, group: group}, nil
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
		s.release()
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

// share opens the socket to a group.
func (s *socket) share(group *user.Group) error {
	path := s.Addr().String()
	gid, err := strconv.Atoi(group.Gid)
	if err == nil {
		err = os.Lchown(path, -1, gid)
	}
	if err != nil {
		return fmt.Errorf("%w; the daemon's user must be in the group %s", err, group.Name)
	}
	s.group = group
	return os.Chmod(path, 0o660)
}

// release gives up the path, and removes the socket's file unless it is systemd's.
func (s *socket) release() {
	if s.UnixListener != nil {
		s.Close()
	}
	if s.lock != nil {
		os.Remove(s.lock.Name())
		s.lock.Close()
	}
}

func control(raw syscall.RawConn, do func(fd int) error) (err error) {
	if failed := raw.Control(func(fd uintptr) { err = do(int(fd)) }); failed != nil {
		return failed
	}
	return err
}
