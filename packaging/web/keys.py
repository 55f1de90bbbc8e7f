"""Plays a script in a page by pressing real keys, each in its frame."""
import json
from collections import defaultdict
from pathlib import Path

# In each of Takt's games, the key that is bound to this action of the first seat and to no other.
KEY_OF = {"up": "KeyW", "down": "KeyS", "left": "ArrowLeft", "right": "ArrowRight", "confirm": "Enter",
          "pause": "Escape", "jump": "KeyZ", "do": "KeyZ", "re": "KeyX", "mi": "KeyC", "fa": "KeyV", "so": "KeyB"}

# Time stands still but in `playTo`, where each picture takes one frame. Painting them all would take minutes.
HELD_CLOCK = """{
  let now = 0, waiting = [];
  performance.now = () => now;
  window.requestAnimationFrame = callback => waiting.push(callback);
  WebGLRenderingContext.prototype.drawArrays = WebGLRenderingContext.prototype.clear = () => {};
  window.playTo = frame => {
    while (waiting.length > 0 && takt.status === null && (takt.frame ?? -1) < frame) {
      if (takt.frame !== null) now += 1000 / 60;
      for (const callback of waiting.splice(0)) callback(now);
    }
  };
}"""


def read_script(file):
    """Gives, for each frame, its events: a key and whether it goes down, or a text."""
    events = defaultdict(list)
    for line in Path(file).read_text("utf-8").splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        frame, verb, rest = line.split(maxsplit=2)
        if verb == "type":
            events[int(frame)].append(json.loads(rest))
            continue
        key = KEY_OF[rest.split()[0]]
        events[int(frame)].append((key, verb != "release"))
        if verb == "tap":
            events[int(frame) + 1].insert(0, (key, False))
    return events


def press_keys(tab, events):
    tab.wait_for("window.takt?.started || window.takt?.status")
    for frame in sorted(events):
        tab.value(f"playTo({frame - 1})")
        for event in events[frame]:
            if isinstance(event, tuple):
                tab.key(*event)
            elif event == "\n":
                tab.tap("Enter")
            else:
                for letter in event:
                    tab.call("Input.dispatchKeyEvent", type="char", text=letter)
