"""Runs the relay and the desktop games beside a test."""
import functools
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """It has a player's folder of its own, and ends with the test."""

    def __init__(self, test, *command, **variables):
        self.home = Path(test.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.log = self.home / "log.txt"
        variables = {"XDG_DATA_HOME": self.home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy",
                     "WINEDEBUG": "-all", "WINEPREFIX": ROOT / "build/wine", **variables}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.home, env={**os.environ, **variables})
        test.addCleanup(self.process.wait, 30)
        test.addCleanup(self.process.terminate)

    def says(self, pattern, seconds=120):
        """Waits for a line that matches, and gives the pattern's last group."""
        limit = time.monotonic() + seconds
        while not (found := re.search(pattern, self.log.read_text(errors="replace"), re.MULTILINE)):
            if time.monotonic() > limit:
                raise AssertionError(f"It never said '{pattern}':\n{self.log.read_text(errors='replace')}")
            time.sleep(0.02)
        return found[found.lastindex or 0]


@functools.cache
def desktop_tower(target):
    subprocess.run([ROOT / "package", "tower", target], check=True, stdout=subprocess.DEVNULL)
    program = ROOT / "build/package" / target / "games/tower/tower"
    return ["wine", f"{program}.exe"] if target == "windows" else [program]
