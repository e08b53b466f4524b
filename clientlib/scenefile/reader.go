package scenefile

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/compositord/compositord/ipc"
)

// reader parses documents into specs, one after another. It touches no node, so
// it can run beside the UI goroutine.
type reader struct {
	cursor
	options Options

	styleCursor cursor
	sheets      map[string]*sheet // by their JSON
	pictures    map[string]knownPicture

	// The size of the document so far.
	nodes, ids, imageBytes int
	depth                  uint32
}

// maxRemembered bounds each of a reader's caches. One that is full starts again.
const maxRemembered = 4096

func remember[T any](cache map[string]T, key string, value T) {
	if len(cache) >= maxRemembered {
		clear(cache)
	}
	cache[key] = value
}

// newReader returns a reader that shares images through pictures, which no other may be using.
func (s *Scene) newReader(pictures map[string]knownPicture) *reader {
	return &reader{options: s.options, sheets: map[string]*sheet{}, pictures: pictures}
}

// read parses the whole of d with parse.
func (r *reader) read(d *document, parse func() error) error {
	r.start(d, 0, len(d.data))
	r.nodes, r.ids, r.imageBytes, r.depth = 0, 0, 0, 0
	if err := parse(); err != nil {
		return err
	}
	return r.end()
}

// asUTF8 drops a byte-order mark, and decodes UTF-16 that has one.
func asUTF8(input io.Reader) io.Reader {
	return transform.NewReader(input, unicode.BOMOverride(transform.Nop))
}

// checkLimit words the breach of a limit as the daemon does.
func checkLimit(format string, amount int, limit uint32, name string) error {
	if amount <= int(limit) {
		return nil
	}
	return fmt.Errorf(format+"; the limit is %d (limits.%s)", amount, limit, name)
}

func checkSize(limits ipc.Limits, nodes int, depth uint32) error {
	if err := checkLimit("tree is %d deep", int(depth), limits.Depth, "depth"); err != nil {
		return err
	}
	return checkLimit("scene has %d nodes", nodes, limits.Nodes, "nodes")
}
