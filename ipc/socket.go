package ipc

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	// SocketEnv names the environment variable that holds the socket's path.
	SocketEnv = "COMPOSITORD_SOCKET"
	// SystemSocket is where the system service listens.
	SystemSocket = "/run/compositord/" + socketName

	socketName = "compositord.sock"
)

// ErrNoSocket is wrapped by the error of [SocketPath].
var ErrNoSocket = errors.New("no socket")

// SocketPath returns where a client finds the daemon: the path in [SocketEnv]
// if that is set, or else the first that exists of compositord.sock in
// XDG_RUNTIME_DIR and [SystemSocket].
func SocketPath() (string, error) {
	if path := os.Getenv(SocketEnv); path != "" {
		return path, nil
	}
	candidates := []string{SystemSocket}
	if own := ListenPath(); own != SystemSocket {
		candidates = []string{own, SystemSocket}
	}
	for _, path := range candidates {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			return path, nil
		}
	}
	return "", fmt.Errorf("%w at %s, and %s is not set", ErrNoSocket, strings.Join(candidates, " or "), SocketEnv)
}

// ListenPath returns where a daemon listens by default, which is the first
// place that [SocketPath] looks.
func ListenPath() string {
	if path := os.Getenv(SocketEnv); path != "" {
		return path
	}
	if dir := os.Getenv("XDG_RUNTIME_DIR"); dir != "" {
		return filepath.Join(dir, socketName)
	}
	return SystemSocket
}
