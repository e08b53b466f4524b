package renderer

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/compositord/compositord/internal/testenv"
)

func TestChoiceIsAFlag(t *testing.T) {
	var choice Choice
	flags := pflag.NewFlagSet("test", pflag.ContinueOnError)
	flags.Var(&choice, "renderer", "")
	for _, want := range []Choice{GPU, CPU, Auto} {
		if err := flags.Parse([]string{"--renderer", want.String()}); err != nil || choice != want {
			t.Errorf("%v parsed as %v, %v", want, choice, err)
		}
	}
	if err := choice.UnmarshalText([]byte("vulkan")); err == nil || !strings.Contains(err.Error(), "auto, gpu or cpu") {
		t.Errorf("an unknown name gave %v", err)
	}
}

// Libraries are loaded once in a process, so each case runs in one of its own,
// which describes what it opened and loaded.
const caseVariable = "RENDERER_TEST_CASE"

func TestMain(m *testing.M) {
	switch devices := os.Getenv(caseVariable); devices {
	case "":
		m.Run()
		return
	case "gpu":
		if painter, _, err := Open(GPU); err != nil {
			fmt.Print(err)
		} else {
			fmt.Print(painter.Name())
		}
	default:
		painter, why := openBest(devices, nil)
		fmt.Print(painter.Name(), ": ", why)
	}
	maps, _ := os.ReadFile("/proc/self/maps")
	for _, library := range []string{"libwgpu_native", "libvulkan_lvp"} {
		if strings.Contains(string(maps), library) {
			fmt.Print(" +", library)
		}
	}
}

func TestOpen(t *testing.T) {
	withGPU := t.TempDir()
	testenv.Must(t, os.WriteFile(filepath.Join(withGPU, "nvidiactl"), nil, 0o600))
	const (
		noLibrary = "COMPOSITORD_WGPU_LIBRARY=/absent.so"
		noDriver  = "VK_LOADER_DRIVERS_SELECT=absent"
		software  = "VK_LOADER_DRIVERS_SELECT=*lvp*"
	)
	// This hides any real GPU, and leaves the software driver to be filtered out.
	manifests, _ := filepath.Glob("/usr/share/vulkan/icd.d/lvp_icd*.json")
	if len(manifests) == 0 {
		t.Fatal("Mesa's software Vulkan driver is not installed")
	}
	onlySoftwareInstalled := "VK_DRIVER_FILES=" + strings.Join(manifests, ":")
	for name, c := range map[string]struct{ open, env, want string }{
		"gpu takes software":     {"gpu", software, `^gpu \+libwgpu_native \+libvulkan_lvp$`},
		"gpu with no library":    {"gpu", noLibrary, `^cannot load .*/absent.so.*make setup.*--renderer cpu$`},
		"gpu with no driver":     {"gpu", noDriver, `^WebGPU found no adapter; install .*--renderer cpu \+libwgpu_native$`},
		"auto with no device":    {t.TempDir(), software, `^cpu: there is no GPU device$`},
		"auto with no library":   {withGPU, noLibrary, `^cpu: the GPU cannot be used: cannot load .*27$`},
		"auto loads no software": {withGPU, onlySoftwareInstalled, `^cpu: .*found no adapter.*\) \+libwgpu_native$`},
		"auto refuses software":  {withGPU, software, `^cpu: .*is software`},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := testenv.Command(t, os.Args[0])
			cmd.Env = append(cmd.Env, caseVariable+"="+c.open, c.env)
			output, err := cmd.CombinedOutput()
			if err != nil || !regexp.MustCompile(c.want).Match(output) {
				t.Errorf("got %q, %v; want %s", output, err, c.want)
			}
		})
	}
}
