package tutorial

import (
	"debug/elf"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
)

var cross = flag.Bool("cross", false, "also build for arm64, which compiles the standard library again")

// block matches fenced code, with its language and its name.
var block = regexp.MustCompile("(?ms)^```(go|sh)(?: (\\S+))?\n(.*?)^```")

func TestTheTutorialWorksInAModuleOfItsOwn(t *testing.T) {
	checkout, module := testenv.Root(t), t.TempDir()
	read := func(path ...string) string {
		text, err := os.ReadFile(filepath.Join(path...))
		testenv.Must(t, err)
		return string(text)
	}
	write := func(name, text string) {
		path := filepath.Join(module, name)
		testenv.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		testenv.Must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	shell := func(script string) *exec.Cmd {
		cmd := testenv.Command(t, "sh", "-ec", script)
		cmd.Dir, cmd.Env = module, append(cmd.Env, "CHECKOUT="+checkout, "CGO_ENABLED=0", "GOWORK=off", "GOPROXY=off")
		return cmd
	}
	run := func(script string) string {
		output, err := shell(script).CombinedOutput()
		if err != nil {
			t.Fatalf("%s%v\n%s", script, err, output)
		}
		return string(output)
	}
	write("go.sum", read(checkout, "go.sum")) // with which nothing need be fetched

	printed := ""
	for _, b := range block.FindAllStringSubmatch(read(checkout, "docs", "tutorial.md"), -1) {
		switch language, name, text := b[1], b[2], b[3]; {
		case name == "":
			t.Fatalf("this block has no name:\n%s", text)
		case language == "go":
			write(name, text)
		case name != "cross" || *cross:
			printed += run(text)
		}
	}
	if !regexp.MustCompile(`(?m)^ok\s+example.com/tasks\s`).MatchString(printed) {
		t.Errorf("its test did not run:\n%s", printed)
	}
	if *cross {
		program, err := elf.Open(filepath.Join(module, "tasks-arm64"))
		testenv.Must(t, err)
		defer program.Close()
		if program.Machine != elf.EM_AARCH64 || program.Section(".interp") != nil {
			t.Errorf("the program is for %v, or is not static", program.Machine)
		}
		run("GOARCH=arm64 go test -c -o tasks-arm64.test .\n")
	}

	write("timer.go", strings.Replace(read(module, "timer.go"), "\tt.Notify()\n", "", 1))
	if output, err := shell("go test .").CombinedOutput(); err == nil || !strings.Contains(string(output), "taskList > timer: it changed without Notify") {
		t.Errorf("without its notify, the test gives %v:\n%s", err, output)
	}
}
