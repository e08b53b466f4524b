package ctl

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// saveTime is how long a file must be left alone before it is read, since an editor saves in several steps.
const saveTime = 40 * time.Millisecond

// watcher follows a file's name and not its inode, because many editors rename a
// new file over the old.
type watcher struct {
	*fsnotify.Watcher
	path, target string // they differ if path goes through a symbolic link
}

func watch(path string) (w *watcher, err error) {
	if file, err := os.Stat(path); err != nil {
		return nil, err
	} else if !file.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot watch %s: it is not a regular file", path)
	}
	// A folder has one name to the watcher, however it is reached.
	dir, err := resolve(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	w = &watcher{path: filepath.Join(dir, filepath.Base(path))}
	if w.Watcher, err = fsnotify.NewWatcher(); err == nil {
		if err = errors.Join(w.Add(dir), w.follow()); err != nil {
			w.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", path, err)
	}
	return w, nil
}

func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// follow also watches the file that a link now leads to.
func (w *watcher) follow() error {
	target, err := resolve(w.path)
	if err != nil {
		return err
	}
	w.target = target
	return w.Add(filepath.Dir(target))
}

// each calls saved after every save, until that fails or ctx ends.
func (w *watcher) each(ctx context.Context, saved func(context.Context) error) error {
	var quiet <-chan time.Time
	for {
		select {
		case event := <-w.Events:
			if (event.Name == w.path || event.Name == w.target) && event.Has(fsnotify.Create|fsnotify.Write) {
				quiet = time.After(saveTime)
			}
		case err := <-w.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return err
			}
			quiet = time.After(saveTime)
		case <-quiet:
			_ = w.follow() // a file that has gone is reported by reading it
			if err := saved(ctx); err != nil {
				return err
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
