package main

import (
	"net/mail"
	"strings"

	ui "github.com/compositord/compositord/clientlib"
)

type settings struct {
	Name          string  `json:"name"`
	Email         string  `json:"email"`
	Language      string  `json:"language"`
	Appearance    string  `json:"appearance"`
	Notifications bool    `json:"notifications"`
	Volume        float64 `json:"volume"`
	Digest        bool    `json:"digest"`
}

var (
	defaults    = settings{Language: "English", Appearance: "System", Notifications: true, Volume: 60}
	languages   = []string{"English", "Deutsch", "Español", "Français", "Italiano", "Português", "Svenska"}
	appearances = []string{"System", "Light", "Dark"}
	schemes     = map[string]ui.Scheme{"System": ui.SchemeSystem, "Light": ui.SchemeLight, "Dark": ui.SchemeDark}
)

// A check returns what is wrong with a text, or nothing.

func checkName(name string) string {
	if strings.TrimSpace(name) == "" {
		return "Enter your name."
	}
	return ""
}

func checkEmail(email string) string {
	email = strings.TrimSpace(email)
	if email == "" {
		return "Enter your email address."
	}
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email {
		return "An address looks like name@example.org."
	}
	return ""
}
