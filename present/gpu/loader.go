package gpu

import "os"

// steerLoader sets variables that Vulkan's loader reads, unless the user has,
// and returns a function that unsets them. It has no other interface.
func steerLoader(options Options) (restore func()) {
	var ours []string
	set := func(name, value string) {
		if _, exists := os.LookupEnv(name); !exists && os.Setenv(name, value) == nil {
			ours = append(ours, name)
		}
	}
	if options.HardwareOnly {
		set("VK_LOADER_DRIVERS_DISABLE", "*lvp*,*swiftshader*")
	}
	if os.Getenv("XDG_RUNTIME_DIR") == "" {
		// Mesa's layer that ranks adapters would look for Wayland, and print errors.
		set("NODEVICE_SELECT", "1")
	}
	return func() {
		for _, name := range ours {
			_ = os.Unsetenv(name) // it cannot fail for a name that could be set
		}
	}
}
