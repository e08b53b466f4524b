# The package holds what make install has put in dist/root.
name: compositord
arch: ${ARCH}
version: ${VERSION}
version_schema: none
section: x11
priority: optional
maintainer: The compositord project
description: |
  scene-graph compositor daemon
  Apps describe a tree of boxes and text. The daemon lays it out, paints it with
  WebGPU or on the CPU, and scrolls and animates it.
depends: [libc6, libgcc-s1, libx11-6, libxcb1, libxcb-shm0, libxkbcommon0, libxcursor1, libxi6, libxinerama1, libxrandr2,
  systemd | systemd-sysusers, init-system-helpers]
recommends: [libvulkan1, mesa-vulkan-drivers | vulkan-icd, fonts-inter, dbus]
# For compositord-wayland.
suggests: [libwayland-client0, libwayland-cursor0, libwayland-egl1, libdecor-0-0, libdecor-0-plugin-1-cairo]
contents:
  - {src: dist/root/usr, dst: /usr, type: tree}
  - {src: dist/root/etc/compositord/compositord.toml, dst: /etc/compositord/compositord.toml, type: config|noreplace}
scripts:
  postinstall: packaging/debian/postinst
  preremove: packaging/debian/prerm
  postremove: packaging/debian/postrm
