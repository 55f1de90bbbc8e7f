"""What the tests of the page share. `check` unpacks the games into SITE."""
import tempfile
import unittest

from chromium import Chromium, Tab, serve

SITE = tempfile.TemporaryDirectory()
OPTIONS = "ArrowDown", "ArrowDown", "ArrowDown", "Enter"  # from the tower's title, with no save
DETAILS = "document.getElementById('details').textContent"


class Page(unittest.TestCase):
    def setUp(self):
        self.browser = self.enterContext(Chromium())
        self.site = serve(SITE.name)

    def open(self, path, prelude="", **more):
        tab = Tab(self.browser, f"{self.site}/{path}", prelude, **more)
        tab.wait_for("window.takt?.frame > 5")
        return tab

    def play_on(self, tab, frames=10):
        tab.wait_for(f"takt.frame > {tab.value('takt.frame') + frames}")

    def press(self, tab, *keys):
        for key in keys:
            tab.tap(key)
            self.play_on(tab)
