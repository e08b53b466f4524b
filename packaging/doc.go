// Package packaging holds the scripts behind the Makefile, and their tests:
// setup.sh installs what a target needs, install.sh is make install, and demo.sh
// is make run. The folders hold the units and the Debian package's scripts.
package packaging
