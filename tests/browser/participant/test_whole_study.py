"""From the pixels that a participant sees to the numbers that a researcher gets."""

import csv
import io
import math
from collections import defaultdict
from itertools import pairwise
from statistics import mean

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.visitor import Learner
from tests.people import add_study

# Nosofsky's dimensional structure, as (size, angle).
TRAINED = {(1, 1): "1", (1, 4): "1", (2, 2): "1", (2, 3): "1"}
TRAINED |= {(3, 2): "2", (3, 3): "2", (4, 1): "2", (4, 4): "2"}


class Onlooker(Learner):
    """Knows of a stimulus only what a screenshot shows."""

    def look(self):
        if not super().look():
            return None
        # Above the feedback and the buttons, and below the progress bar.
        shot = self.page.screenshot(clip={"x": 400, "y": 20, "width": 480, "height": 440})
        y, x = np.nonzero(np.asarray(Image.open(io.BytesIO(shot)).convert("L")) < 128)
        radius = np.ptp(x) / 2
        across, up = x - (x.min() + radius), y.max() - y
        line = (np.hypot(across, up) < 0.9 * radius) & (up > 6)
        return radius, math.degrees(math.atan2(up[line].mean(), across[line].mean()))


def levels(values, least_step):
    """Numbers the clusters of values from 1, smallest first."""
    ordered = sorted(values)
    gaps = [low for low, high in pairwise(ordered) if high - low > least_step]
    return [1 + sum(value > gap for gap in gaps) for value in values]


def take_part(page, url, rule):
    """Returns (size, angle, category) for each trial, and the key that stood for category 1."""
    person = Onlooker(page, url, rule).consent().click("continue").practice().sees("check")
    page.get_by_label("Its size and the angle").check()
    page.get_by_label("my best guess").check()
    person.click("continue").sees("intro").answer(11).resume().answer(3)
    page.context.set_offline(True)
    person.answer(6)
    page.context.set_offline(False)
    person.finish()

    looks, names = zip(*person.pressed, strict=True)
    radii, angles = zip(*looks, strict=True)
    stimuli = list(zip(levels(radii, 8), levels(angles, 6), strict=True))
    # What a name stands for shows in the feedback, and nowhere else.
    taught = {
        (feedback.split()[-1], TRAINED[stimulus])
        for stimulus, feedback in zip(stimuli[:8], person.feedback, strict=False)
    }
    assert len(taught) == 2
    assert not any(person.feedback[8:])
    category_of = dict(taught)

    own, true = (
        chart.locator("li span").all_inner_texts() for chart in page.locator(".answers").all()
    )
    answered = dict(zip(stimuli[8:], names[8:], strict=True))
    as_projected = [(size, angle) for size in (4, 3, 2, 1) for angle in (1, 2, 3, 4)]
    assert own == [answered[stimulus] for stimulus in as_projected]
    assert [category_of.get(name) for name in true] == [TRAINED.get(s) for s in as_projected]
    trials = [(*stimulus, category_of[name]) for stimulus, name in zip(stimuli, names, strict=True)]
    return trials, next(person.keys[name] for name, category in taught if category == "1")


def test_the_grid_and_the_csv_equal_what_was_pressed(database, server, new_page, researcher_page):
    once = {"blocks": 1, "repeats": 1}
    add_study(
        database,
        "brief",
        procedure={
            "training": once,
            "test": once,
            "timing": {"fixation_ms": 100, "feedback_ms": 200},
        },
        recruitment={"conditions_off": ["criss-cross", "interior-exterior", "diagonal"]},
    )
    rules = (
        lambda look: "Dax" if look[0] < 112 else "Wug",
        lambda look: "Dax" if look[1] < 34 else "Wug",
    )
    runs, keys = zip(
        *(take_part(new_page(), f"{server.url}/s/brief", rule) for rule in rules), strict=True
    )
    assert set(keys) == {"KeyF", "KeyJ"}

    researcher_page.goto("/admin/studies/brief/results")
    grid = researcher_page.locator("[data-condition=dimensional]").get_by_label(
        "Observed proportions"
    )
    expect(grid.locator(".value")).to_have_count(16)
    ones = defaultdict(list)
    for size, angle, category in (trial for run in runs for trial in run[8:]):
        ones[4 * (size - 1) + angle].append(category == "1")
    assert {mean(pair) for pair in ones.values()} == {0, 0.5, 1}
    for stimulus in range(1, 17):
        tile = grid.locator(f"[data-stimulus='{stimulus}']")
        assert float(tile.locator(".value").text_content()) == pytest.approx(mean(ones[stimulus]))
        assert tile.locator(".detail").text_content().endswith("n=2")

    researcher_page.get_by_role("link", name="Data", exact=True).click()
    with researcher_page.expect_download() as download:
        researcher_page.get_by_label("Download Trials as CSV").click()
    exported = defaultdict(list)
    for row in csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))):
        trial = (float(row["dim_size"]), float(row["dim_angle"]), row["response"])
        exported[row["participant"]].append(trial)
    assert sorted(exported.values()) == sorted(runs)
