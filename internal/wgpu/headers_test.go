package wgpu

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// declarations type-checks the files that mirror the headers, so that nothing
// can be added to them and escape the test.
func declarations(t *testing.T) *types.Scope {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range []string{"constants.go", "descriptors.go", "structs.go"} {
		file, err := parser.ParseFile(positions, name, nil, 0)
		must(t, err)
		files = append(files, file)
	}
	checked, err := new(types.Config).Check("wgpu", positions, files, nil)
	must(t, err)
	return checked.Scope()
}

// assertions is a C program that prints whichever of its claims are false.
type assertions struct {
	strings.Builder
	types.Sizes
	count int
}

func (a *assertions) equal(c string, want any) {
	fmt.Fprintf(a, "if ((%s) != %vull) puts(\"%[1]s is not %[2]v\");\n", c, want)
	a.count++
}

func cType(name string) string { return "WGPU" + strings.ToUpper(name[:1]) + name[1:] }

func (a *assertions) constant(c *types.Const) {
	name := "WGPU" + strings.ToUpper(regexp.MustCompile(`[A-Z]`).ReplaceAllString(c.Name(), "_$0"))
	if named, ok := c.Type().(*types.Named); ok {
		prefix := named.Obj().Name()
		name = cType(prefix) + "_" + strings.TrimPrefix(c.Name(), prefix)
	}
	a.equal(name, c.Val())
}

func (a *assertions) member(of, name string, offset, size int64) {
	a.equal(fmt.Sprintf("offsetof(%s, %s)", of, name), offset)
	a.equal(fmt.Sprintf("sizeof(((%s *)0)->%s)", of, name), size)
}

func (a *assertions) structure(name string, s *types.Struct) {
	var fields []*types.Var
	for field := range s.Fields() {
		fields = append(fields, field)
	}
	for i, offset := range a.Offsetsof(fields) {
		member, size := strings.ToLower(fields[i].Name()[:1])+fields[i].Name()[1:], a.Sizeof(fields[i].Type())
		if named, ok := fields[i].Type().(*types.Named); ok && named.Obj().Name() == "Array" {
			singular := strings.TrimSuffix(strings.Replace(member, "entries", "entry", 1), "s")
			a.member(name, singular+"Count", offset, size/2)
			a.member(name, member, offset+size/2, size/2)
		} else {
			a.member(name, member, offset, size)
		}
	}
}

func TestDeclarationsMatchTheHeaders(t *testing.T) {
	a := &assertions{Sizes: types.SizesFor("gc", runtime.GOARCH)}
	a.WriteString("#include <stddef.h>\n#include <stdio.h>\n#include \"wgpu.h\"\nint main(void) {\n")
	scope := declarations(t)
	for _, name := range scope.Names() {
		object := scope.Lookup(name)
		if c, ok := object.(*types.Const); ok {
			a.constant(c)
		} else if name != "Array" {
			a.equal("sizeof("+cType(name)+")", a.Sizeof(object.Type()))
			if s, ok := object.Type().Underlying().(*types.Struct); ok {
				a.structure(cType(name), s)
			}
		}
	}
	for function := range reflect.TypeOf(lib).Fields() {
		a.equal("sizeof(&wgpu"+function.Name+")", a.Sizeof(types.Typ[types.Uintptr]))
	}
	if a.count < 600 {
		t.Fatalf("found only %d things to check", a.count)
	}
	program := filepath.Join(t.TempDir(), "check")
	gcc := exec.Command("gcc", "-x", "c", "-o", program, "-I", filepath.Join(filepath.Dir(libraryPath()), "include"), "-")
	gcc.Stdin = strings.NewReader(a.String() + "}\n")
	if output, err := gcc.CombinedOutput(); err != nil {
		t.Fatalf("gcc: %v\n%s", err, output)
	}
	if output, err := exec.Command(program).CombinedOutput(); err != nil || len(output) > 0 {
		t.Errorf("Go and the headers differ: %v\n%s", err, output)
	}
}
