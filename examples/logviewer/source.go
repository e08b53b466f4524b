package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/fsnotify/fsnotify"
)

// source is where a log comes from.
type source struct {
	name   string
	reader io.Reader
	size   int64 // when it was opened, or 0 if that is unknown
	// more waits at the end until there may be more, and says whether that is from
	// the start again. It is nil if the end is final.
	more func(context.Context) (restarted bool, err error)
}

// chunk is what one read adds to the log.
type chunk struct {
	lines []line
	// unfinished says that the last line has no end yet, and that the next chunk's first replaces it.
	unfinished bool
	read       int64 // bytes so far
	ended      bool  // there is no more, for now
	err        error
}

// The first read is small, so that the first screen does not wait for a large one.
const firstRead, largestRead = 16 << 10, 512 << 10

// read sends chunks until the source or ctx ends, and then closes the channel.
func (s source) read(ctx context.Context, chunks chan<- chunk) {
	defer close(chunks)
	var (
		lines  splitter
		total  int64
		buffer = make([]byte, firstRead)
	)
	send := func(c chunk) {
		c.read = total
		select {
		case chunks <- c:
		case <-ctx.Done():
		}
	}
	for ctx.Err() == nil {
		n, err := s.reader.Read(buffer)
		if total += int64(n); n > 0 {
			send(lines.split(buffer[:n]))
		}
		if n == len(buffer) && n < largestRead {
			buffer = make([]byte, 2*n)
		}
		if errors.Is(err, io.EOF) {
			if send(chunk{ended: true}); s.more == nil {
				return
			}
			var restarted bool
			if restarted, err = s.more(ctx); restarted {
				send(lines.restart())
			}
		}
		if err != nil {
			send(chunk{ended: true, err: err})
			return
		}
	}
}

// watchedFile is a file whose growth is waited for, not polled.
type watchedFile struct {
	*os.File
	size    int64
	watcher *fsnotify.Watcher // nil unless it is a regular file
}

func openFile(path string) (*watchedFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &watchedFile{File: file}
	info, err := file.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = fmt.Errorf("%s is a directory", path)
	case info.Mode().IsRegular():
		if f.watcher, err = fsnotify.NewWatcher(); err == nil {
			f.size, err = info.Size(), f.watcher.Add(path)
		}
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *watchedFile) source() source {
	s := source{name: filepath.Base(f.Name()), reader: f, size: f.size}
	if f.watcher != nil {
		s.more = f.more
	}
	return s
}

func (f *watchedFile) more(ctx context.Context) (restarted bool, err error) {
	select {
	case <-f.watcher.Events:
	case err := <-f.watcher.Errors:
		if !errors.Is(err, fsnotify.ErrEventOverflow) {
			return false, err
		}
	case <-ctx.Done():
		return false, ctx.Err()
	}
	info, statErr := f.Stat()
	at, seekErr := f.Seek(0, io.SeekCurrent)
	if err = errors.Join(statErr, seekErr); err != nil || info.Size() >= at {
		return false, err
	}
	_, err = f.Seek(0, io.SeekStart) // it has been truncated
	return true, err
}

func (f *watchedFile) Close() error {
	if f.watcher != nil {
		return errors.Join(f.watcher.Close(), f.File.Close())
	}
	return f.File.Close()
}
