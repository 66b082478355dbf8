package lan

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"tankarena/shared/lan"
)

const roleVariable = "TANKARENA_TEST_LAN_ROLE"

// The test runs itself as a host in a new network namespace, and the host runs it again as a
// guest in another. No multicast reaches this machine's own network.
func TestDiscoveryBetweenTwoNamespaces(t *testing.T) {
	switch os.Getenv(roleVariable) {
	case "host":
		host(t)
	case "guest":
		guest(t)
	default:
		if output, err := inNewNamespace(t, "host").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
}

func inNewNamespace(t *testing.T, role string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
	cmd.Env = append(os.Environ(), roleVariable+"="+role, "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin", "GORACE=atexit_sleep_ms=0")
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Geteuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	return cmd
}

func ip(t *testing.T, commands ...string) {
	t.Helper()
	cmd := exec.Command("ip", "-batch", "-")
	cmd.Stdin = strings.NewReader(strings.Join(commands, "\n") + "\n")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("ip: %v\n%s", err, output)
	}
}

// host is on two networks, with no default route, and shares only the second with the guest.
func host(t *testing.T) {
	announce := func(ctx context.Context, name, address string) error {
		return Announce(ctx, name, net.TCPAddrFromAddrPort(netip.MustParseAddrPort(address)), false)
	}
	if err := announce(t.Context(), "", "[::]:1"); err == nil || !strings.Contains(err.Error(), "no local network") {
		t.Errorf("without a network, the error is %v", err)
	}

	guest := inNewNamespace(t, "guest")
	guest.Stdout, guest.Stderr = os.Stdout, os.Stderr
	ready, err := guest.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := guest.Start(); err != nil {
		t.Fatal(err)
	}
	ip(t, "link set lo up",
		"link add other type veth peer name other-end", "address add 198.51.100.1/24 dev other", "link set other up", "link set other-end up",
		fmt.Sprint("link add host type veth peer name guest netns ", guest.Process.Pid), "address add 192.0.2.1/24 dev host", "link set host up")

	stopped, stop := context.WithCancel(t.Context())
	for _, err := range []error{
		announce(t.Context(), "민수's game", "[::]:7777"),
		announce(t.Context(), "Second", "192.0.2.1:7778"),
		announce(t.Context(), "Unshared", "198.51.100.1:7779"),
		announce(stopped, "Stopped", "[::]:7780"),
	} {
		if err != nil {
			t.Error(err)
		}
	}
	stop()
	_, _ = fmt.Fprintln(ready)

	if own, err := lan.Browse(t.Context()); err != nil || len(own) != 3 {
		t.Errorf("the host finds %q, want each of its three servers once; error %v", own, err)
	}
	if err := guest.Wait(); err != nil {
		t.Error("the guest failed: ", err)
	}
}

func guest(t *testing.T) {
	if _, err := bufio.NewReader(os.Stdin).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	ip(t, "address add 192.0.2.2/24 dev guest", "link set guest up")
	want := []lan.Server{{Name: "Second", Address: "192.0.2.1:7778"}, {Name: "민수's game", Address: "192.0.2.1:7777"}}
	found, err := lan.Browse(t.Context())
	if err == nil && len(found) == 0 { // a new link can take a second to carry packets
		found, err = lan.Browse(t.Context())
	}
	if err != nil || !slices.Equal(found, want) {
		t.Errorf("the guest finds %q, want %q; error %v", found, want, err)
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lan.Browse(cancelled); err == nil {
		t.Error("a cancelled search gave no error")
	}
}
