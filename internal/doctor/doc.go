// Package doctor finds out what a machine has of the things that compositord
// can use, by trying each of them, and says how to get the rest.
package doctor
