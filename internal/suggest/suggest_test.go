package suggest_test

import (
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/suggest"
)

func TestUnknown(t *testing.T) {
	few, many := []string{"text", "style"}, strings.Fields("a b c d e f g h i j k l children")
	for _, c := range []struct {
		name  string
		known []string
		want  string
	}{
		{"STILE", few, `unknown key "STILE"; did you mean "style"?`},
		{"colour", few, `unknown key "colour"; expected one of text, style`},
		{"childish-things", many, `unknown key "childish-things"; the nearest known is "children"`},
		{"\x1b" + strings.Repeat("é", 500), nil, `unknown key "\x1b` + strings.Repeat("é", 29) + `…"`},
	} {
		if got := suggest.Unknown("key", c.name, c.known).Error(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
