package scenefile

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc"
)

// Version is the version of the format that this package reads.
const Version = 1

// maxDocumentBytes bounds a scene file, and a line of updates.
const maxDocumentBytes = 256 << 20

// Options says how a scene and its updates are read.
type Options struct {
	// Name is what errors call the scene.
	Name string
	// ImageDir is where the paths of images start. If it is empty no file is ever
	// opened, and an image with a path is an error.
	ImageDir string
	// Limits are those of the daemon, so that a breach is refused with its place.
	// The zero value is the default limits.
	Limits ipc.Limits
	// Reserve, if set, is told how many bytes the scene holds after each change, and
	// refuses the change with an error. Once the scene is open, it runs on the UI goroutine.
	Reserve func(bytes int) error
}

// Scene is a valid scene file, which can be opened once.
type Scene struct {
	options Options
	source  *document // until the scene is shown
	keep    bool
	// pictures passes from the reader of the file to that of Feed.
	pictures map[string]knownPicture

	// Once the scene is open, these belong to the UI goroutine.
	stage
	top    node // its one child is the root
	ids    map[string]*node
	nodes  int
	held   int // the nodes' weight
	report func(Event)
}

// stage is what a scene has besides its nodes. Its parts are immutable.
type stage struct {
	window    ui.Window
	keyframes *keyframes
}

// ReadFile reads a scene file, and the images that it names relative to itself.
func ReadFile(path string, limits ipc.Limits) (*Scene, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file, Options{Name: path, ImageDir: filepath.Dir(path), Limits: limits})
}

// Read reads a scene. A mistake in it is an [*Error].
func Read(input io.Reader, options Options) (*Scene, error) {
	options.Name, options.Limits = cmp.Or(options.Name, "scene"), cmp.Or(options.Limits, ipc.DefaultLimits())
	s := &Scene{options: options, pictures: map[string]knownPicture{}}
	r := s.newReader(s.pictures)
	f, err := r.file(input)
	if err != nil {
		return nil, err
	}
	s.source, s.keep, s.top.scene, s.ids = &f.document, f.keep, s, make(map[string]*node, r.ids)
	e := edit{scene: s, document: s.source}
	if err = e.load(f); err == nil {
		err = e.finish()
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// file is a scene file as it was written.
type file struct {
	document
	stage
	keep bool
	root *spec
}

func (r *reader) file(input io.Reader) (*file, error) {
	name := r.options.Name
	data, err := io.ReadAll(io.LimitReader(asUTF8(input), maxDocumentBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxDocumentBytes {
		return nil, fmt.Errorf("%s is longer than the limit of %d bytes", name, maxDocumentBytes)
	}
	f := &file{document: document{name, data}, stage: stage{keyframes: new(keyframes)}}
	err = r.read(&f.document, func() error {
		at := r.next()
		err := r.object(`a scene, which is an object with a "root"`, func(name []byte) error { return r.sceneKey(f, string(name)) })
		if err == nil && f.root == nil {
			err = r.errorf(at, `the scene has no "root"`)
		}
		return err
	})
	f.window.Title = cmp.Or(f.window.Title, strings.TrimSuffix(filepath.Base(name), ".json"))
	return f, err
}

// sceneKeys are those of a scene that do not describe its window.
var sceneKeys = []string{"$schema", "version", "keep", "keyframes", "root"}

func (r *reader) sceneKey(f *file, name string) (err error) {
	if !slices.Contains(sceneKeys, name) {
		set, err := r.windowKey(name, sceneKeys...)
		if err == nil {
			set(&f.window)
		}
		return err
	}
	if null, err := r.null(); null {
		return err
	}
	switch name {
	case "$schema":
		_, err = r.text()
	case "version":
		_, err = parseText(&r.cursor, parseVersion)
	case "keep":
		f.keep, err = flagType.read(r)
	case "keyframes":
		f.keyframes, err = r.keyframes()
	case "root":
		f.root, err = r.node()
	}
	return err
}

func parseVersion(text string) (float64, error) {
	version, err := parseNumber(text)
	if err == nil && version != Version {
		err = fmt.Errorf("the scene is in version %v of the format, and this program reads version %d", version, Version)
	}
	return version, err
}
