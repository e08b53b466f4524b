package ctl

import (
	"cmp"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// polled reads a blocking file, such as standard input, only once it has something
// to read. While a goroutine is blocked in read, the runtime's monitor thread wakes
// some thirty times, which costs more than an update does. The file cannot be made
// non-blocking, because other processes share that flag.
type polled struct {
	file *os.File
	// poller is an epoll instance that holds file. It is ours, so the runtime may wait for it.
	poller *os.File
}

// poll returns a reader of input, which is input itself if that cannot be polled,
// as a regular file cannot. Closing the reader leaves input open.
func poll(input io.Reader) io.ReadCloser {
	if file, ok := input.(*os.File); ok {
		if poller, err := newPoller(file); err == nil {
			return polled{file, poller}
		}
	}
	return io.NopCloser(input)
}

func newPoller(file *os.File) (*os.File, error) {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	err = cmp.Or(unix.SetNonblock(fd, true), unix.EpollCtl(fd, unix.EPOLL_CTL_ADD, int(file.Fd()), &unix.EpollEvent{Events: unix.EPOLLIN}))
	if err != nil {
		unix.Close(fd)
		return nil, err
	}
	return os.NewFile(uintptr(fd), "poller"), nil
}

func (p polled) Read(data []byte) (int, error) {
	poller, err := p.poller.SyscallConn()
	if err == nil {
		err = poller.Read(func(fd uintptr) (ready bool) {
			count, _ := unix.EpollWait(int(fd), make([]unix.EpollEvent, 1), 0)
			return count != 0
		})
	}
	if err != nil {
		return 0, err
	}
	return p.file.Read(data)
}

func (p polled) Close() error { return p.poller.Close() }
