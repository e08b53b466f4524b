#!/usr/bin/env bash
# Installs what the named targets need and this machine lacks, and says so.
#
#   packaging/setup.sh [build] [wayland] [run] [test] [desktop] [bench] [peers] [lint] [wgpu] [deb] [service]
#
# Debian packages go through apt-get, with sudo unless run as root. Everything
# else goes under the user's home. WGPU_RELEASES names a mirror of wgpu-native's
# release archives.
set -euo pipefail

wgpu_version=27.0.4.0
wgpu_releases=${WGPU_RELEASES:-https://github.com/gfx-rs/wgpu-native/releases/download}
wgpu_home=$HOME/.local/lib/compositord
lint_version=v2.16.0
nfpm_version=v2.48.0

# A need is a Debian package, or PROGRAM:PACKAGE if that program from any source will do.
build_needs=(gcc:gcc libc6-dev libx11-dev libxrandr-dev libxinerama-dev libxcursor-dev libxi-dev libxxf86vm-dev libgl-dev
	libxcb-shm0-dev libxkbcommon-dev)
wayland_needs=("${build_needs[@]}" libwayland-dev libegl-dev)
run_needs=("${build_needs[@]}" libvulkan1 mesa-vulkan-drivers fonts-inter)
test_needs=("${run_needs[@]}" Xvfb:xvfb xdotool:xdotool openbox:openbox xclip:xclip setxkbmap:x11-xkb-utils
	dbus-daemon:dbus busctl:systemd gdbus:libglib2.0-bin hb-shape:libharfbuzz-bin curl:curl unzip:unzip python3-gi
	fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji)
desktop_needs=("${test_needs[@]}" at-spi2-core python3-pyatspi orca ibus ibus-hangul ibus-libpinyin
	xdg-desktop-portal xdg-desktop-portal-gtk
	"${wayland_needs[@]}" weston:weston Xwayland:xwayland wl-copy:wl-clipboard libdecor-0-plugin-1-cairo)
bench_needs=("${run_needs[@]}" Xvfb:xvfb chromium:chromium node:nodejs npm:npm)
peers_needs=(g++:g++ pkg-config:pkgconf libgl1-mesa-dri libgtk-4-dev qt6-base-dev qt6-declarative-dev qt6-qpa-plugins
	qml6-module-qtquick qml6-module-qtquick-window qml6-module-qtqml qml6-module-qtqml-models qml6-module-qtqml-workerscript)
service_needs=(debootstrap:debootstrap systemd-nspawn:systemd-container nsenter:util-linux)
# The Debian system in which the package is tested.
root_packages=systemd,systemd-sysv,dbus,dbus-user-session,xvfb,xauth,libvulkan1,mesa-vulkan-drivers,fonts-inter,libxkbcommon0,libxcb-shm0,libxcursor1,libxi6,libxinerama1,libxrandr2,libxxf86vm1,libgl1
cache_home=${XDG_CACHE_HOME:-$HOME/.cache}/compositord

say() { echo "setup: $*" >&2; }
fail() { say "$*" && exit 1; }
have() { command -v "$1" >/dev/null; }

satisfied() {
	case $1 in
	*:*) have "${1%:*}" ;;
	*) dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed ;;
	esac
}

install_packages() {
	local need missing=() as_root=()
	for need; do
		satisfied "$need" || missing+=("${need#*:}")
	done
	((${#missing[@]})) || return 0
	if ! have apt-get; then
		say "there is no apt-get here; if a step fails, install this system's equivalents of: ${missing[*]}"
		return
	fi
	if ((EUID != 0)); then
		have sudo || fail "as root, run: apt-get install ${missing[*]}"
		as_root=(sudo)
	fi
	say "installing ${missing[*]}${as_root:+ with sudo}"
	"${as_root[@]}" apt-get update -qq || say "some package lists could not be refreshed; using those at hand"
	"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

# fetch_wgpu leaves lib/ and include/ in the folder $1.
fetch_wgpu() {
	local client
	for client in micromamba mamba conda; do
		have $client || continue
		say "installing wgpu-native $wgpu_version from conda-forge into $wgpu_home"
		$client create --yes --prefix "$1" --override-channels --channel conda-forge \
			"wgpu-native=$wgpu_version" webgpu-headers >/dev/null || fail "$client could not install wgpu-native; its reason is above"
		return
	done
	local url
	url=$wgpu_releases/v$wgpu_version/wgpu-linux-$(uname -m)-release.zip
	install_packages curl:curl unzip:unzip
	say "installing wgpu-native $wgpu_version from $url into $wgpu_home"
	curl --fail --silent --show-error --location --output "$1.zip" "$url" ||
		fail "could not download $url; check the network, or install micromamba to get it from conda-forge"
	unzip -q "$1.zip" -d "$1" || fail "$url is not a zip archive"
}

install_wgpu() {
	local file source files=(libwgpu_native.so include/webgpu.h include/wgpu.h)
	if (cd "$wgpu_home" && [[ $(<version) == "$wgpu_version" ]] && ls "${files[@]}") &>/dev/null; then
		return
	fi
	scratch=$(mktemp -d)
	trap 'rm -rf "$scratch"' EXIT
	fetch_wgpu "$scratch/wgpu"
	for file in "${files[@]}"; do
		source=$(find "$scratch/wgpu" -name "${file##*/}" -print -quit)
		[[ $source ]] || fail "the wgpu-native download holds no ${file##*/}"
		install -D -m 644 "$source" "$scratch/ready/$file"
	done
	for file in "${files[@]}"; do
		install -D -m 644 "$scratch/ready/$file" "$wgpu_home/$file"
	done
	echo $wgpu_version >"$wgpu_home/version"
}

# install_tool links a Go program into bin/, from a build that all checkouts share.
install_tool() {
	local package=$1 version=$2 name=${1##*/} bin
	local cache=$cache_home/$name-$version
	if [[ ! -x $cache/$name ]]; then
		say "building $name $version into $cache"
		GOBIN=$cache go install "$package@$version"
	fi
	bin=$(dirname "$0")/../bin
	mkdir -p "$bin"
	ln -sf "$cache/$name" "$bin/"
}

install_root() {
	local root=$cache_home/debian
	((EUID == 0)) || fail "booting a Debian system takes root; run this with sudo"
	[[ -f $root.packages && $(<"$root.packages") == "$root_packages" ]] && return
	say "installing a Debian 12 system into $root"
	rm -rf --one-file-system "$root" "$root.packages"
	mkdir -p "$root"
	debootstrap --variant=minbase --include=$root_packages bookworm "$root" >"$root.log" || fail "debootstrap failed; see $root.log"
	echo $root_packages >"$root.packages"
}

(($#)) || set -- test
for target; do
	[[ $target == wgpu ]] || have go || fail "Go is missing; install it from https://go.dev/dl/"
	case $target in
	build) install_packages "${build_needs[@]}" ;;
	wayland) install_packages "${wayland_needs[@]}" ;;
	run) install_packages "${run_needs[@]}"; install_wgpu ;;
	test) install_packages "${test_needs[@]}"; install_wgpu ;;
	desktop) install_packages "${desktop_needs[@]}"; install_wgpu ;;
	bench) install_packages "${bench_needs[@]}"; install_wgpu ;;
	peers) install_packages "${peers_needs[@]}" ;;
	lint) install_packages "${wayland_needs[@]}"; install_tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint $lint_version ;;
	deb) install_tool github.com/goreleaser/nfpm/v2/cmd/nfpm $nfpm_version ;;
	service) install_packages "${service_needs[@]}"; install_root ;;
	wgpu) install_wgpu ;;
	*) fail "unknown target \"$target\"; choose from build, wayland, run, test, desktop, bench, peers, lint, wgpu, deb and service" ;;
	esac
done
