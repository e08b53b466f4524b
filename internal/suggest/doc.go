// Package suggest words the errors about misspelt names.
package suggest
