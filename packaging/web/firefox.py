"""Plays in headless Firefox. A page around the game drives it, and reports to the server."""
import json
import queue
import subprocess
import tempfile
import unittest
from pathlib import Path

from chromium import PATIENCE, Files, serve
from pages import SITE

DRIVER = """<iframe id="game" width="480" height="270"></iframe><script type="module">
const until = async test => { while (!test()) await new Promise(done => setTimeout(done, 50)); };
const open = async (address, ready) => {
  game.src = address;
  await new Promise(done => { game.onload = done; });
  await until(() => ready(game.contentWindow.takt ?? {}));
  return game.contentWindow;
};
const text = page => page.document.getElementById('details').textContent.trim();
const ended = takt => Number.isInteger(takt.status);
const report = {replay: text(await open('tower/?headless&replay=/tower.replay', ended))};
const page = await open('tower/', takt => takt.frame > 5 || ended(takt));
for (const type of ['keydown', 'keyup']) page.dispatchEvent(new page.KeyboardEvent(type, {code: 'Enter', key: 'Enter', keyCode: 13}));
await until(() => page.takt.frame > 120 || ended(page.takt));
report.problem = text(page) + page.document.getElementById('warning').textContent;
report.databases = (await indexedDB.databases()).length;
fetch('/', {method: 'POST', body: JSON.stringify(report)});
</script>"""
# It talks to nothing but the test's own server: all else goes to a proxy that is not there.
SETTINGS = {"network.proxy.type": 1, "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": 9,
            "network.proxy.socks_remote_dns": True, "network.proxy.failover_direct": False, "network.trr.mode": 5}


def firefox_command(test, url, settings):
    profile = test.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    Path(profile, "user.js").write_text("".join(f"user_pref({json.dumps(each)[1:-1]});\n" for each in settings.items()))
    return ["firefox-esr", "--headless", "--no-remote", "--profile", profile, url]


class Firefox(unittest.TestCase):
    def test_a_replay_ends_on_its_checksum_and_a_climb_begins_and_is_stored(self):
        reports = queue.Queue()

        class Listening(Files):
            def do_POST(self):
                reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

        released = Path(__file__).resolve().parents[2] / "tests/released/second"
        Path(SITE.name, "tower.replay").write_bytes((released / "replays/tower.replay").read_bytes())
        Path(SITE.name, "driver.html").write_text(DRIVER)
        browser = subprocess.Popen(firefox_command(self, f"{serve(SITE.name, Listening)}/driver.html", SETTINGS),
                                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(browser.wait)
        self.addCleanup(browser.terminate)
        report = reports.get(timeout=PATIENCE)
        self.assertRegex(report["replay"], r"^frame \d+ checksum [0-9a-f]{16}$")
        self.assertIn(report["replay"].split()[-1], (released / "runs.txt").read_text())
        self.assertEqual([report["problem"], report["databases"]], ["", 1])
