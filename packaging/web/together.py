"""Invites a friend to the tower through a relay on the loopback address, as players would."""
import subprocess
import time
from pathlib import Path

from chromium import Chromium, Tab
from pages import DETAILS, SITE, Page
from programs import ROOT, Program, desktop_tower

LINK = "document.getElementById('link').value"
# `channels` are the page's data channels. With `hidden`, it is given no pictures, as a hidden tab is not.
PRELUDE = """{
  const create = RTCPeerConnection.prototype.createDataChannel, request = requestAnimationFrame;
  window.channels = [];
  RTCPeerConnection.prototype.createDataChannel = function (...all) { return channels[channels.push(create.apply(this, all)) - 1]; };
  window.requestAnimationFrame = draw => request(time => window.hidden ? requestAnimationFrame(draw) : draw(time));
}"""


class Together(Page):
    def setUp(self):
        self.browser = self.enterContext(Chromium())
        self.site = Program(self, ROOT / "relay", "--listen", "127.0.0.1:0", f"{SITE.name}/tower").says(r"^relay (\S+)$")

    def invite(self, rows_down, **more):
        host = self.open("", PRELUDE, **more)
        self.press(host, *["ArrowDown"] * rows_down, "Enter")
        return host, host.wait_for(LINK)

    @staticmethod
    def told(tab, words):
        limit = time.monotonic() + 60
        while not any(words in line for line in tab.errors):
            tab.value("0")
            if time.monotonic() > limit:
                raise AssertionError("\n".join([f"It was never told: {words}", *tab.errors]))
        tab.errors.clear()

    def test_a_phone_scans_the_code_reloads_and_closes_its_tab(self):
        host, link = self.invite(2, size=(960, 540))
        self.play_on(host)
        picture = Path(SITE.name, "lobby.png")
        picture.write_bytes(host.screenshot())
        self.assertEqual(subprocess.check_output(["zbarimg", "--quiet", "--raw", "--nodbus", picture], text=True).strip(), link)
        host.tap("Enter")
        host.wait_for("document.getElementById('copy').textContent === 'Copied'")
        host.resize(320, 180)

        guest = Tab(self.enterContext(Chromium()), link, PRELUDE, size=(320, 180))
        for tab in guest, host:
            tab.wait_for("window.takt?.frame > 60 && channels[0]?.readyState === 'open'")
        guest.call("Page.reload")
        self.told(host, "Player 2 is out of reach")
        self.told(host, "Player 2 has joined")
        guest.wait_for(f"window.takt?.frame > {host.value('takt.frame')}")
        closed = time.monotonic()
        guest.close()
        self.told(host, "Player 2 is out of reach")
        print(f"\nA closed tab was noticed after {time.monotonic() - closed:.2f} s.")
        self.play_on(host, 60)

    def test_a_hidden_host_plays_on_and_its_reload_ends_the_game_and_saves_it(self):
        host, link = self.invite(2)
        host.value("hidden = true")
        guest = Tab(self.enterContext(Chromium()), link)
        guest.wait_for("window.takt?.frame > 200")
        host.call("Page.reload")
        guest.wait_for("takt.status === 0")
        self.told(guest, "The host has left")
        host.wait_for("window.takt?.frame > 5")
        self.press(host, "Enter")  # Continue
        self.assertGreater(host.value("takt.frame"), 200)

    def test_a_pasted_link_joins_a_desktop_and_a_cut_one_says_so(self):
        desktop = Program(self, *desktop_tower("linux"), "--relay", self.site, "--invite")
        link = desktop.says(r"^invite (\S+)$")
        cut = Tab(self.browser, link[:-5])
        cut.wait_for("window.takt?.status")
        self.assertIn("not a whole invitation", cut.value(DETAILS))

        guest, _ = self.invite(2)
        guest.value("document.getElementById('paste').focus()")
        guest.call("Input.insertText", text=f" {link} ")
        guest.value("document.getElementById('paste').blur()")
        desktop.says("Player 2 has joined")
        guest.wait_for(f"location.href === '{link}'")
        desktop.process.terminate()
        guest.wait_for("location.hash === ''")
        self.play_on(guest)

    def test_a_link_leads_to_the_lobby_quickly(self):
        desktop = Program(self, *desktop_tower("linux"), "--relay", self.site, "--invite")
        guest = Tab(self.browser, desktop.says(r"^invite (\S+)$"))
        guest.wait_for("window.takt?.started")
        loaded = time.monotonic()
        desktop.says("Player 2 has joined")
        print(f"\nA page that had loaded was in the lobby after {time.monotonic() - loaded:.2f} s.")
