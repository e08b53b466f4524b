package clientlib

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"
)

// quietSocket reads and writes a socket without telling the Go scheduler, which is
// safe because these calls never block. An ordinary system call in an idle process
// wakes the runtime's monitor thread, and that costs more than a small frame does.
type quietSocket struct {
	net.Conn
	raw syscall.RawConn
}

// maxQuietBytes keeps one call short, since it cannot be preempted.
const maxQuietBytes = 256 << 10

func quieted(conn net.Conn) net.Conn {
	if socket, ok := conn.(*net.UnixConn); ok {
		if raw, err := socket.SyscallConn(); err == nil {
			return quietSocket{conn, raw}
		}
	}
	return conn
}

func (s quietSocket) Read(p []byte) (int, error) {
	n, err := transfer(s.raw.Read, "read", syscall.SYS_READ, p)
	if n == 0 && err == nil && len(p) > 0 {
		err = io.EOF
	}
	return n, err
}

func (s quietSocket) Write(p []byte) (written int, err error) {
	for written < len(p) && err == nil {
		var n int
		n, err = transfer(s.raw.Write, "write", syscall.SYS_WRITE, p[written:])
		written += n
	}
	return written, err
}

// transfer makes one successful read or write, using whenReady to wait for the socket.
func transfer(whenReady func(func(fd uintptr) bool) error, name string, call uintptr, p []byte) (int, error) {
	var result struct {
		n     uintptr
		errno syscall.Errno
	}
	if err := whenReady(func(fd uintptr) bool {
		size := uintptr(min(len(p), maxQuietBytes))
		result.n, _, result.errno = syscall.RawSyscall(call, fd, uintptr(unsafe.Pointer(unsafe.SliceData(p))), size)
		return result.errno != syscall.EAGAIN
	}); err != nil {
		return 0, err
	}
	if result.errno != 0 {
		return 0, os.NewSyscallError(name, result.errno)
	}
	return int(result.n), nil
}
