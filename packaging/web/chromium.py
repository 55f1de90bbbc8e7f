"""Serves a folder on loopback, and drives headless Chromium through its DevTools pipe."""
import base64
import fcntl
import functools
import http.server
import json
import os
import select
import shutil
import subprocess
import tempfile
import threading
import time

PATIENCE = 600  # seconds, for a machine that is busy with other things

# KeyboardEvent.code -> key, keyCode
KEYS = {"ArrowLeft": ("ArrowLeft", 37), "ArrowUp": ("ArrowUp", 38), "ArrowRight": ("ArrowRight", 39),
        "ArrowDown": ("ArrowDown", 40), "Enter": ("Enter", 13), "Escape": ("Escape", 27), "Space": (" ", 32),
        "Backspace": ("Backspace", 8), "AltLeft": ("Alt", 18), "Tab": ("Tab", 9), "F5": ("F5", 116), "F12": ("F12", 123),
        **{f"Key{letter}": (letter.lower(), ord(letter)) for letter in "ABCRSVWXZ"}}


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def serve(folder, handler=Files):
    """Gives the address of the folder, which is served until the program ends."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


class Chromium:
    def __init__(self, inside=(), site="127.0.0.1"):
        """`inside` is a command to run it under, and `site` the one address that it may call."""
        program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        if not program:
            raise SystemExit("There is no chromium on the path. Install it, or set CHROMIUM to the program.")
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = ["--headless", "--remote-debugging-pipe", f"--user-data-dir={self.profile.name}", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
                 f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {site}", "--mute-audio",
                 "--allow-loopback-in-peer-connection", "--disable-features=WebRtcHideLocalIpsWithMdns",
                 "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
                 "--autoplay-policy=document-user-activation-required"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # it does not start as root otherwise
        (commands, self.commands), (self.answers, answers) = os.pipe(), os.pipe()

        def as_files_3_and_4():
            for number, copy in enumerate([fcntl.fcntl(each, fcntl.F_DUPFD_CLOEXEC, 5) for each in (commands, answers)], 3):
                os.dup2(copy, number)

        self.process = subprocess.Popen([*inside, program, *flags, "about:blank"], preexec_fn=as_files_3_and_4, close_fds=False,
                                        stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(commands)
        os.close(answers)
        self.unread, self.last_id, self.tabs = b"", 0, {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.close(self.commands)  # which ends it
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()
        self.profile.cleanup()

    def call(self, method, session=None, **params):
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params, **({"sessionId": session} if session else {})}
        os.write(self.commands, json.dumps(message).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.last_id:
            if answer.get("method") == "Runtime.consoleAPICalled" and answer["sessionId"] in self.tabs:
                text = " ".join(str(each.get("value", each.get("description"))) for each in answer["params"]["args"])
                tab = self.tabs[answer["sessionId"]]
                (tab.output if answer["params"]["type"] == "log" else tab.errors).append(text)
            if answer.get("method") == "Page.javascriptDialogOpening":
                self.tabs[answer["sessionId"]].dialogs.append(answer["params"]["type"])
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']['message']}")
        return answer["result"]

    def receive(self):
        while b"\0" not in self.unread:
            if not select.select([self.answers], [], [], PATIENCE)[0] or not (more := os.read(self.answers, 1 << 20)):
                raise RuntimeError("Chromium does not answer.")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)


class Tab:
    """A page, before whose own scripts `prelude` runs. `output` and `errors` are the lines of its console."""

    def __init__(self, browser, url, prelude="", size=(480, 270)):
        self.browser, self.output, self.errors, self.dialogs = browser, [], [], []
        self.target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)["sessionId"]
        browser.tabs[self.session] = self
        self.call("Page.enable")
        self.call("Runtime.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=prelude)
        self.resize(*size)
        self.call("Page.navigate", url=url)

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def close(self):
        self.browser.call("Target.closeTarget", targetId=self.target)

    def resize(self, width, height, density=1):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=density, mobile=False)

    def value(self, expression):
        result = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in result:
            raise RuntimeError(f"{expression}: {result['result'].get('description')}")
        return result["result"].get("value")

    def value_unless_leaving(self, expression):
        """A page that is replaced before it answers gives None."""
        try:
            return self.value(expression)
        except RuntimeError as error:
            if "navigated or closed" not in str(error):
                raise
            return None

    def wait_for(self, expression, seconds=90):
        limit = time.monotonic() + seconds
        while not (found := self.value_unless_leaving(expression)):
            if time.monotonic() > limit:
                raise AssertionError("\n".join([f"This never came true: {expression}", *self.errors]))
            time.sleep(0.05)
        return found

    def key(self, code, down, **more):
        key, number = KEYS[code]
        if down and len(key) == 1 and not more:
            more["text"] = key
        self.call("Input.dispatchKeyEvent", type="keyDown" if down else "keyUp", code=code, key=key,
                  windowsVirtualKeyCode=number, **more)

    def tap(self, code):
        self.key(code, True)
        self.key(code, False)

    def click(self, x, y):
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def touch(self, kind, fingers):
        """`kind` is Start, Move or End. `fingers` maps the id of each that does so to its place."""
        self.call("Input.dispatchTouchEvent", type=f"touch{kind}",
                  touchPoints=[{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()])

    def touch_once(self, x, y):
        for kind in "Start", "End":
            self.touch(kind, {9: (x, y)})

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def downloads(self):
        """The files that the page offers, by name."""
        files = self.value("""Promise.all([...document.querySelectorAll('a[download]')].map(async link =>
            [link.download, [...new Uint8Array(await (await fetch(link.href)).arrayBuffer())]]))""")
        return {name: bytes(content) for name, content in files}
