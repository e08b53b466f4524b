package scenefile

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
	"github.com/compositord/compositord/ipc/property"
)

// windowKey is a key that describes the window: in a scene, or in an update's "window".
type windowKey struct {
	name, doc string
	schema    schema
	read      func(*reader) (func(*ui.Window), error)
	copy      func(to, from *ui.Window)
}

// windowOption makes a key whose value replaces a field, and whose null resets it.
func windowOption[T any](name string, t valueType[T], doc string, field func(*ui.Window) *T) windowKey {
	read := func(r *reader) (func(*ui.Window), error) {
		var value T
		null, err := r.null()
		if !null {
			value, err = t.read(r)
		}
		return func(w *ui.Window) { *field(w) = value }, err
	}
	return windowKey{name, doc, t.schema, read, func(to, from *ui.Window) { *field(to) = *field(from) }}
}

var (
	sideType = parsed(schema{"type": "number", "exclusiveMinimum": 0}, parseSide)
	// schemes is in the order of [ui.Scheme].
	schemes = []string{"system", "light", "dark"}

	windowKeys = []windowKey{
		windowOption("title", textType, "The window's title.", func(w *ui.Window) *string { return &w.Title }),
		windowOption("width", sideType, "Logical pixels. Without it, the window fits its content.", func(w *ui.Window) *float32 { return &w.Width }),
		windowOption("height", sideType, "Logical pixels. Without it, the window fits its content.", func(w *ui.Window) *float32 { return &w.Height }),
		windowOption("min-width", pixelsType, "Bounds the window's size.", func(w *ui.Window) *float32 { return &w.MinWidth }),
		windowOption("min-height", pixelsType, "Bounds the window's size.", func(w *ui.Window) *float32 { return &w.MinHeight }),
		windowOption("max-width", pixelsType, "Bounds the window's size.", func(w *ui.Window) *float32 { return &w.MaxWidth }),
		windowOption("max-height", pixelsType, "Bounds the window's size.", func(w *ui.Window) *float32 { return &w.MaxHeight }),
		windowOption("fullscreen", flagType, "Covers a monitor, with no frame.", func(w *ui.Window) *bool { return &w.FullScreen }),
		windowOption("app-id", nameType, "Lets the desktop group windows and find a .desktop file.", func(w *ui.Window) *string { return &w.AppID }),
		windowOption("icon", pictureType, "An image file, of at most 1024 pixels a side.", func(w *ui.Window) **ui.Picture { return &w.Icon }),
		windowOption("slot", nameType, "Fills another process's slot of this name, in place of a window.", func(w *ui.Window) *string { return &w.Slot }),
		windowOption("slot-owner", pointerTo(uidType), "The uid that offers the slot, if it is not the scene's own.", func(w *ui.Window) **uint32 { return &w.SlotOwner }),
		windowOption("scheme", oneOf[ui.Scheme]("scheme", schemes...), "Which of its two values a theme colour takes.", func(w *ui.Window) *ui.Scheme { return &w.Scheme }),
		{"theme", "Colours by name, for var(--name).", themeSchema, (*reader).theme, func(to, from *ui.Window) { to.Theme = maps.Clone(from.Theme) }},
	}
	windowKeyNames = namesOf(windowKeys, func(k windowKey) string { return k.name })
)

// windowKey reads the value of a key of the window. others are the keys that may stand beside it.
func (r *reader) windowKey(name string, others ...string) (func(*ui.Window), error) {
	for _, key := range windowKeys {
		if key.name == name {
			return key.read(r)
		}
	}
	return nil, suggest.Unknown("key", name, append(others, windowKeyNames...))
}

// checkChange reports a change to a key that is read only when the window opens.
func checkChange(was, now *ui.Window) error {
	if was.Slot != now.Slot || was.AppID != now.AppID || !reflect.DeepEqual(was.SlotOwner, now.SlotOwner) {
		return errors.New(`"slot", "slot-owner" and "app-id" cannot change while the window is open`)
	}
	return nil
}

func parseSide(text string) (float32, error) {
	pixels, err := parseCoordinate(text)
	if err == nil && pixels <= 0 {
		err = errors.New("a window's size must be positive; leave it out to fit the content")
	}
	return pixels, err
}

var (
	colorSchema = schema{"type": "string"}
	themeSchema = mapOf(anyOf(colorSchema, record(schema{"light": colorSchema, "dark": colorSchema}, "light", "dark")))
)

// theme reads colours that are merged into the window's. A null removes one, or them all.
func (r *reader) theme() (func(*ui.Window), error) {
	if null, err := r.null(); null {
		return func(w *ui.Window) { w.Theme = nil }, err
	}
	theme, removed := ui.Theme{}, []string{}
	err := r.object("an object of named colours", func(key []byte) (err error) {
		name := strings.TrimPrefix(string(key), "--")
		if _, taken := theme[name]; taken {
			return fmt.Errorf("duplicate token %s", suggest.Quote(name))
		}
		if null, err := r.null(); null {
			removed = append(removed, name)
			return err
		}
		if err = property.CheckToken(name); err == nil {
			theme[name], err = r.themeColor()
		}
		return err
	})
	return func(w *ui.Window) {
		merged := ui.Theme{}
		maps.Copy(merged, w.Theme)
		for _, name := range removed {
			delete(merged, name)
		}
		maps.Copy(merged, theme)
		w.Theme = merged
	}, err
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
