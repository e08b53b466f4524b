version: "2"

run:
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/compositord/compositord]

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - godox
    - intrange
    - makezero
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - reassign
    - revive
    - sloglint
    - unconvert
    - unparam
    - usetesting
    - wastedassign

  exclusions:
    presets: [std-error-handling]
    rules:
      # cgo's own pointer checks compare 0 with 0.
      - {path: present/window/, linters: [gocritic], text: dupSubExpr}
      # ipc.Encoder returns errors only to implement ipc.Operations.
      - {path: (clientlib/|ipc/example_test), linters: [errcheck], source: '\bops\.[A-Z]'}
      # A test's helper may be more general than today's callers.
      - {path: _test\.go, linters: [unparam]}
      # These structs mirror C's, whose every field takes room.
      - {path: internal/wgpu/(descriptors|structs)\.go, linters: [unused]}

  settings:
    gocritic:
      disabled-checks: [dupArg, ifElseChain]
    staticcheck:
      # Naming an embedded field can be the clearer form. revive checks the comments.
      checks: [all, -QF1008, -ST1000, -ST1003, -ST1020, -ST1021, -ST1022]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB"}]
        - name: error-return
        - name: error-strings
        - name: exported
        - name: file-length-limit
          arguments: [{max: 600}]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration

    # Which of our packages each package may import; tests may import more. An
    # entry covers the packages below it too, unless it ends in $.
    depguard:
      rules:
        leaves:
          files: ["${base-path}/layout/geom/**", "${base-path}/layout/style/**", "!$test"]
          list-mode: lax
          deny: &ours [{pkg: github.com/compositord/compositord/, desc: see docs/architecture.md}]
          allow:
            - github.com/compositord/compositord/layout/geom
        layout:
          files: ["${base-path}/layout/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/compositord/compositord/layout
            - github.com/compositord/compositord/internal/bulk
        ipc:
          files: ["${base-path}/ipc/*.go", "${base-path}/ipc/property/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/compositord/compositord/layout/geom
            - github.com/compositord/compositord/layout/style
            - github.com/compositord/compositord/ipc$
            - github.com/compositord/compositord/ipc/property
            - github.com/compositord/compositord/internal/bulk
            - github.com/compositord/compositord/internal/suggest
        bus:
          files: ["${base-path}/ipc/bus/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/compositord/compositord/ipc$
        clientlib:
          files: ["${base-path}/clientlib/**", "!${base-path}/clientlib/uitest/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/compositord/compositord/layout/geom
            - github.com/compositord/compositord/layout/style
            - github.com/compositord/compositord/ipc$
            - github.com/compositord/compositord/ipc/property
            - github.com/compositord/compositord/clientlib
            - github.com/compositord/compositord/internal/alarm
            - github.com/compositord/compositord/internal/rebase
            - github.com/compositord/compositord/internal/suggest
        scene:
          files: ["${base-path}/scene/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/compositord/compositord/scene
            - github.com/compositord/compositord/internal/quota
            - github.com/compositord/compositord/internal/rebase
            - github.com/compositord/compositord/layout
            - github.com/compositord/compositord/ipc$
            - github.com/compositord/compositord/ipc/property
            - github.com/compositord/compositord/glyphatlas
            - github.com/compositord/compositord/internal/text
            - github.com/compositord/compositord/internal/bulk
            - github.com/compositord/compositord/internal/input
            - github.com/compositord/compositord/present/display
        glyphatlas:
          files: ["${base-path}/glyphatlas/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/compositord/compositord/layout/geom
            - github.com/compositord/compositord/layout/style
            - github.com/compositord/compositord/glyphatlas
            - github.com/compositord/compositord/internal/quota
            - github.com/compositord/compositord/internal/text
            - github.com/compositord/compositord/present/display
        present:
          files: ["${base-path}/present/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/compositord/compositord/layout/geom
            - github.com/compositord/compositord/layout/style
            - github.com/compositord/compositord/present
            - github.com/compositord/compositord/glyphatlas
            - github.com/compositord/compositord/internal/alarm
            - github.com/compositord/compositord/internal/input
            - github.com/compositord/compositord/internal/quota
            - github.com/compositord/compositord/internal/wgpu
        display:
          files: ["${base-path}/present/display/**", "${base-path}/internal/input/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/compositord/compositord/layout/geom
        text:
          files: ["${base-path}/internal/text/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/compositord/compositord/layout/geom
            - github.com/compositord/compositord/layout/style
            - github.com/compositord/compositord/internal/bulk
            - github.com/compositord/compositord/internal/text
        wgpu:
          files: ["${base-path}/internal/wgpu/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/compositord/compositord/internal/wgpu
        engine:
          files: ["${base-path}/internal/engine/**", "${base-path}/clientlib/**", "!$test"]
          deny:
            - {pkg: github.com/compositord/compositord/ipc/bus, desc: the daemon owns the bus}
            - {pkg: github.com/godbus/dbus, desc: the daemon owns the bus}
            - {pkg: github.com/compositord/compositord/present/window, desc: it must build without cgo}
        glfw:
          files: [$all, "!${base-path}/present/window/**"]
          deny: [{pkg: github.com/go-gl/glfw, desc: only present/window runs GLFW}]
        webgpu:
          files: [$all, "!${base-path}/present/gpu/**", "!${base-path}/internal/wgpu/**", "!$test"]
          deny: [{pkg: github.com/compositord/compositord/internal/wgpu, desc: only present/gpu may depend on the binding}]
