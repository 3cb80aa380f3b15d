"""Driving an ordinary Firefox by WebDriver BiDi. Playwright needs a build of its own."""

import json
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

KEYS = {"PageDown": "\ue00f", "ArrowLeft": "\ue012", "End": "\ue010", "Enter": "\ue007"}
# With no name resolution, Firefox cannot reach its own services.
PREFERENCES = 'user_pref("network.dns.disabled", true);'
WHEN_TRUE = """(async () => {
  for (let tries = 0; tries < 400 && !(%s); tries++) await new Promise(r => setTimeout(r, 50));
  return JSON.stringify((%s) ?? null);
})()"""


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **parameters):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        reply = json.loads(self.socket.recv(timeout=60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def do(self, method, **parameters):
        return self.send(method, context=self.context, **parameters)

    def open(self, url, width=1280, height=720):
        self.do("browsingContext.setViewport", viewport={"width": width, "height": height})
        self.do("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self.do("browsingContext.reload", wait="complete")

    def evaluate(self, expression, once="true"):
        """Return the value of `expression`, after waiting for `once` to hold."""
        script, target = WHEN_TRUE % (once, expression), {"context": self.context}
        done = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def read(self, selector, what="textContent"):
        found = f"document.querySelector({json.dumps(selector)})"
        return self.evaluate(f"{found}.{what}", once=found)

    def click(self, selector):
        self.read(selector, "scrollIntoView({block: 'nearest'})")
        box = self.read(selector, "getBoundingClientRect()")
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        presses = [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        self._act("pointer", [{"type": "pointerMove", **middle}, *presses])

    def press(self, *keys):
        strokes = ((way, KEYS.get(key, key)) for key in keys for way in ("keyDown", "keyUp"))
        self._act("key", [{"type": way, "value": key} for way, key in strokes])

    def _act(self, device, actions):
        self.do(
            "input.performActions", actions=[{"type": device, "id": device, "actions": actions}]
        )


@contextmanager
def firefox_tab(program, profile):
    (profile / "user.js").write_text(PREFERENCES)
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
