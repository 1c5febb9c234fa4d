"""Timing, keys and interruptions within the trials."""

import json
import time

import pytest

from tests.browser.visitor import PHONE

# The time and the part on show, at each frame in which that changes.
WATCH_STAGE = """() => {
  window.seen = [];
  const note = (time) => {
    const parts = [...document.querySelectorAll(".stimulus, .mask")];
    const part = parts.find((part) => getComputedStyle(part).opacity === "1")?.className ?? "";
    if (part !== seen.at(-1)?.[1]) seen.push([time, part]);
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
}"""
# Frames at a steady rate that no load on this machine can disturb.
STEADY_FRAMES = """{
  const real = requestAnimationFrame;
  let last, frames = 0, start = performance.now();
  window.requestAnimationFrame = (callback) => real((time) => {
    if (time !== last) frames++;
    last = time;
    callback(start + frames * 1000 / HERTZ);
  });
}"""


def send_key(page, code, key, **details):
    """A key press as the system hands it to the browser."""
    session = page.context.new_cdp_session(page)
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": code, "key": key, **details})


def test_only_a_fresh_press_after_the_onset_answers(study, page):
    learner = study.learner(page).consent().click("continue").practice()
    before_onset = time.time()
    page.keyboard.down("KeyF")
    learner.go_on().look()
    page.evaluate("addEventListener('keydown', (event) => window.beep = !event.defaultPrevented)")
    page.keyboard.down("KeyF")  # the key repeats
    page.keyboard.up("KeyF")
    assert page.evaluate("beep") is False
    page.keyboard.press("Control+KeyF")
    send_key(page, "KeyF", "f", timestamp=before_onset)
    page.click("[data-key=KeyF]", button="right")
    page.keyboard.press("KeyJ")
    assert study.wait_for_trials(1, page)[0].entered == "KeyJ"


def test_an_event_that_is_handed_over_late_does_not_lengthen_the_response_time(study, page):
    study.learner(page).begin().look()
    page.wait_for_timeout(300)
    pressed_at = time.time()
    page.wait_for_timeout(500)
    send_key(page, "KeyF", "f", timestamp=pressed_at)
    first = study.wait_for_trials(1, page)[0]
    assert first.rt_ms > 300
    assert first.onset_ms + first.rt_ms == pytest.approx(pressed_at * 1000, abs=200)


def test_keys_go_by_position_and_take_their_labels_from_the_practice_press(study, page):
    learner = study.learner(page).consent().click("continue").sees("practice")
    send_key(page, "KeyY", "f")  # Dvorak
    assert "another key" in learner.text
    send_key(page, "KeyF", "u")
    send_key(page, "KeyJ", "h")
    learner.go_on().look()
    assert page.locator("kbd").all_inner_texts() == ["U", "H"]


@pytest.mark.parametrize("hertz", [60, 144])
def test_exposure_and_mask_last_the_nearest_number_of_frames(new_study, page, hertz):
    study = new_study(procedure={"timing": {"exposure_ms": 55, "mask_ms": 80}})
    page.add_init_script(STEADY_FRAMES.replace("HERTZ", str(hertz)))
    learner = study.learner(page).consent().click("continue").practice()
    page.evaluate(WATCH_STAGE)
    learner.go_on()
    page.wait_for_function("() => seen.length === 4")
    times, parts = zip(*page.evaluate("seen"), strict=True)
    assert parts == ("", "stimulus", "mask", "")
    frame = 1000 / hertz
    assert times[2] - times[1] == pytest.approx(round(55 / frame) * frame)
    assert times[3] - times[2] == pytest.approx(round(80 / frame) * frame)
    learner.press("Dax")
    assert study.wait_for_trials(1, page)[0].shown_ms == pytest.approx(
        times[2] - times[1], abs=0.06
    )


def test_a_deadline_misses_a_trial_but_never_one_that_is_in_its_feedback(new_study, page):
    study = new_study(procedure={"timing": {"deadline_ms": 1200, "feedback_ms": 1400}})
    learner = study.learner(page).begin().answer(1)
    page.get_by_text("Too slow. It is").wait_for()
    page.keyboard.press("KeyF")
    learner.look()
    answered, missed = study.wait_for_trials(2, page)[:2]
    assert (answered.entered, answered.rt_ms < 1200) == ("KeyF", True)
    assert (missed.entered, missed.response, missed.rt_ms) == (None, None, None)


def test_leaving_the_tab_or_window_pauses_and_flags_the_trial(new_study, page):
    study = new_study()
    learner = study.learner(page).begin().answer(1)
    interrupted = learner.look()
    learner.hide_tab()
    learner.sees("paused").press("Dax")
    assert learner.violations() == []
    learner.hide_tab(False)
    learner.answer(2).look()
    page.evaluate("dispatchEvent(new Event('blur'))")
    learner.sees("paused").answer(2).look()
    learner.click("open_menu").press("Dax")
    learner.click("back").finish()
    assert learner.pressed[1][0] == interrupted
    study.assert_holds_once(learner)
    assert [trial.trial for trial in study.trials if trial.interrupted] == [2, 4, 6]
    assert "left_tab" in study.participants[0].flags


def test_calibration_sets_the_size_and_zooming_asks_for_it_again(new_study, page):
    study = new_study(procedure={"display": {"width_cm": 6}})
    learner = study.learner(page).begin()

    def measure(pixels_per_cm):
        learner.sees("calibration").page.get_by_role("slider").fill(str(pixels_per_cm))
        card = page.locator(".bank-card").bounding_box()["width"]
        assert card == pytest.approx(8.56 * pixels_per_cm, abs=0.1)
        learner.click("continue")

    assert learner.sees("calibration").violations() == []
    measure(120)
    assert learner.sees("too_small").violations() == []
    learner.click("continue")
    measure(50)
    learner.answer(1).look()
    assert page.locator(".stimulus").bounding_box()["width"] == 300
    zoomed = {"width": 1024, "height": 576, "deviceScaleFactor": 1.25, "mobile": False}
    page.context.new_cdp_session(page).send("Emulation.setDeviceMetricsOverride", zoomed)
    learner.sees("paused").go_on()
    measure(40)
    learner.finish()
    assert [trial.pixel_ratio for trial in study.trials] == [1] + [1.25] * 7
    assert json.loads(study.events["display.2"]) == {
        "trials_done": 1,
        "width_px": 240,
        "pixel_ratio": 1.25,
    }
    assert study.events["pixels_per_cm.2"] == "40"


def test_training_ends_at_the_criterion_even_across_a_reload(new_study, page):
    study = new_study(procedure={"training": {"blocks": 5, "criterion": 1}})
    learner = study.learner(page).begin().answer(4)
    taught = {
        picture: feedback.split()[-1]
        for (picture, _), feedback in zip(learner.pressed, learner.feedback, strict=True)
    }
    assert "2 of 4 right" in learner.sees("break").text
    learner.rule = taught.get
    learner.answer(2).resume().finish()
    assert [(trial.phase, trial.block) for trial in study.trials[::4]] == [
        ("training", 1),
        ("training", 2),
        ("test", 1),
    ]
    assert "100%" in learner.text


def test_eight_categories_by_touch_on_a_phone(new_study, new_page):
    names = [f"Group {letter}" for letter in "ABCDEFGH"]
    study = new_study(
        procedure={
            "stimuli": {"angles": [20, 40, 60, 80]},
            "conditions": [{"name": "all", "categories": {str(n): [n] for n in range(1, 9)}}],
            "names": names,
            "keys": [f"Digit{n}" for n in range(1, 9)],
        }
    )
    page = new_page(**PHONE)
    turns = iter(names * 2)
    learner = study.learner(page, hand="touch", rule=lambda picture: next(turns)).begin()
    for viewport in ({"width": 667, "height": 375}, PHONE["viewport"]):
        page.set_viewport_size(viewport)
        learner.look()
        size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert page.evaluate(size) == [viewport["width"], viewport["height"]]
    study.assert_holds_once(learner.finish())
    assert {trial.input for trial in study.trials} == {"touch"}
    assert study.events["device"] == "phone"
