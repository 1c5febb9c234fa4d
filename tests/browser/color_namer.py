"""A person who names colors by looking at them."""

import re

from tests.browser.visitor import Visitor

# Resolves to the picture's color or dots once it is up, or to null when something else comes.
NEXT_PICTURE = """async (name) => {
  for (;;) {
    await new Promise(requestAnimationFrame);
    if (document.querySelector("main").dataset.screen !== "trial") return null;
    const picture = document.querySelector(name);
    if (picture?.style.visibility === "visible") {
      await new Promise(requestAnimationFrame);
      return picture.innerHTML || getComputedStyle(picture).backgroundColor;
    }
  }
}"""
CHIPS = "(chips) => chips.map((c) => [c.dataset.chip, getComputedStyle(c).backgroundColor])"
FRAMES = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); }"


def rgb(css):
    return tuple(map(int, re.findall(r"\d+", css)))


def gap_in(plate):
    """The side on which the ring's band has the colors of the plate's center."""
    dots = [
        (complex(float(x), float(y)), color)
        for path, color in re.findall(r'd="([^"]+)" stroke="([^"]+)"', plate)
        for x, y in re.findall(r"M(\S+) (\S+?)h", path)
    ]
    background = {color for place, color in dots if abs(place) < 30}
    gap = sum(place for place, color in dots if 45 < abs(place) < 65 and color in background)
    sides = {"Right": 1, "Left": -1, "Down": 1j, "Up": -1j}
    return min(sides, key=lambda side: abs(gap - sides[side]))


class ColorNamer(Visitor):
    """`rule(red, green, blue)` is the term for a color."""

    def __init__(self, page, url, rule):
        super().__init__(page, url)
        self.rule = rule
        self.named = []  # (#rrggbb, term), trial by trial

    def begin(self):
        return self.consent().click("continue").sees("night_mode").click("night_off")

    def go_on(self):
        return self.sees("intro", "paused").click("continue").sees("trial")

    def find_gaps(self):
        while plate := self.page.evaluate(NEXT_PICTURE, ".plate"):
            self.page.keyboard.press(f"Arrow{gap_in(plate)}")
        return self

    def look(self):
        return self.page.evaluate(NEXT_PICTURE, ".patch")

    def name_colors(self, give, count=330):
        for _ in range(count):
            if not (color := self.look()):
                break
            term = self.rule(*rgb(color))
            give(term)
            self.named.append((f"#{bytes(rgb(color)).hex()}", term))
        return self

    def asked_about(self, question):
        """Waits for a question on the chart, and gives its term."""
        text = self.page.locator(".question", has_text=question).inner_text()
        self.page.evaluate(FRAMES)
        return re.search("“(.*)”", text)[1]

    def chips_called(self, term):
        chips = self.page.eval_on_selector_all("[data-chip]", CHIPS)
        return [label for label, color in chips if self.rule(*rgb(color)) == term]

    def middle_of(self, label):
        box = self.page.locator(f"[data-chip={label}]").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, first, last):
        self.page.mouse.move(*self.middle_of(first))
        self.page.mouse.down()
        self.page.mouse.move(*self.middle_of(last))
        self.page.mouse.up()

    def swipe(self, first, last):
        touch = self.page.context.new_cdp_session(self.page)
        for kind, labels in (("Start", [first]), ("Move", [last]), ("End", [])):
            points = [dict(zip("xy", self.middle_of(label), strict=True)) for label in labels]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    @property
    def marked(self):
        marked = "[aria-selected=true]"
        return self.page.eval_on_selector_all(marked, "(all) => all.map((c) => c.dataset.chip)")
