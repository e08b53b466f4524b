// Package packaging holds the scripts behind the Makefile, and their tests:
// setup.sh installs what a target needs, and demo.sh is make run.
package packaging
