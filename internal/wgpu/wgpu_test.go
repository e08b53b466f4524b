package wgpu

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustMention(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got the error %q, want one line that mentions %q", err, text)
	}
}

// openDevice also checks that the test releases all that it creates.
func openDevice(t *testing.T) *Device {
	before := Live()
	instance, err := CreateInstance(InstanceBackendVulkan)
	must(t, err)
	adapter, err := instance.RequestAdapter(&RequestAdapterOptions{})
	must(t, err)
	device, err := adapter.RequestDevice(adapter.Limits())
	must(t, err)
	t.Cleanup(func() {
		device.Release()
		adapter.Release()
		instance.Release()
		if left := Live() - before; left != 0 {
			t.Errorf("%d objects are left", left)
		}
	})
	return device
}

func TestAStringIsAStringView(t *testing.T) {
	text := "text, and more"[:4]
	if got := (*stringView)(unsafe.Pointer(&text)).String(); got != text {
		t.Errorf("read %q", got)
	}
}

func TestErrorsAreReportedAndTheDeviceWorksOn(t *testing.T) {
	device := openDevice(t)
	device.CreateShaderModule("fn broken(").Release()
	mustMention(t, device.Err(), "parsing error")

	data := []byte("twelve bytes")
	from := device.CreateBuffer(&BufferDescriptor{Usage: BufferUsageCopySrc | BufferUsageCopyDst, Size: 12})
	defer from.Release()
	to := device.CreateBuffer(&BufferDescriptor{Usage: BufferUsageMapRead | BufferUsageCopyDst, Size: 12})
	defer to.Release()
	copyBytes := func(size uint64) error {
		encoder := device.CreateCommandEncoder()
		encoder.CopyBufferToBuffer(from, 0, to, 0, size)
		_, err := device.Submit(encoder)
		return err
	}
	mustMention(t, copyBytes(16), "overrun")

	got := make([]byte, len(data))
	keep := func(read []byte) { copy(got, read) }
	mustMention(t, device.Read(from, len(got), keep), "MAP_READ")
	device.WriteBuffer(from, 0, data)
	must(t, copyBytes(12))
	must(t, device.Read(to, len(got), keep))
	if !bytes.Equal(got, data) {
		t.Errorf("read back %q", got)
	}
}

func TestALostDeviceIsReportedOnceAndTakesNoMoreWork(t *testing.T) {
	device, losses := openDevice(t), 0
	device.Lost = func() { losses++ }
	submitted, err := device.Submit(device.CreateCommandEncoder())
	must(t, err)
	library, err := open(libraryPath())
	must(t, err)
	destroy, err := purego.Dlsym(library, "wgpuDeviceDestroy")
	must(t, err)
	call(destroy, device.handle)
	for range 2 {
		device.Wait(submitted)
		if _, err := device.Submit(device.CreateCommandEncoder()); !errors.Is(err, ErrDeviceLost) || losses != 1 {
			t.Errorf("after %d losses, submitting gives %v", losses, err)
		}
	}
}

func TestLimitsBeyondTheAdapterAreRefused(t *testing.T) {
	device := openDevice(t)
	limits := device.Limits
	limits.MaxTextureDimension2D *= 2
	_, err := device.adapter.RequestDevice(limits)
	mustMention(t, err, "max_texture_dimension_2d")
}

func TestOtherLibrariesAreRefused(t *testing.T) {
	for source, want := range map[string]string{
		"unsigned wgpuGetVersion(void) { return 0x19000201; }": "version 25.0.2.1",
		"int unrelated;": "wgpuGetVersion",
	} {
		path := filepath.Join(t.TempDir(), libraryName)
		gcc := exec.Command("gcc", "-x", "c", "-shared", "-o", path, "-")
		gcc.Stdin = strings.NewReader(source)
		must(t, gcc.Run())
		_, err := open(path)
		mustMention(t, err, want)
	}
}

func TestSearchOrder(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv(libraryVariable, "")
	expect := func(want string) {
		t.Helper()
		if got := libraryPath(); got != want {
			t.Errorf("chose %s, want %s", got, want)
		}
	}
	expect(libraryName)

	installed := filepath.Join(home, ".local", "lib", "compositord", libraryName)
	must(t, os.MkdirAll(filepath.Dir(installed), 0o700))
	must(t, os.WriteFile(installed, nil, 0o600))
	expect(installed)

	t.Setenv(libraryVariable, "/elsewhere.so")
	expect("/elsewhere.so")
}
