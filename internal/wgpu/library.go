package wgpu

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

const (
	libraryVariable = "COMPOSITORD_WGPU_LIBRARY"
	libraryName     = "libwgpu_native.so"
	majorVersion    = 27
	remedy          = "run \"make setup\", or set " + libraryVariable + " to " + libraryName + " from wgpu-native 27"
)

// libraryPath returns the library to load: the one in the environment, one that
// is installed with the executable or for the user, or a name for the system's loader.
func libraryPath() string {
	if path := os.Getenv(libraryVariable); path != "" {
		return path
	}
	var prefixes []string
	if executable, err := os.Executable(); err == nil {
		prefixes = append(prefixes, filepath.Join(filepath.Dir(executable), ".."))
	}
	if home, err := os.UserHomeDir(); err == nil {
		prefixes = append(prefixes, filepath.Join(home, ".local"))
	}
	for _, prefix := range prefixes {
		path := filepath.Join(prefix, "lib", "compositord", libraryName)
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return libraryName
}

var load = sync.OnceValue(func() error {
	library, err := open(libraryPath())
	if err == nil {
		err = bind(library)
	}
	if err != nil {
		return fmt.Errorf("cannot load the WebGPU library: %w; %s", err, remedy)
	}
	return nil
})

// Load loads the library, unless that is done, and returns its path or name.
func Load() (string, error) { return libraryPath(), load() }

// open refuses another major version, whose structures would be laid out differently.
func open(path string) (uintptr, error) {
	// The loader keeps its error for the thread that failed.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	library, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	getVersion, err := purego.Dlsym(library, "wgpuGetVersion")
	if err != nil {
		return 0, err
	}
	if v := uint32(call(getVersion)); v>>24 != majorVersion {
		return 0, fmt.Errorf("%s is version %d.%d.%d.%d", path, v>>24, uint8(v>>16), uint8(v>>8), uint8(v))
	}
	return library, nil
}

func bind(library uintptr) error {
	for field, value := range reflect.ValueOf(&lib).Elem().Fields() {
		address, err := purego.Dlsym(library, "wgpu"+field.Name)
		if err != nil {
			return err
		}
		if value.Kind() == reflect.Func {
			purego.RegisterFunc(value.Addr().Interface(), address)
		} else {
			value.SetUint(uint64(address))
		}
	}
	return nil
}

// call calls a C function. The directive moves what an argument points to, and
// so all that is reachable from it, to the heap, where it stays in place and
// alive for the call. The library keeps no pointer afterwards.
//
//go:uintptrescapes
func call(function uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, args...)
	return result
}

// ArrayOf refers to values, without copying them.
func ArrayOf[T any](values ...T) Array[T] {
	return Array[T]{uintptr(len(values)), unsafe.SliceData(values)}
}

func (a Array[T]) slice() []T { return unsafe.Slice(a.first, a.count) }

// String copies the text out of the library's memory.
func (s stringView) String() string {
	if s.length == 0 {
		return ""
	}
	return string(unsafe.Slice(*(**byte)(unsafe.Pointer(&s.data)), s.length))
}
