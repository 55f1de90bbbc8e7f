"""The tests that a page loses none of a player's files."""
import base64
import json
import re
import shutil
import subprocess
import tempfile
import time
import zlib
from pathlib import Path

from chromium import Tab
from keys import HELD_CLOCK, press_keys, read_script
from pages import OPTIONS, SITE, Page

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
OLD_PLAYER = ROOT / "tests/released/second_player"
WARNS = "warning.checkVisibility() && warning.textContent"
NEW_GAME = "ArrowDown", "Enter", "ArrowDown", "Enter"  # with a save there, and so through the question

IN_STORE = """new Promise(resolve => {
  const opening = indexedDB.open('takt', 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore('files');
  opening.onsuccess = () => {
    const store = opening.result.transaction('files', 'readwrite').objectStore('files');
    const result = (%s)(store);
    store.transaction.oncomplete = () => { opening.result.close(); resolve(result?.()); };
  };
})"""
READ_ALL = """store => {
  const keys = store.getAllKeys(), values = store.getAll();
  return () => keys.result.flatMap((key, i) => key.includes('/') ? [[key, [...values.result[i]]]] : []);
}"""


def floor_of(save):
    return int(re.search(rb'"level":(\d)', save)[1]) + 1


class Keeping(Page):
    def in_store(self, function):
        if not hasattr(self, "blank"):
            Path(SITE.name, "blank.html").touch()
            self.blank = Tab(self.browser, f"{self.site}/blank.html")
            self.blank.wait_for("location.pathname === '/blank.html'")
        return self.blank.value(IN_STORE % function)

    def stored(self, prefix="takt-tower:"):
        """The files of one identity, by name."""
        return {key.split("/")[-1]: bytes(value) for key, value in self.in_store(READ_ALL) if key.startswith(prefix)}

    def floors(self):
        """That of the autosave, and those that are aside."""
        files = self.stored()
        return (floor_of(files["slot-0.save"]) if "slot-0.save" in files else None,
                [floor_of(save) for name, save in sorted(files.items()) if name.startswith("aside-")])

    def store_as_the_second_release_did(self, player):
        files = {f"/libsdl/tower/{file.relative_to(OLD_PLAYER / player)}": list(file.read_bytes())
                 for file in (OLD_PLAYER / player).rglob("*.*")}
        self.in_store(f"store => Object.entries({json.dumps(files)}).forEach(([k, v]) => store.put(new Uint8Array(v), k))")

    def load(self, tab, *keys):
        tab.call("Page.bringToFront")
        self.press(tab, *keys)
        tab.wait_for("takt.frame > 4400", 20)

    def reload(self, tab):
        tab.value("window.old = true")
        tab.call("Page.reload")
        tab.wait_for("!window.old && window.takt?.frame > 5")
        self.play_on(tab, 80)  # by then the save of the closing page is in its place

    def variant(self, name, identity=None):
        """Another build of the probe, which takes its program's name."""
        folder = Path(tempfile.mkdtemp(dir=SITE.name))
        shutil.copytree(f"{SITE.name}/probe", folder, dirs_exist_ok=True)
        (folder / "probe.js").rename(folder / f"{name}.js")
        (folder / f"{name}.wasm").write_bytes(zlib.decompress((folder / "probe.wasm.zlib").read_bytes()))
        if identity:
            (folder / "takt-id").write_text(identity)
        subprocess.run([HERE / "make-page", folder, name], check=True)
        return f"{folder.name}/"

    def test_a_save_outlasts_the_page_and_belongs_to_its_game(self):
        tab = self.open("probe/", "console.log = line => line === 'saved' && location.replace('/')")
        tab.tap("ArrowUp")
        tab.wait_for("location.pathname === '/'")
        tab.close()
        self.assertEqual(self.open(self.variant("probe")).output, ["found a save"])
        self.assertEqual(self.open(self.variant("other")).output, [])
        self.assertEqual(self.open(self.variant("probe", "a namesake")).output, [])

    def test_after_a_reload_the_tower_continues_where_it_was(self):
        tab = self.open("tower/")
        self.press(tab, "Enter")
        self.play_on(tab, 200)  # far past the floor's checkpoint
        frame = tab.value("takt.frame")
        self.reload(tab)
        tab.value("""{ const {ticked} = takt; let last = takt.frame;
          takt.ticked = () => { if (Math.abs(takt.frame - last) > 30) window.loaded = takt.frame; last = takt.frame; ticked(); } }""")
        tab.tap("Enter")
        tab.wait_for(f"window.loaded >= {frame}", 20)

    def test_the_second_releases_files_are_found_and_a_new_game_sets_the_climb_aside(self):
        self.store_as_the_second_release_did("on_floor_3")
        old = self.stored("/")
        tab = self.open("tower/")
        self.press(tab, *NEW_GAME)
        self.reload(tab)
        self.load(tab, *["ArrowDown"] * 4, "Enter", "Enter")
        self.reload(tab)
        self.assertEqual(self.floors(), (3, [1]))
        self.assertEqual(self.stored()["settings.toml"], old["settings.toml"])
        self.assertEqual(self.stored("/"), old)

    def test_a_whole_win_leaves_no_continue_but_the_best_time(self):
        tab = Tab(self.browser, f"{self.site}/tower/?seed=0", HELD_CLOCK)
        press_keys(tab, read_script(ROOT / "games/tower/walkthrough.txt"))
        tab.tap("Enter")
        for _ in range(30):
            tab.value("playTo(takt.frame + 5)")
            time.sleep(0.02)
        tab.value("window.old = true")
        tab.call("Page.reload")
        tab.wait_for("!window.old && window.takt?.started")
        self.assertEqual(list(self.stored()), ["bests"])
        self.assertIn("Zoë".encode(), self.stored()["bests"])
        self.press(self.open("tower/"), "Enter")  # the first row, which begins a game with no question
        self.assertEqual(self.floors(), (1, []))

    def test_a_forgotten_tab_replaces_nothing(self):
        forgotten = self.open("tower/")
        self.press(forgotten, "Enter")
        other = self.open("tower/")
        self.import_file(other, OLD_PLAYER / "on_floor_3/saves/slot-0.save")
        self.load(other, "Enter")
        forgotten.call("Page.bringToFront")
        self.play_on(forgotten, 30)
        forgotten.close()
        other.close()
        self.load(self.open("tower/"), "Enter")
        self.assertEqual(self.floors(), (3, [1]))

    def test_two_tabs_change_only_their_own_settings(self):
        tabs = self.open("tower/"), self.open("tower/")
        for row, tab in enumerate(tabs):
            tab.call("Page.bringToFront")
            self.press(tab, *OPTIONS, *["ArrowDown"] * row, "ArrowLeft")
        self.assertEqual(self.stored()["settings.toml"], b"music_volume = 0.9\neffects_volume = 0.9\n")

    def test_a_link_with_a_script_or_a_save_replaces_nothing(self):
        self.store_as_the_second_release_did("on_floor_3")
        taps = "down down down confirm left pause up up confirm down confirm".split()
        Path(SITE.name, "tower/evil.txt").write_text("".join(f"{5 * n} tap {tap}\n" for n, tap in enumerate(taps, 1)))
        shutil.copy(OLD_PLAYER / "with_best_time/saves/slot-0.save", f"{SITE.name}/tower/other.save")
        for flag in "script=evil.txt", "load=other.save":
            tab = self.open(f"tower/?{flag}")
            self.play_on(tab, 100)
            self.reload(tab)
            tab.close()
        self.assertEqual(self.stored(), self.stored("/"))

    def test_a_lost_picture_saves_the_game_which_goes_on_when_it_comes_back(self):
        tab = self.open("tower/")
        self.press(tab, "Enter")
        tab.value("(window.graphics = canvas.getContext('webgl').getExtension('WEBGL_lose_context')).loseContext()")
        tab.wait_for("panel.checkVisibility()")
        self.assertIn("Your game is saved.", tab.value("headline.textContent"))
        tab.value("graphics.restoreContext()")
        self.play_on(tab, 60)
        self.assertGreater(len(tab.screenshot()), 10_000)  # a blank one packs to less than a tenth of that
        self.assertEqual(tab.value("[takt.status, panel.checkVisibility()]"), [None, False])
        self.assertIn("slot-0.previous.save", self.stored())

    def test_an_error_of_the_window_saves_the_game_which_goes_on(self):
        tab = self.open("tower/")
        self.press(tab, "Enter")
        tab.value("setTimeout(() => { throw new Error('an extension breaks'); })")
        self.play_on(tab, 30)
        self.assertEqual(tab.value("[takt.status, panel.checkVisibility()]"), [None, False])
        self.assertIn("slot-0.previous.save", self.stored())

    def test_a_closed_connection_is_opened_again(self):
        tab = self.open("probe/", """{ const {transaction} = IDBDatabase.prototype;
          IDBDatabase.prototype.transaction = function (...all) { window.database = this; return transaction.apply(this, all); } }""")
        for _ in range(2):
            tab.value("database.close()")
            self.press(tab, "ArrowUp", "KeyX")
        self.assertEqual(tab.output, ["saved", "saved"])

    def test_a_save_that_the_browser_refuses_fails(self):
        tab = self.open("probe/", "IDBTransaction.prototype.commit = IDBTransaction.prototype.abort")
        tab.tap("ArrowUp")
        tab.wait_for(WARNS)
        self.play_on(tab)
        self.assertEqual(tab.output, ["not saved"])

    def test_storage_that_is_blocked_or_never_answers_is_told_at_the_title(self):
        for prelude, reason in (("indexedDB.open = () => { throw new Error('it is forbidden'); }", "it is forbidden"),
                                ("indexedDB.open = () => ({})", "does not answer")):
            self.assertRegex(self.open("tower/", prelude).wait_for(WARNS, 20), f"{reason}$")

    def test_storage_that_comes_back_gets_the_game_and_keeps_what_it_had(self):
        self.store_as_the_second_release_did("on_floor_3")
        tab = self.open("tower/", "indexedDB.open = () => { throw new Error('not yet'); }")
        self.press(tab, "Enter")
        tab.wait_for(WARNS)
        tab.value("delete indexedDB.open")
        tab.wait_for("!warning.checkVisibility()", 20)
        self.play_on(tab, 130)
        self.assertEqual(self.floors(), (1, [3]))

    def test_full_storage_is_told_at_the_title(self):
        tab = Tab(self.browser, "about:blank")
        tab.call("Storage.overrideQuotaForOrigin", origin=self.site, quotaSize=4096)
        self.assertIn("is full", self.open("tower/").wait_for(WARNS, 20))

    def test_a_reload_during_a_recording_asks_first_and_the_recording_can_be_had(self):
        tab = self.open("tower/?record=a.replay")
        self.press(tab, "Enter")
        tab.value("setTimeout(() => location.reload(), 100)")
        while not tab.dialogs:
            self.browser.call("Browser.getVersion")
        self.assertEqual(tab.dialogs, ["beforeunload"])
        tab.call("Page.handleJavaScriptDialog", accept=False)
        tab.value("document.getElementById('stop').click()")
        tab.wait_for("takt.status === 0")
        self.assertTrue(tab.downloads()["a.replay"].startswith(b"TAKTPLAY"))

    def import_file(self, tab, file):
        told = len(tab.errors)
        chooser = tab.call("Runtime.evaluate", expression="document.getElementById('chooser')")["result"]["objectId"]
        tab.call("DOM.setFileInputFiles", files=[str(file)], objectId=chooser)
        self.play_on(tab, 30)
        return "".join(tab.errors[told:])

    def test_the_page_asks_for_lasting_storage_and_saves_can_be_exported_and_imported(self):
        self.store_as_the_second_release_did("with_best_time")
        tab = self.open("tower/", """navigator.storage.persist = async () => window.asked = true;
          HTMLAnchorElement.prototype.click = async function () { window.exported = await (await fetch(this.href)).bytes(); }""")
        self.press(tab, *NEW_GAME)
        tab.wait_for("window.asked")
        tab.value("document.getElementById('export').click()")
        file = Path(SITE.name, "tower.saves")
        file.write_bytes(base64.b64decode(tab.wait_for("window.exported?.toBase64()")))
        tab.call("Page.navigate", url=f"{self.site}/blank.html")
        tab.wait_for("location.pathname === '/blank.html'")
        self.in_store("store => void store.clear()")

        tab = self.open("tower/")
        self.assertIn("This save is damaged", self.import_file(tab, HERE / "page.js"))
        self.assertEqual(self.stored(), {})
        self.assertIn("imported", self.import_file(tab, file))
        self.assertEqual(self.floors(), (1, [1]))
        self.assertIn("Zoë".encode(), self.stored()["bests"])
