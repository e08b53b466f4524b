// Package bus is both ends of compositord's D-Bus interface.
//
// A daemon calls [Serve] to own [Name] and answer [CompositorInterface] and
// [DebugInterface] at [Path]. A Go program calls [Dial] to ask; any other can use busctl:
//
//	busctl --user call org.compositord.Compositor1 /org/compositord/Compositor1 org.compositord.Debug1 GetStats
//
// Statistics travel as dictionaries whose keys are the JSON names of [ipc.Stats].
package bus

// The daemon's place on a bus.
const (
	Name                = "org.compositord.Compositor1"
	Path                = "/org/compositord/Compositor1"
	CompositorInterface = "org.compositord.Compositor1"
	DebugInterface      = "org.compositord.Debug1"
	// ErrorFailed names the error of a call that the daemon refuses.
	ErrorFailed = "org.compositord.Error.Failed"
)
