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

// watchedFile is whichever file has a name, as that is rotated. Its growth is waited for, not polled.
type watchedFile struct {
	*os.File
	size       int64
	watcher    *fsnotify.Watcher // nil unless it is a regular file
	superseded bool              // the name has passed to another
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
			f.size, err = info.Size(), f.watch()
		}
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// watch also takes in the directories in which a successor would appear. One that may
// not be listed cannot be watched, which is no reason to refuse its file.
func (f *watchedFile) watch() error {
	_ = f.watcher.Add(filepath.Dir(f.Name()))
	if target, err := filepath.EvalSymlinks(f.Name()); err == nil {
		_ = f.watcher.Add(filepath.Dir(target))
	}
	return f.watcher.Add(f.Name())
}

func (f *watchedFile) source() source {
	s := source{name: filepath.Base(f.Name()), reader: f, size: f.size}
	if f.watcher != nil {
		s.more = f.more
	}
	return s
}

func (f *watchedFile) more(ctx context.Context) (restarted bool, err error) {
	for {
		if !f.superseded {
			if err := f.wait(ctx); err != nil {
				return false, err
			}
		}
		// A writer goes on with a renamed file for a while. It is done once the new one
		// has something in it, so that is looked at first.
		named, missing := os.Stat(f.Name())
		held, statErr := f.Stat()
		at, seekErr := f.Seek(0, io.SeekCurrent)
		if err := errors.Join(statErr, seekErr); err != nil {
			return false, err
		}
		switch f.superseded = missing == nil && named.Size() > 0 && !os.SameFile(named, held); {
		case held.Size() > at:
			return false, nil
		case f.superseded:
			return true, f.reopen()
		case held.Size() < at: // truncated
			_, err = f.Seek(0, io.SeekStart)
			return true, err
		}
	}
}

func (f *watchedFile) wait(ctx context.Context) error {
	select {
	case <-f.watcher.Events:
	case err := <-f.watcher.Errors:
		if !errors.Is(err, fsnotify.ErrEventOverflow) {
			return err
		}
	case <-ctx.Done():
		return ctx.Err()
	}
	return nil
}

func (f *watchedFile) reopen() error {
	next, err := os.Open(f.Name())
	if err != nil {
		return err
	}
	old := f.File
	f.File, f.superseded = next, false
	return errors.Join(old.Close(), f.watch())
}

func (f *watchedFile) Close() error {
	if f.watcher != nil {
		return errors.Join(f.watcher.Close(), f.File.Close())
	}
	return f.File.Close()
}
