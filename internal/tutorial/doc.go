// Package tutorial tests docs/tutorial.md, by following it in a new module outside the checkout.
package tutorial
