package daemon

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/compositord/compositord/internal/suggest"
)

const maxConfigBytes = 1 << 20

// UserConfigPath returns the file that is read when none is named, or "" for a user with no home.
func UserConfigPath() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "compositord", "compositord.toml")
}

// ReadFile changes what a TOML file sets. An error names the line of each mistake.
func (c *Config) ReadFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, maxConfigBytes+1), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return err
	} else if len(text) > maxConfigBytes {
		return fmt.Errorf("%s is over %d bytes, which is too long for a configuration", path, maxConfigBytes)
	}
	// The decoder knows all of TOML's rules, and the parser where each key is.
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := fault.Position()
			source := bytes.TrimSpace(bytes.Split(text, []byte("\n"))[line-1])
			return fmt.Errorf("%s:%d:%d: %s, in %s", path, line, column, strings.TrimPrefix(fault.Error(), "toml: "), suggest.Quote(string(source)))
		}
		return fmt.Errorf("%s: %w", path, err)
	}
	r := configReader{path: path, settings: c.settings()}
	r.parser.Reset(text)
	var table []string
	for r.parser.NextExpression() {
		if expression := r.parser.Expression(); expression.Kind == unstable.KeyValue {
			r.set(table, expression)
		} else {
			table, _ = r.key(nil, expression)
		}
	}
	return errors.Join(r.mistakes...)
}

type configReader struct {
	path     string
	settings map[string]func(string) error
	parser   unstable.Parser
	mistakes []error
}

// key returns the full key of an expression within a table, and its line.
func (r *configReader) key(table []string, expression *unstable.Node) (key []string, line int) {
	key = slices.Clone(table)
	for parts := expression.Key(); parts.Next(); {
		key, line = append(key, string(parts.Node().Data)), r.parser.Shape(parts.Node().Raw).Start.Line
	}
	return key, line
}

func (r *configReader) set(table []string, pair *unstable.Node) {
	key, line := r.key(table, pair)
	if value := pair.Value(); value.Kind == unstable.InlineTable {
		for pairs := value.Children(); pairs.Next(); {
			r.set(key, pairs.Node())
		}
	} else if err := r.apply(key, value); err != nil {
		r.mistakes = append(r.mistakes, fmt.Errorf("%s:%d: %w", r.path, line, err))
	}
}

func (r *configReader) apply(key []string, value *unstable.Node) error {
	name, last := strings.Join(key, "."), key[len(key)-1]
	set := r.settings[name]
	switch {
	case set == nil && r.settings[last] != nil:
		return fmt.Errorf("%s belongs above the first [table]", last)
	case set == nil && r.settings["limits."+last] != nil:
		return fmt.Errorf("%s belongs under [limits]", last)
	case set == nil:
		return suggest.Unknown("setting", name, slices.Sorted(maps.Keys(r.settings)))
	case value.Kind == unstable.Array:
		return fmt.Errorf("%s takes one value, not a list", name)
	}
	err := set(string(value.Data))
	if errors.Is(err, strconv.ErrSyntax) {
		err = errors.New("it must be true or false")
	}
	if err != nil {
		return fmt.Errorf("%s cannot be %s: %w", name, suggest.Quote(string(value.Data)), err)
	}
	return nil
}
