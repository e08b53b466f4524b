// Compositorctl shows scene files in compositord, draws and lays them out without
// it, and inspects it. See docs/compositorctl.md.
package main
