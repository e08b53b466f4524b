package daemon

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/internal/testenv"
)

func readConfig(t *testing.T, text string) (Config, error) {
	config, path := DefaultConfig(), filepath.Join(t.TempDir(), "c.toml")
	testenv.Must(t, os.WriteFile(path, []byte(text), 0o600))
	err := config.ReadFile(path)
	return config, err
}

func TestAConfigurationReadsTheSameHoweverItIsSaved(t *testing.T) {
	const top = "# für den Kiosk\ndisplay = ':1.0'\nheadless = true\nrenderer = \"cpu\" # no GPU\nscale = 1.5\n"
	const clean = top + "[limits]\nnodes = 1_000\nimage_bytes = \"1.5 MiB\"\natlas_bytes = 2_000_000\n"
	want := DefaultConfig()
	want.Display, want.Headless, want.Renderer, want.Scale = ":1.0", true, renderer.CPU, 1.5
	want.Limits.Nodes, want.Limits.ImageBytes, want.AtlasBytes = 1000, 3<<19, 2e6
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	testenv.Must(t, err)
	for name, text := range map[string]string{
		"clean": clean, "no last newline": strings.TrimSpace(clean), "UTF-16": wide,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"dotted":       top + "limits.nodes = 1000\nlimits.image_bytes = 1572864\nlimits.atlas_bytes = '2MB'",
		"inline":       top + "limits = {nodes = 0x3e8, image_bytes = '1536kib', atlas_bytes = 2e6}",
	} {
		if got, err := readConfig(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, %v", name, got, err)
		}
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"\r\n\r\nrendrer = 'cpu'":             `:3: unknown setting "rendrer"; did you mean "renderer"?`,
		"[limit]\nnode = 3":                   `:2: unknown setting "limit.node"; did you mean "limits.nodes"?`,
		"[limits]\ndisplay = ':0'":            ":2: display belongs above the first [table]",
		"nodes = 5":                           ":1: nodes belongs under [limits]",
		"renderer = 'metal'":                  "use auto, gpu or cpu",
		"renderer = cpu":                      `in "renderer = cpu"`,
		"bus = ['system']":                    ":1: bus takes one value",
		"headless = 'yes'":                    `headless cannot be "yes": it must be true or false`,
		"scale = nan":                         "from 0.25 to 8",
		"scale = 1\nscale = 2":                ":2:",
		"display = 0":                         `looks like ":0"`,
		"xauthority = '~/.Xauthority'":        "must start with /",
		"group = 'no such group'":             "no such group",
		"log_level = 'loud'":                  "debug, info, warn and error",
		"[limits]\ndepth = 5000":              `:2: limits.depth cannot be "5000": it must be a whole number from 1 to 1024`,
		"[limits]\nwindows = 0":               "from 1 to",
		"[limits]\ngpu_bytes = '2 gigs'":      `like "256 MiB"`,
		"[limits]\ngpu_bytes = nan":           `like "256 MiB"`,
		"[limits]\nimage_bytes = '5 GiB'":     "to 4294967295 bytes",
		"bus = 'sesion'\nrenderer = 'vulkan'": `:2: renderer cannot be "vulkan"`,
		"[limits":                             ":1:",
		"display = \"\xff\"":                  ":1:",
		strings.Repeat("#", 2<<20):            "too long",
	} {
		if _, err := readConfig(t, text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "c.toml") {
			t.Errorf("%.40q gives %v, want %s", text, err, want)
		}
	}
}

func TestTheShippedFileAndTheManualsHaveEverySetting(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join("..", "..", name))
		testenv.Must(t, err)
		return string(text)
	}
	shipped, want := read("packaging/system/compositord.toml"), DefaultConfig()
	want.Display, want.Xauthority = ":0", "/etc/compositord/Xauthority"
	if got, err := readConfig(t, regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(shipped, "$1")); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("with its comments taken off, the shipped file gives %+v, %v", got, err)
	}
	for key := range want.settings() {
		pages := []string{"packaging/compositord.1", "docs/service.md"}
		name, isLimit := strings.CutPrefix(key, "limits.")
		if isLimit {
			pages = []string{"packaging/compositord.1", "docs/limits.md", "packaging/system/compositord.toml"}
		}
		for _, page := range pages {
			if !regexp.MustCompile(`\b` + name + `\b`).MatchString(read(page)) {
				t.Errorf("%s lacks %s", page, key)
			}
		}
	}
}
