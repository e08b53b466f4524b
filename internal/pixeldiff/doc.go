// Package pixeldiff compares pictures for tests. It links no painter.
package pixeldiff
