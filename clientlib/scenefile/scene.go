package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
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
}

// Scene is a valid scene file, which can be opened once.
type Scene struct {
	options Options
	source  *document // until the scene is shown
	window  ui.Window
	// pictures passes from the reader of the file to that of its updates.
	pictures map[string]knownPicture

	// Once the scene is open, these belong to the UI goroutine.
	root   *node
	ids    map[string]*node
	nodes  int
	report func(Event)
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
	data, err := io.ReadAll(io.LimitReader(asUTF8(input), maxDocumentBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxDocumentBytes {
		return nil, fmt.Errorf("%s is longer than the limit of %d bytes", options.Name, maxDocumentBytes)
	}
	s := &Scene{options: options, source: &document{options.Name, data}, ids: map[string]*node{}, pictures: map[string]knownPicture{}}
	s.window.Title = strings.TrimSuffix(filepath.Base(options.Name), ".json")

	var root *spec
	r := s.newReader()
	if err := r.read(s.source, func() (err error) { root, err = r.scene(&s.window); return err }); err != nil {
		return nil, err
	}
	e := edit{scene: s, document: s.source}
	if s.root, err = e.create(nil, root); err == nil {
		err = e.checkIDs()
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

var (
	sceneKeys = []string{"version", "title", "width", "height", "scheme", "theme", "root"}
	// schemes is in the order of [ui.Scheme].
	schemes = []string{"system", "light", "dark"}
)

func (r *reader) scene(window *ui.Window) (root *spec, err error) {
	at := r.next()
	err = r.object(`a scene, which is an object with a "root"`, func(name []byte) (err error) {
		if null, err := r.null(); null && slices.Contains(sceneKeys, string(name)) {
			return err
		}
		switch string(name) {
		case "version":
			_, err = parseText(&r.cursor, parseVersion)
		case "title":
			window.Title, err = r.text()
		case "width":
			window.Width, err = parseText(&r.cursor, parseSide)
		case "height":
			window.Height, err = parseText(&r.cursor, parseSide)
		case "scheme":
			var scheme int
			scheme, err = r.choose("scheme", schemes)
			window.Scheme = ui.Scheme(scheme)
		case "theme":
			window.Theme, err = r.theme()
		case "root":
			root, err = r.node()
		default:
			err = suggest.Unknown("key", string(name), sceneKeys)
		}
		return err
	})
	if err == nil && root == nil {
		err = r.errorf(at, `the scene has no "root"`)
	}
	return root, err
}

func parseVersion(text string) (float32, error) {
	version, err := parseNumber(text)
	if err == nil && version != Version {
		err = fmt.Errorf("the scene is in version %v of the format, and this program reads version %d", version, Version)
	}
	return version, err
}

func parseSide(text string) (float32, error) {
	pixels, err := parseNumber(text)
	if err == nil && pixels <= 0 {
		err = errors.New("a window's size must be positive; leave it out to fit the content")
	}
	return pixels, err
}

func (r *reader) theme() (ui.Theme, error) {
	theme := ui.Theme{}
	return theme, r.object("an object of named colours", func(key []byte) (err error) {
		name := strings.TrimPrefix(string(key), "--")
		if _, taken := theme[name]; taken {
			return fmt.Errorf("duplicate token %s", suggest.Quote(name))
		}
		if err = property.CheckToken(name); err == nil {
			theme[name], err = r.themeColor()
		}
		return err
	})
}

// themeColor reads one colour for both schemes, or an object with one for each.
func (r *reader) themeColor() (c ui.ThemeColor, err error) {
	if r.json.PeekKind() != '{' {
		c.Light, err = parseText(&r.cursor, parsePlainColor)
		return ui.ThemeColor{Light: c.Light, Dark: c.Light}, err
	}
	at, missing := r.next(), map[string]*ui.Color{"light": &c.Light, "dark": &c.Dark}
	err = r.object("a theme colour", func(name []byte) (err error) {
		color := missing[string(name)]
		if color == nil {
			return suggest.Unknown("key", string(name), schemes[1:])
		}
		delete(missing, string(name))
		*color, err = parseText(&r.cursor, parsePlainColor)
		return err
	})
	if err == nil && len(missing) > 0 {
		err = r.errorf(at, `a theme colour needs both "light" and "dark", or is one colour`)
	}
	return c, err
}

func parsePlainColor(text string) (ui.Color, error) {
	c, err := property.ParseColor(text)
	if err == nil && c.Token != "" {
		err = errors.New("a theme colour cannot refer to another colour")
	}
	return c, err
}
