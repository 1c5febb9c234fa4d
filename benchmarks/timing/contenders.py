"""The same trials in both: a fixation mark, a semicircle for a fixed time, and a key."""

import secrets
import subprocess
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page

from app.stimuli.semicircles import Semicircles
from app.storage.database import Database
from benchmarks.timing.robot import Observation, Robot
from tests.browser.visitor import Learner, add_short_study, stored

FIXATION_MS = 200
EXPOSURE_MS = 100
WARM_UP = 4  # our training block, which jsPsych gets as ordinary trials
STIMULI = Semicircles(sizes=(1.0, 1.1), angles=(30, 70))
JSPSYCH = ("jspsych@8.3.0", "@jspsych/plugin-html-keyboard-response@2.2.0")

TIMELINE = """([pictures, fixation, exposure]) => {
  const type = jsPsychHtmlKeyboardResponse;
  window.jsPsych = initJsPsych();
  jsPsych.run([
    { type, stimulus: "", choices: [" "] },
    ...pictures.flatMap((picture) => [
      { type, stimulus: "·", choices: "NO_KEYS", trial_duration: fixation },
      {
        type,
        stimulus: `<div style="width: 50vh; height: 50vh">${picture}</div>`,
        choices: ["f", "j"],
        stimulus_duration: exposure,
      },
    ]),
  ]);
}"""


# What the robot saw and did in each trial, and the response time that the runner reported.
Measured = tuple[list[Observation], list[float]]


def aim(robot: Robot, page: Page) -> None:
    """Beside the fixation mark, and down to the middle of the page."""
    x, top, height = page.evaluate(
        "[screenX + outerWidth / 2, screenY + outerHeight - innerHeight, innerHeight]"
    )
    robot.watch(round(x) + 15, slice(top + height // 10, top + height // 2))


@dataclass(frozen=True)
class Categorylab:
    """The product as it is: it queues and sends every response while it runs."""

    database: Database
    origin: str

    def measure(self, page: Page, robot: Robot, trials: int) -> Measured:
        slug = secrets.token_hex(4)
        procedure = {
            "stimuli": STIMULI.model_dump(),
            "test": {"repeats": trials // len(STIMULI.members)},
            "timing": {"fixation_ms": FIXATION_MS, "exposure_ms": EXPOSURE_MS},
        }
        add_short_study(self.database, slug, procedure=procedure)
        learner = Learner(page, f"{self.origin}/s/{slug}").consent().click("continue").practice()
        aim(robot, page)
        seen = []
        for count in (WARM_UP, trials):
            learner.sees("intro")
            page.wait_for_timeout(300)
            seen += robot.respond(count)
        learner.sees("done")
        return seen, [trial.rt_ms for trial in stored(self.database, slug=slug)]


@dataclass(frozen=True)
class JsPsych:
    """Its standard keyboard plugin, with no saving to do."""

    folder: Path

    def install(self) -> None:
        subprocess.run(
            ["npm", "install", "--silent", "--prefix", self.folder, *JSPSYCH], check=True
        )

    def measure(self, page: Page, robot: Robot, trials: int) -> Measured:
        modules = self.folder / "node_modules"
        page.set_content("<!doctype html><body></body>")
        page.add_style_tag(path=modules / "jspsych/css/jspsych.css")
        for package in ("jspsych", "@jspsych/plugin-html-keyboard-response"):
            page.add_script_tag(path=modules / package / "dist/index.browser.min.js")
        members = STIMULI.members
        pictures = [STIMULI.draw(members[n % len(members)]) for n in range(WARM_UP + trials)]
        page.evaluate(TIMELINE, [pictures, FIXATION_MS, EXPOSURE_MS])
        aim(robot, page)
        page.wait_for_timeout(1000)
        seen = robot.respond(len(pictures))
        page.wait_for_function("jsPsych.getProgress().percent_complete === 100")
        answered = "jsPsych.data.get().filter({ response: 'f' })"
        return seen, page.evaluate(f"{answered}.select('rt').values")
