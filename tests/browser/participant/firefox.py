"""Stock Firefox over WebDriver BiDi, with as much of Playwright's page as a `Learner` uses.

Playwright itself drives only its own patched build of Firefox.
"""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

KEYS = {"Space": " ", "Enter": "\ue007"}
PATIENCE_SECONDS = 60


@contextmanager
def firefox_page(program, profile):
    profile.mkdir()
    command = [program, "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        [*command, "--remote-debugging-port", "0"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            address = next(
                found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))
            )
            with connect(f"{address}/session", proxy=None) as socket:
                yield Page(socket)
        finally:
            process.terminate()


class Page:
    def __init__(self, socket):
        self.socket, self.numbers = socket, count()
        self.keyboard = self
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **parameters):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        reply = json.loads(self.socket.recv(PATIENCE_SECONDS))
        assert (reply["id"], reply["type"]) == (number, "success"), reply
        return reply["result"]

    def on(self, event, handler):
        """Firefox accepts the prompt before unloading by itself."""

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", context=self.context, wait="complete")

    def evaluate(self, function, argument=None):
        call = f"({function})({json.dumps(argument)})"
        reply = self.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await {call} ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for_selector(self, selector):
        """Returns the middle of the element."""
        return self.evaluate(
            """async (selector) => {
              while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
              const element = document.querySelector(selector);
              element.scrollIntoView({ block: "nearest" });
              const { x, y, width, height } = element.getBoundingClientRect();
              return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
            }""",
            selector,
        )

    def click(self, selector):
        move = {"type": "pointerMove", **self.wait_for_selector(selector)}
        self.act(
            "pointer", move, *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        )
        # Otherwise the next click at this place would be the second half of a double click.
        self.send("input.releaseActions", context=self.context)

    def press(self, code):
        value = KEYS.get(code, code[-1].lower())
        self.act("key", *({"type": f"key{way}", "value": value} for way in ("Down", "Up")))

    def act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def set_offline(self, offline):
        conditions = {"type": "offline"} if offline else None
        self.send(
            "emulation.setNetworkConditions", networkConditions=conditions, contexts=[self.context]
        )

    def switch_tabs(self):
        """To a new tab, and back."""
        self.send("browsingContext.create", type="tab")
        self.send("browsingContext.activate", context=self.context)
