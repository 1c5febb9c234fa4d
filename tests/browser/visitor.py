"""A person at a browser, who takes part by looking at the screen and pressing things."""

import shutil

from axe_playwright_python.sync_playwright import Axe
from sqlalchemy import select

from app.storage.tables import EventRow, ParticipantRow, StudyRow, TrialRow
from tests.people import add_study, changed

# The shell is Chromium without the windows, which take half its time. With neither on the path,
# Playwright uses the shell that it installed.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
PHONE = {
    "viewport": {"width": 375, "height": 667},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}

# Four training trials, then four test trials.
SHORT = {
    "procedure": {
        "stimuli": {"sizes": [1, 2], "angles": [30, 70]},
        "conditions": [{"name": "size", "categories": {"1": ["1", "2"], "2": ["3", "4"]}}],
        "training": {"blocks": 1, "repeats": 1},
        "test": {"blocks": 1, "repeats": 1},
        "timing": {"fixation_ms": 100, "feedback_ms": 100},
    },
    "check": {"questions": []},
}

# Resolves to the drawn picture once a stimulus is up, or to null when another screen comes.
# The page watches for the feedback itself: on a busy machine, it is over before a test can ask.
NEXT_STIMULUS = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  async function feedback() {
    while (document.querySelector("[data-showing=stimulus][data-verdict='']")) await frame();
    await frame();
    return document.querySelector(".feedback")?.textContent;
  }
  for (;;) {
    await frame();
    if (document.querySelector("main").dataset.screen !== "trial") return null;
    const stimulus = document.querySelector(".stimulus");
    const waiting = !document.querySelector(".pressed, .feedback:not(:empty)");
    if (waiting && getComputedStyle(stimulus).opacity === "1") {
      await frame();
      window.nextFeedback = feedback();
      return stimulus.innerHTML;
    }
  }
}"""


def add_short_study(database, slug="short", status="open", **changes):
    return add_study(database, slug, status=status, **changed(SHORT, changes))


def stored(database, table=TrialRow, slug="short"):
    """A study's trials, events or participants, in the order of the participants."""
    rows = select(table)
    if table is not ParticipantRow:
        rows = rows.join(ParticipantRow)
    rows = rows.join(StudyRow).where(StudyRow.slug == slug)
    with database.read() as session:
        return session.scalars(rows.order_by(ParticipantRow.id, *table.__table__.primary_key)).all()


def stored_events(database, slug="short"):
    return {event.name: event.value for event in stored(database, EventRow, slug)}


class Visitor:
    """The screens that every task shares. Screens and buttons go by the names of their texts."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        page.on("dialog", lambda dialog: dialog.accept())

    def arrive(self, screen="consent", *others):
        self.page.goto(self.url)
        return self.sees(screen, *others)

    def sees(self, *screens):
        self.page.wait_for_selector(", ".join(f"main[data-screen={name}]" for name in screens))
        return self

    @property
    def screen(self):
        return self.page.evaluate("() => document.querySelector('main').dataset.screen")

    @property
    def text(self):
        return self.page.inner_text("body")

    def click(self, action):
        button = f"[data-action={action}]"
        self.page.click(
            f"dialog[open] {button}, body:not(:has(dialog[open])) > :not(dialog) {button}"
        )
        return self

    def consent(self):
        return self.arrive().click("agree").sees("instructions")

    def come_back(self):
        """Reloads, and says that it is the same person."""
        self.page.reload()
        return self.sees("returning", "returning_finished").click("same_person")

    def private_code(self):
        self.click("open_menu")
        code = self.page.inner_text("dialog code")
        self.click("back")
        return code

    def enter_code(self, code):
        self.page.fill("[name=code]", code)
        self.page.keyboard.press("Enter")
        return self

    def hide_tab(self, hidden=True):
        """Headless browsers keep every tab visible, so this does what hiding one would."""
        self.page.evaluate(
            """(hidden) => {
              Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def violations(self):
        found = Axe().run(self.page).response["violations"]
        return [(rule["id"], [node["html"] for node in rule["nodes"]]) for rule in found]


class Learner(Visitor):
    """`rule(picture)` is the name of the group to choose; without it, the leftmost is chosen."""

    def __init__(self, page, url, rule=None, hand="keyboard"):
        super().__init__(page, url)
        self.rule, self.hand = rule, hand
        self.pressed = []  # (picture, name), trial by trial
        self.feedback = []

    def begin(self):
        """From the link to the first trial, for a design without a check."""
        return self.consent().click("continue").practice().go_on()

    def resume(self):
        return self.come_back().practice().go_on()

    def practice(self):
        self.sees("practice")
        self.keys = dict(
            self.page.evaluate(
                """() => [...document.querySelectorAll("button.choice")]
                  .map((button) => [button.firstChild.innerText, button.dataset.key])"""
            )
        )
        for name in self.keys:
            self.press(name)
        self.page.wait_for_selector("main:not([data-screen=practice])")
        return self

    def go_on(self):
        """Ends a break or a pause."""
        self.sees("intro", "break", "paused").page.keyboard.press("Space")
        return self

    def press(self, name):
        if self.hand == "keyboard":
            self.page.keyboard.press(self.keys[name])
        else:
            point = self.page.tap if self.hand == "touch" else self.page.click
            point(f"[data-key={self.keys[name]}]")

    def look(self):
        return self.page.evaluate(NEXT_STIMULUS)

    def answer(self, trials=10_000):
        """Goes through breaks, and stops early where the trials end."""
        goal = len(self.pressed) + trials
        while len(self.pressed) < goal:
            if picture := self.look():
                name = self.rule(picture) if self.rule else next(iter(self.keys))
                self.press(name)
                self.pressed.append((picture, name))
                self.feedback.append(self.page.evaluate("() => window.nextFeedback"))
            elif self.screen in ("intro", "break", "paused"):
                self.go_on()
            else:
                break
        return self

    def finish(self):
        return self.answer().sees("done")
