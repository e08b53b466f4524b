// Package portal reads the user's wishes for appearance from the XDG settings portal.
package portal
