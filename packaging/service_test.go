//go:build service

package packaging

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/testenv"
)

const (
	config = "/etc/compositord/compositord.toml"
	scene  = `{"title": "panel", "width": 200, "height": 80, "root": {"style": {"background": "#2b5fd9", "color": "white", "font-family": "Inter", "padding": 12},
		"children": [{"text": "Under systemd"}]}}`
	debugCall = " call org.compositord.Compositor1 /org/compositord/Compositor1 org.compositord.Debug1 "
	getStats  = "busctl --system" + debugCall + "GetStats"
	// The X server has a user of its own, as it has where it runs without root.
	startDisplay = `systemd-run --quiet --collect --unit display --uid xorg --property RuntimeDirectory=display \
		Xvfb :0 -screen 0 640x480x24 -fbdir /run/display -auth /etc/compositord/Xauthority -nolisten tcp -noreset`
	startApp = "systemd-run --quiet --collect --unit app --uid member compositorctl run --keep /etc/panel.json"
)

func (s *system) configure(lines string) {
	s.write(config, "display = \":0\"\nxauthority = \"/etc/compositord/Xauthority\"\n"+lines)
}

// showsPanel waits until the X server has the pixels of a user's window, and
// they are those of its cold frame.
func (s *system) showsPanel(user, env string) {
	s.t.Helper()
	testenv.Eventually(s.t, func() error {
		file := "/home/" + user + "/cold.png"
		if out, err := s.try(user, env+"compositorctl screenshot panel --cold -o "+file); err != nil {
			return fmt.Errorf("%w: %s", err, out)
		}
		encoded, err := os.ReadFile(s.path(file))
		testenv.Must(s.t, err)
		cold, err := png.Decode(bytes.NewReader(encoded))
		testenv.Must(s.t, err)
		if corner := color.RGBAModel.Convert(cold.At(0, 0)); cold.Bounds().Max != image.Pt(200, 80) || corner != (color.RGBA{0x2b, 0x5f, 0xd9, 0xff}) {
			s.t.Fatalf("the cold frame measures %v, and starts with %v", cold.Bounds(), corner)
		}
		screen, err := s.screen("/run/display/Xvfb_screen0")
		if err != nil {
			return err
		}
		for y := range cold.Bounds().Dy() {
			for x := range cold.Bounds().Dx() {
				if got, want := screen.RGBAAt(x, y), color.RGBAModel.Convert(cold.At(x, y)); got != want {
					return fmt.Errorf("the screen has %v at %d,%d, want %v", got, x, y, want)
				}
			}
		}
		return nil
	})
}

// Each step goes on from the one before.
func TestServiceUnderSystemd(t *testing.T) {
	booted := boot(t)
	for _, step := range []struct {
		name string
		run  func(*system)
	}{
		{"installs", installs},
		{"is hardened", isHardened},
		{"activates and waits for its display", activatesBeforeItsDisplay},
		{"refuses outsiders", refusesOutsiders},
		{"recovers on both painters", recoversOnBothPainters},
		{"returns with its display", returnsWithItsDisplay},
		{"is restarted when stuck", isRestartedWhenStuck},
		{"stops cleanly and activates on the bus", stopsAndActivatesOnTheBus},
		{"names a mistake in its configuration", namesAMistake},
		{"serves a desktop user", servesADesktopUser},
		{"is purged", isPurged},
	} {
		if !t.Run(step.name, func(t *testing.T) { step.run(booted.in(t)) }) {
			return
		}
	}
}

func installs(s *system) {
	s.run("root", `dpkg --install /mnt/compositord_*.deb
		useradd --create-home --groups compositord member
		useradd --create-home outsider
		useradd --system xorg
		xauth -q -f /etc/compositord/Xauthority add :0 . $(mcookie) 2>/dev/null
		chown xorg:_compositord /etc/compositord/Xauthority
		chmod 640 /etc/compositord/Xauthority
		systemctl is-enabled compositord.socket
		cd /usr/share
		ls doc/compositord/wgpu-native.LICENSE man/man1/compositord.1.gz man/man1/compositorctl-run.1.gz
		test -s bash-completion/completions/compositord`)
	s.write("/etc/panel.json", scene)
	s.configure("")
	if state := s.property("ActiveState"); state != "inactive" {
		s.t.Errorf("before its first use the service is %s", state)
	}
}

func isHardened(s *system) {
	report := s.run("root", "systemd-analyze security --threshold 25 --no-pager compositord.service")
	s.t.Log(report[strings.LastIndex(report, "Overall"):])
	if out := s.run("root", "systemd-analyze verify --man=no compositord.service compositord.socket"); out != "" {
		s.t.Error(out)
	}
}

func activatesBeforeItsDisplay(s *system) {
	s.run("root", startApp)
	s.await("root", "systemctl show compositord.service --property StatusText", "Waiting for display :0")
	s.run("root", startDisplay)
	s.showsPanel("member", "")
	if restarts := s.property("NRestarts"); restarts != "0" {
		s.t.Errorf("it took %s restarts", restarts)
	}
	s.await("root", "journalctl --output cat COMPOSITORD_BUS=system COMPOSITORD_RENDERER=cpu PRIORITY=6", "serving")

	// A container may keep systemd from applying a setting, so see that they hold.
	pid := s.property("MainPID")
	status := s.run("root", "cat /proc/"+pid+"/status")
	for _, want := range []string{"Uid:\t" + s.run("root", "id -u _compositord") + "\t", "CapBnd:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2"} {
		if !strings.Contains(status, want) {
			s.t.Errorf("the daemon's status lacks %q", want)
		}
	}
	s.run("root", "test $(readlink /proc/1/ns/net) != $(readlink /proc/"+pid+"/ns/net); test ! -e /proc/"+pid+"/root/home/member")
	s.refuses("root", "touch /proc/"+pid+"/root/etc/written", "Read-only")
}

func refusesOutsiders(s *system) {
	s.await("member", getStats, `"title" s "panel"`)
	s.refuses("member", "cat /etc/compositord/Xauthority", "Permission denied")
	s.refuses("outsider", "compositorctl stats", "ermission denied")
	s.refuses("outsider", getStats, "denied")

	// With the socket and the bus left open by mistake, the daemon still refuses.
	const lax = "/etc/dbus-1/system.d/lax.conf"
	s.write(lax, `<busconfig><policy context="default"><allow send_destination="org.compositord.Compositor1"/></policy></busconfig>`)
	s.run("root", "chmod 666 /run/compositord/compositord.sock; systemctl reload dbus")
	s.refuses("outsider", "compositorctl stats", "join the group compositord")
	s.refuses("outsider", getStats, "join the group compositord")
	s.refuses("outsider", `busctl --system call org.compositord.Compositor1 /org/compositord/Compositor1 org.compositord.Compositor1 Show s '{"root": {}}'`,
		"join the group compositord")
	s.run("root", "chmod 660 /run/compositord/compositord.sock; rm "+lax+"; systemctl reload dbus")
}

// replaces runs a script as root, and waits until a new daemon shows the app's window.
func (s *system) replaces(script string) {
	s.t.Helper()
	const appPID = "systemctl show app --property MainPID"
	old, app := s.property("MainPID"), s.run("root", appPID)
	s.run("root", script)
	began := time.Now()
	s.await("root", "systemctl show compositord.service --property MainPID | grep -vx -e MainPID=0 -e MainPID="+old, "MainPID")
	s.showsPanel("member", "")
	s.t.Logf("the window was seen again after %v", time.Since(began).Round(time.Millisecond))
	if now := s.run("root", appPID); now != app {
		s.t.Errorf("the app went from %s to %s", app, now)
	}
}

func recoversOnBothPainters(s *system) {
	for _, painter := range []string{"gpu", "cpu"} {
		s.run("root", "systemctl stop app compositord.service")
		s.configure("renderer = \"" + painter + "\"\n")
		s.run("root", startApp)
		s.showsPanel("member", "")
		s.replaces("kill -9 " + s.property("MainPID"))
		s.await("member", getStats, `"renderer" s "`+painter+`"`)
	}
}

func returnsWithItsDisplay(s *system) {
	s.replaces(`systemctl stop display
		until systemctl show compositord.service --property StatusText | grep -q Waiting; do sleep 0.1; done
		` + startDisplay)
}

func isRestartedWhenStuck(s *system) {
	s.run("root", `systemctl stop app compositord.service
		mkdir /run/systemd/system/compositord.service.d
		printf '[Service]\nWatchdogSec=2\n' >/run/systemd/system/compositord.service.d/impatient.conf
		systemctl daemon-reload
		`+startApp)
	s.showsPanel("member", "")
	pid := s.property("MainPID")
	if time.Sleep(5 * time.Second); s.property("MainPID") != pid {
		s.t.Error("an idle daemon was restarted")
	}
	// The daemon goes on running, but its main thread waits for the X server.
	s.replaces(`systemctl kill --signal STOP display
		timeout 1 compositorctl run /etc/panel.json </dev/null || true
		timeout 20 sh -c 'until journalctl --unit compositord | grep -q "Watchdog timeout"; do sleep 0.2; done'
		systemctl kill --signal CONT display
		rm -r /run/systemd/system/compositord.service.d
		systemctl daemon-reload`)
}

func stopsAndActivatesOnTheBus(s *system) {
	s.run("root", "systemctl stop app; systemctl stop compositord.service; test -S /run/compositord/compositord.sock")
	if result, status := s.property("Result"), s.property("ExecMainStatus"); result != "success" || status != "0" {
		s.t.Errorf("the stop ended with %s and status %s", result, status)
	}
	if stats := s.run("member", getStats); !strings.Contains(stats, `"renderer" s "cpu"`) {
		s.t.Errorf("GetStats gives %s", stats)
	}
}

func namesAMistake(s *system) {
	s.configure("rendrer = \"cpu\"\n")
	s.refuses("root", "systemctl restart compositord.service", "failed")
	s.await("root", "journalctl --unit compositord", config+`:3: unknown setting "rendrer"; did you mean "renderer"?`)
	if state := s.property("ActiveState"); state != "failed" {
		s.t.Errorf("the service is %s", state)
	}
	s.configure("")
	s.run("root", "systemctl restart compositord.service")
}

func servesADesktopUser(s *system) {
	uid := s.run("root", "id -u outsider")
	session := "export XDG_RUNTIME_DIR=/run/user/" + uid + "; "
	s.run("root", "install -o outsider -m 600 /etc/compositord/Xauthority /home/outsider/.Xauthority; systemctl start user@"+uid)
	s.refuses("outsider", session+"timeout 20 compositorctl stats", "compositord")

	s.run("outsider", session+`systemctl --user set-environment DISPLAY=:0
		systemd-run --user --quiet --unit app compositorctl run --keep /etc/panel.json`)
	s.showsPanel("outsider", session)
	s.run("outsider", session+"systemctl --user kill --signal KILL compositord.service")
	s.showsPanel("outsider", session)
	s.run("outsider", session+"systemctl --user stop app; systemctl --user stop compositord.service; busctl --user"+debugCall+"GetStats")
	s.refuses("member", "compositorctl stats --socket /run/user/"+uid+"/compositord.sock", "ermission denied")
	s.run("root", "systemctl stop user@"+uid)
}

func isPurged(s *system) {
	s.run("root", "systemctl stop display; rm /etc/compositord/Xauthority; dpkg --purge compositord")
	if left := s.run("root", "find /etc /usr /run/compositord* /var/cache -xdev -iname '*compositor[dc]*' 2>/dev/null || true"); left != "" {
		s.t.Errorf("left behind:\n%s", left)
	}
	s.refuses("root", "systemctl is-active compositord.service", "inactive")
}

func TestServiceFromGoInstall(t *testing.T) {
	const module = "github.com/compositord/compositord"
	goEnv := func(name string) string { return strings.TrimSpace(testenv.Output(t, exec.Command("go", "env", name))) }
	// A repository of its own, since a module cache keeps what it has fetched from a URL.
	repository, bin := filepath.Join(t.TempDir(), "compositord"), t.TempDir()
	testenv.Output(t, exec.Command("git", "clone", "--quiet", "--bare", testenv.Root(t), repository))
	commit := strings.TrimSpace(testenv.Output(t, exec.Command("git", "-C", repository, "rev-parse", "HEAD")))

	// The other modules come from this machine's cache, so no network is used.
	install := exec.Command("go", "install", "-modcacherw", module+"/cmd/...@"+commit)
	install.Dir, install.Env = bin, append(os.Environ(), "GOBIN="+bin, "GOMODCACHE="+t.TempDir(), "GOPRIVATE="+module, "GONOPROXY="+module, "GOSUMDB=off",
		"GOPROXY=file://"+filepath.Join(goEnv("GOMODCACHE"), "cache", "download"), "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	x, file := testenv.StartDisplay(t), filepath.Join(bin, "panel.json")
	testenv.Must(t, os.WriteFile(file, []byte(scene), 0o600))
	// In an empty home there is no wgpu-native.
	d := testenv.StartDaemon(t, testenv.DaemonOptions{Program: filepath.Join(bin, "compositord"), Display: x, Env: []string{"HOME=" + t.TempDir()}})
	testenv.Start(t, testenv.Command(t, filepath.Join(bin, "compositorctl"), "--socket", d.Socket, "run", "--keep", file))
	window := x.Find("panel")
	testenv.Eventually(t, func() error {
		pixels, err := window.Pixels()
		if err == nil && pixels.RGBAAt(0, 0) != (color.RGBA{0x2b, 0x5f, 0xd9, 0xff}) {
			err = fmt.Errorf("the window starts with %v", pixels.RGBAAt(0, 0))
		}
		return err
	})
}
