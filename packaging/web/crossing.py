"""Four players on four targets. Two are behind symmetric NATs and bad lines, in network namespaces of the test's own."""
import collections
import fcntl
import os
import random
import select
import struct
import subprocess
import threading
import time
import unittest
from pathlib import Path

from chromium import PATIENCE, Chromium, Tab
from firefox import firefox_command
from pages import SITE
from programs import ROOT, Program, desktop_tower
from together import PRELUDE

RELAY = "10.77.0.1"
RESULT = r"frame \d+ checksum [0-9a-f]{16}"
ONE_WAY, LOSS = 0.05, 0.05


def run(*words):
    subprocess.run(" ".join(words).split(), check=True)


def open_tunnel(name):
    set_interface, bare_ip_packets = 0x400454CA, 0x1001
    tunnel = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tunnel, set_interface, struct.pack("16sH", name.encode(), bare_ip_packets))
    return tunnel


def carry(ends, stop):
    """Passes packets between two tunnels, late and not all. Not every kernel has netem."""
    luck, travelling = random.Random(1), collections.deque()
    while not stop.is_set():
        wait = max(0, travelling[0][0] - time.monotonic()) if travelling else 0.1
        for end in select.select(ends, [], [], wait)[0]:
            packet = os.read(end, 2048)
            if luck.random() >= LOSS:
                travelling.append((time.monotonic() + ONE_WAY, ends[end == ends[0]], packet))
        while travelling and travelling[0][0] <= time.monotonic():
            os.write(*travelling.popleft()[1:])


@unittest.skipUnless(os.geteuid() == 0, "Only root can make network namespaces.")
class Crossing(unittest.TestCase):
    def setUp(self):
        self.programs = {target: desktop_tower(target) for target in ("linux", "windows")}
        self.internet = self.namespace("internet")
        run(*self.internet, f"ip address add {RELAY}/32 dev lo")
        self.homes = [self.home(number) for number in (1, 2)]
        relay = Program(self, *self.internet, ROOT / "relay", "--listen", f"{RELAY}:8000", f"{SITE.name}/tower")
        self.site = relay.says(r"^relay (\S+)$")

    def namespace(self, role):
        name = f"takt-{os.getpid()}-{role}"
        run("ip netns add", name)
        self.addCleanup(run, "ip netns delete", name)
        run("ip -n", name, "link set lo up")
        return ["ip", "netns", "exec", name]

    def home(self, number):
        router, machine = self.namespace(f"router{number}"), self.namespace(f"machine{number}")
        names = [f"takt{os.getpid()}{side}" for side in "ab"]
        ends = [open_tunnel(name) for name in names]
        for name, inside, own, other in zip(names, (self.internet, router), (1, 2), (2, 1), strict=True):
            run("ip link set", name, "netns", inside[-1], f"name line{number}")
            run(*inside, f"ip address add 10.77.{number}.{own} peer 10.77.{number}.{other} dev line{number}")
            run(*inside, f"ip link set line{number} up")
        run(*router, "ip link add lan type veth peer name lan netns", machine[-1])
        for inside, own in (router, 1), (machine, 2):
            run(*inside, f"ip address add 192.168.0.{own}/24 dev lan")
            run(*inside, "ip link set lan up")
        run(*machine, "ip route add default via 192.168.0.1")
        run(*router, f"ip route add default dev line{number}")
        subprocess.run([*router, "sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward"], check=True)
        run(*router, "nft add table nat ; add chain nat out { type nat hook postrouting priority 100 ; } ;",
            f"add rule nat out oifname line{number} masquerade fully-random")

        stop = threading.Event()
        carrier = threading.Thread(target=carry, args=(ends, stop))
        carrier.start()
        for end in ends:
            self.addCleanup(os.close, end)
        self.addCleanup(carrier.join)
        self.addCleanup(stop.set)
        return machine

    def test_four_targets_end_on_one_checksum(self):
        for seat, name in enumerate(("first.txt", "second.txt")):
            presses = (f"{frame} {'release' if frame % 2 else 'press'} {action}" for action, period in (("right", 47), ("jump", 13 + 4 * seat))
                       for frame in range(60, 1200, period))
            Path(SITE.name, "tower", name).write_text("\n".join(["5 tap down", "9 tap confirm"][:2 - 2 * seat] + list(presses)))
        host = Program(self, *self.internet, *self.programs["linux"], "--headless", "--relay", self.site, "--invite", "--players", "4",
                       "--frames", "1200", "--script", f"{SITE.name}/tower/first.txt")
        link = host.says(r"^invite (\S+)$")
        chromium = Tab(self.enterContext(Chromium(self.homes[0], RELAY)), link.replace("#", "?headless&script=second.txt#"), PRELUDE)
        host.says("Player 2 has joined", PATIENCE)
        chromium.wait_for("channels[0]?.readyState === 'open'")
        windows = Program(self, *self.homes[1], *self.programs["windows"], "--headless", "--join", link)
        firefox = Program(self, *self.internet, *firefox_command(self, link.replace("#", "?headless#"), {"devtools.console.stdout.content": True}))

        result = host.says(RESULT, PATIENCE)
        chromium.wait_for("takt.status === 0")
        self.assertEqual([chromium.output[-1], windows.says(RESULT), firefox.says(RESULT)], [result] * 3)
        self.assertIn("frame 1200 ", result)
        print(f"\nLinux, Windows, Chromium and Firefox: {result}")

    def test_a_browser_and_a_desktop_keep_their_pace_on_bad_lines(self):
        frames = 3600
        for name, inside, join in (("A desktop", self.homes[1], self.join_by_desktop), ("A browser", self.homes[0], self.join_by_browser)):
            host = Program(self, *self.internet, *self.programs["linux"], "--relay", self.site, "--invite", "--frames", str(frames),
                           SDL_RENDER_DRIVER="software")
            guests_log = join(inside, host.says(r"^invite (\S+)$"))
            self.assertEqual(host.process.wait(PATIENCE), 0)
            stalls = [line for line in (host.log.read_text() + guests_log()).splitlines() if "stood still" in line]
            print(f"\n{name}, {frames} frames at a round trip of {2000 * ONE_WAY:.0f} ms and {LOSS:.0%} loss: {stalls or 'no stall'}")

    def join_by_desktop(self, inside, link):
        guest = Program(self, *inside, *self.programs["linux"], "--join", link)
        return lambda: f"{guest.process.wait(60)}{guest.log.read_text()}"

    # It draws nothing, since without a graphics card that would take the machine's time.
    def join_by_browser(self, inside, link):
        tab = Tab(self.enterContext(Chromium(inside, RELAY)), link, PRELUDE, size=(160, 90))
        tab.wait_for("window.takt?.frame >= 0 && takt.frame !== null && (hidden = true)", PATIENCE)

        def log():
            tab.value("hidden = false")
            tab.wait_for("takt.status === 0")
            return "\n".join(tab.errors)
        return log
