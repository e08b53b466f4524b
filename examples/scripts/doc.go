// Package scripts holds examples with no Go in them: panel.sh, a status panel in
// the shell, and tasks.py, a Python client over D-Bus. Its tests run both.
package scripts
