// Package scripts is the daemon's side of Compositor1: it shows the scenes that
// callers send over D-Bus.
//
// A caller's scenes are an ordinary client of the engine, which runs in the daemon's
// process under the caller's identity. It has the same limits as any other, and
// reads scenes with the same code as compositorctl run, but opens no file.
package scripts
