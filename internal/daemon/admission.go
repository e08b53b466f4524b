package daemon

import (
	"errors"
	"fmt"
	"net"
	"os/user"
	"slices"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/compositord/compositord/internal/engine"
)

// admission says whom the daemon serves, on the socket and on the bus. The
// socket's mode and the bus's policy say the same, but a careless edit can undo them.
type admission struct {
	owner uint32
	group *user.Group // nil for none
}

// Admit lets in the daemon's own user, root, and the members of its group.
func (a admission) Admit(uid uint32, groups []uint32) error {
	switch {
	case uid == a.owner, uid == 0:
		return nil
	case a.group == nil:
		return fmt.Errorf("user %d is not admitted: this daemon serves only user %d", uid, a.owner)
	case !slices.ContainsFunc(groups, func(gid uint32) bool { return strconv.FormatUint(uint64(gid), 10) == a.group.Gid }):
		return fmt.Errorf("user %d is not admitted: join the group %s, and log in again", uid, a.group.Name)
	}
	return nil
}

// identify asks the kernel who made a connection, and returns an error unless they are admitted.
func (a admission) identify(conn *net.UnixConn) (peer engine.Peer, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return peer, err
	}
	err = control(raw, func(fd int) error {
		who, err := unix.GetsockoptUcred(fd, unix.SOL_SOCKET, unix.SO_PEERCRED)
		if err != nil {
			return err
		}
		peer = engine.Peer{PID: uint32(who.Pid), UID: who.Uid}
		groups, err := peerGroups(fd)
		if err != nil {
			return err
		}
		return a.Admit(who.Uid, append(groups, who.Gid))
	})
	return peer, err
}

// peerGroups returns the supplementary groups that the peer had when it connected.
func peerGroups(fd int) ([]uint32, error) {
	const gidBytes = 4
	for size := uint32(32 * gidBytes); ; {
		groups := make([]uint32, size/gidBytes)
		_, _, errno := unix.Syscall6(unix.SYS_GETSOCKOPT, uintptr(fd), unix.SOL_SOCKET, unix.SO_PEERGROUPS,
			uintptr(unsafe.Pointer(&groups[0])), uintptr(unsafe.Pointer(&size)), 0)
		if errno == 0 {
			return groups[:size/gidBytes], nil
		} else if !errors.Is(errno, unix.ERANGE) { // which comes with the size that is needed
			return nil, fmt.Errorf("reading the client's groups: %w", errno)
		}
	}
}
