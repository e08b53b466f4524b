#!/usr/bin/env bash
# Installs the programs in $BIN with all that goes with them, or removes them.
#
#   [DESTDIR=] [PREFIX=/usr/local] [BIN=bin] [WAYLAND=yes] packaging/install.sh install|uninstall
#
# A PREFIX within the home folder gets the user service only.
set -euo pipefail
umask 022

here=$(dirname "$0")
prefix=${PREFIX:-/usr/local}
prefix=${prefix/#\~/$HOME}
destdir=${DESTDIR:-}
bin=${BIN:-bin}
action=${1:-}
config=/etc/compositord/compositord.toml
bus_name=org.compositord.Compositor1

say() { echo "$action: $*" >&2; }
fail() { say "$*" && exit 1; }

[[ $action == install || $action == uninstall ]] || fail "say install or uninstall"
[[ $prefix =~ ^/[[:alnum:]/._+-]*$ ]] || fail "PREFIX must start with /, and hold no character that a unit file would need quoted"
prefix=${prefix%/}
[[ $prefix/ == "$HOME"/* ]] && personal=yes || personal=

# put MODE PATH COMMAND... makes PATH of what the command prints.
put() {
	local mode=$1 path=$destdir$2
	shift 2
	if [[ $action == install ]]; then
		"$@" | install -D -m "$mode" /dev/stdin "$path"
	else
		rm -f "$path"
	fi
}

with_prefix() { sed "s|@PREFIX@|$prefix|" "$here/$1"; }

programs() {
	put 755 "$prefix/bin/compositord" cat "$bin/compositord"
	put 755 "$prefix/bin/compositorctl" cat "$bin/compositorctl"
	if [[ ${WAYLAND:-} == yes || $action == uninstall ]]; then
		put 755 "$prefix/bin/compositord-wayland" cat "$bin/compositord-wayland"
	fi
	# In ~/.local this is the very file that set-up has installed.
	local library=lib/compositord/libwgpu_native.so
	if [[ $destdir$prefix != "$HOME/.local" ]]; then
		put 644 "$prefix/$library" cat "$HOME/.local/$library"
	fi
	put 644 "$prefix/share/doc/compositord/wgpu-native.LICENSE" cat "$here/wgpu-native.LICENSE"
}

manuals() {
	local program page man=$prefix/share/man/man1
	for program in compositord compositorctl; do
		put 644 "$prefix/share/bash-completion/completions/$program" "$bin/$program" completion bash
		put 644 "$prefix/share/zsh/$([[ $prefix == /usr ]] && echo vendor-completions || echo site-functions)/_$program" "$bin/$program" completion zsh
		put 644 "$prefix/share/fish/vendor_completions.d/$program.fish" "$bin/$program" completion fish
	done
	put 644 "$man/compositord.1" cat "$here/compositord.1"
	if [[ $action == install ]]; then
		"$bin/compositorctl" manual "$destdir$man"
	else
		rm -f "$destdir$man"/compositorctl{,-*}.1
	fi
	for page in "$here"/../docs/{*.md,*.json,images/*}; do
		put 644 "$prefix/share/doc/compositord/${page#"$here"/../docs/}" cat "$page"
	done
}

user_service() {
	local units=$prefix/lib/systemd/user
	[[ $personal ]] && units=$prefix/share/systemd/user
	put 644 "$units/compositord.socket" with_prefix user/compositord.socket
	put 644 "$units/compositord.service" with_prefix user/compositord.service
	put 644 "$prefix/share/dbus-1/services/$bus_name.service" with_prefix user/$bus_name.service
}

system_service() {
	local policies=/etc/dbus-1/system.d # the bus looks under no other prefix than /usr
	[[ $prefix == /usr ]] && policies=/usr/share/dbus-1/system.d
	put 644 "$prefix/lib/systemd/system/compositord.socket" with_prefix system/compositord.socket
	put 644 "$prefix/lib/systemd/system/compositord.service" with_prefix system/compositord.service
	put 644 "$prefix/lib/sysusers.d/compositord.conf" with_prefix system/compositord.sysusers
	put 644 "$prefix/share/dbus-1/system-services/$bus_name.service" with_prefix system/$bus_name.service
	put 644 "$policies/$bus_name.conf" with_prefix system/$bus_name.conf
	# A configuration that has been edited is neither replaced nor removed.
	if [[ ! -e $destdir$config ]] || cmp -s "$destdir$config" "$here/system/compositord.toml"; then
		put 644 $config cat "$here/system/compositord.toml"
	fi
}

if [[ $action == install ]] && ! { mkdir -p "$destdir$prefix/bin" 2>/dev/null && [[ -w $destdir$prefix/bin ]]; }; then
	fail "cannot write to $destdir$prefix; run this as root, or pass PREFIX=~/.local"
fi
programs
manuals
user_service
[[ $personal ]] || system_service

if [[ $action == uninstall ]]; then
	rmdir "$destdir$prefix"/{lib/compositord,share/doc/compositord{/images,}} "$destdir${config%/*}" 2>/dev/null || true
elif [[ ! $destdir ]]; then
	say "for a desktop, run: systemctl --user daemon-reload && systemctl --user enable --now compositord.socket"
	[[ $personal ]] || say "for a kiosk, run: systemd-sysusers && systemctl daemon-reload && systemctl reload dbus && systemctl enable --now compositord.socket"
fi
