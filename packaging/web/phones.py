"""Touch, typing, and links that are broken."""
from pathlib import Path

from chromium import Tab
from keys import HELD_CLOCK, read_script
from pages import DETAILS, SITE, Page

WALKTHROUGH = Path(__file__).resolve().parents[2] / "games/tower/walkthrough.txt"
# On a screen of 880 by 440, a button's radius is 40.
STICK, BUTTONS = (80, 360), {"KeyZ": (824, 352), "Enter": (732, 384), "Escape": (840, 68)}


class Phones(Page):
    def phone(self, path, prelude="", size=(880, 440)):
        tab = Tab(self.browser, f"{self.site}/{path}", prelude, size)
        tab.call("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        tab.wait_for("window.takt?.started")
        return tab

    def test_the_towers_first_floor_is_climbed_by_touch_alone(self):
        tab = self.phone("tower/?seed=0&record=touch.replay", HELD_CLOCK)
        tab.value("playTo(1)")
        tab.touch_once(600, 60)
        tab.touch("Start", {0: STICK})
        held = set()
        for frame, events in sorted(read_script(WALKTHROUGH).items()):
            if frame > 1900:
                break
            tab.value(f"playTo({frame - 1})")
            for key, down in events:
                held.add(key) if down else held.discard(key)
                if key in BUTTONS:
                    tab.touch("Start" if down else "End", {1 + list(BUTTONS).index(key): BUTTONS[key]})
                else:
                    tab.touch("Move", {0: (STICK[0] + 60 * (("ArrowRight" in held) - ("ArrowLeft" in held)), STICK[1])})
        tab.value("takt.stopping = true; playTo(Infinity)")
        Path(SITE.name, "touch.replay").write_bytes(tab.downloads()["touch.replay"])
        tab = Tab(self.browser, f"{self.site}/tower/?headless&replay=/touch.replay&save=end.save")
        tab.wait_for("Number.isInteger(window.takt?.status)")
        self.assertIn(b'"level":1', tab.downloads()["end.save"])  # counted from 0

    def test_a_tap_is_a_click_and_neither_zooms_nor_scrolls_an_upright_phone(self):
        tab = self.phone("probe/", size=(480, 870))
        tab.wait_for("takt.frame > 5")
        self.play_on(tab)
        tab.touch_once(120, 350)  # 300 of these are the bar above the picture
        self.play_on(tab)
        self.assertEqual(tab.output, ["confirm 240 100"])
        tab.touch("Start", {0: (200, 100), 1: (280, 200)})
        tab.touch("Move", {0: (100, 20), 1: (400, 290)})
        self.play_on(tab)
        self.assertEqual(tab.value("[visualViewport.scale, scrollY]"), [1, 0])

    def test_text_comes_from_keys_an_input_method_and_a_phones_keyboard(self):
        tab = self.open("scripts/")
        self.press(tab, "KeyA", "KeyB", "ArrowLeft")
        tab.call("Input.imeSetComposition", text="にほ", selectionStart=2, selectionEnd=2)
        self.assertEqual(tab.value("takt.typing.composition"), "にほ")
        tab.call("Input.insertText", text="日本語")
        tab.value("document.execCommand('delete')")
        tab.call("Input.insertText", text="😀")
        self.press(tab, "Enter")
        self.assertEqual(tab.output, ["a日本😀b"])

    def test_the_browser_keeps_its_shortcuts_and_tab(self):
        tab = self.open("probe/", "addEventListener('keydown', e => window.last = e, true)")
        for key, modifiers, swallowed in ("KeyR", 2, False), ("Tab", 0, False), ("ArrowDown", 0, True):
            tab.call("Input.dispatchKeyEvent", type="keyDown" if modifiers else "keyUp", code="ControlLeft", key="Control")
            tab.key(key, True, modifiers=modifiers)
            self.assertEqual(tab.value("[last.code, last.defaultPrevented]"), [key, swallowed])

    def test_a_broken_link_says_why_and_leads_to_the_game(self):
        whole = (WALKTHROUGH.parents[2] / "tests/released/second/replays/tower.replay").read_bytes()
        Path(SITE.name, "cut.replay").write_bytes(whole[:len(whole) // 20])
        for query, words in ("replay=", "names no file"), ("seed=abc", "whole number"), ("replay=/cut.replay", "cut off"):
            tab = Tab(self.browser, f"{self.site}/tower/?{query}")
            tab.wait_for("Number.isInteger(window.takt?.status)")
            self.assertIn(words, tab.value(DETAILS))
            tab.value("play.click()")
            tab.wait_for("location.search === '' && window.takt?.frame > 5")
            tab.close()
