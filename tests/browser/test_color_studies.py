import csv
import io
import re
from itertools import groupby

import pytest
from axe_playwright_python.sync_playwright import Axe
from coloraide import Color
from playwright.sync_api import expect

from models.color.chart import chart
from tests.browser.color_namer import ColorNamer
from tests.browser.visitor import PHONE, Learner, stored, stored_events
from tests.people import add_study

HOSTILE = ("<b>x</b>", "=1+1", "NA")


def add_naming(database, **procedure):
    procedure = {"shares": 10} | procedure
    add_study(database, "short", "color-naming", procedure=procedure, check={"questions": []})


def dark_warm_or_cool(red, green, blue):
    if 0.3 * red + 0.6 * green + 0.1 * blue < 85:
        return "dark"
    return "warm" if red > blue + 15 else "cool"


def names_in(page, figure):
    """Each chip's name, from the tips of a chart on the dashboard."""
    tips = page.locator(f"[data-name='{figure}'] rect > title")
    expect(tips).to_have_count(330)
    return dict(
        re.match(r"(\w+): (.+?)(?: \(if|;| \d|$)", tip).groups() for tip in tips.all_text_contents()
    )


def rows_of(download):
    return list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def exported(page, table):
    page.goto("/admin/studies/short/data")
    with page.expect_download() as download:
        page.locator(f"a[href$='/{table}']").first.click()
    return rows_of(download)


def test_the_dashboard_recovers_the_categories_of_a_namer(database, server, page, researcher_page):
    add_naming(database, terms=["dark", "warm", "cool"])
    namer = ColorNamer(page, f"{server.url}/s/short", dark_warm_or_cool)
    truth = {chip.label: dark_warm_or_cool(*bytes.fromhex(chip.color[1:])) for chip in chart()}

    namer.begin().go_on().find_gaps().go_on()
    namer.name_colors(lambda term: page.get_by_role("button", name=term).click(), 10)
    assert namer.violations() == []
    namer.come_back().go_on().name_colors(lambda term: namer.press(term[0], "Enter")).go_on()
    for _ in range(3):
        chips = namer.chips_called(namer.asked_about("best example"))
        page.click(f"[data-chip={chips[len(chips) // 2]}]")
        page.get_by_role("button", name="Next").click()
        namer.asked_about("would you call")
        for _, run in groupby(enumerate(chips), lambda c: (c[1][0], int(c[1][1:]) - c[0])):
            labels = [label for _, label in run]
            namer.drag(labels[0], labels[-1])
        assert namer.marked == chips
        namer.press("Enter")
    assert namer.sees("done").violations() == []
    assert page.locator(".own-colors .swatch").count() == 33 + 3

    trials = stored(database)
    assert [trial.correct for trial in trials if trial.phase == "screen"] == [True] * 9
    assert [(t.shown, t.response) for t in trials if t.phase == "naming"] == namer.named
    assert stored_events(database)["night_mode"] == "off"

    researcher_page.goto("/admin/studies/short/color")
    for model, least in (("lammens", 0.85), ("gaussian", 0.8), ("gcm", 0.8)):
        names = names_in(researcher_page, f"{model}-cielab")
        assert sum(names[label] == term for label, term in truth.items()) >= least * 330, model
    answered = {
        c: name for c, name in names_in(researcher_page, "people").items() if name != "no answer"
    }
    assert len(answered) == 33
    assert answered.items() <= truth.items()
    for color, term in (("#f09030", "warm"), ("#70b0f0", "cool")):
        researcher_page.get_by_label("Pick a color").fill(color)
        expect(researcher_page.locator(".verdict")).to_have_text([term] * 3)
    assert Axe().run(researcher_page).response["violations"] == []


def test_typed_terms_stay_text_from_a_phone_to_the_spreadsheet(
    database, server, new_page, researcher_page
):
    add_naming(database, terms=[], screen=False, own_terms=4)
    page, spelled = new_page(**PHONE), dict(zip(("dark", "warm", "cool"), HOSTILE, strict=True))
    namer = ColorNamer(page, f"{server.url}/s/short", lambda *c: spelled[dark_warm_or_cool(*c)])

    def type_in(term):
        page.keyboard.insert_text(term)
        namer.press("Enter")

    namer.begin().go_on().look()
    namer.press("Space", "Enter")
    expect(page.get_by_role("alert")).to_have_text("Please type a name.")
    namer.press("Backspace")
    page.keyboard.insert_text("あお")
    composing = {"key": "Enter", "isComposing": True, "bubbles": True, "cancelable": True}
    sent = "(input, key) => input.dispatchEvent(new KeyboardEvent('keydown', key))"
    assert page.locator("input").evaluate(sent, composing) is False
    page.fill("input", "")
    namer.name_colors(type_in).go_on()

    # The most used term by touch, the next by keyboard, and the last not at all.
    first = namer.asked_about("best example")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight + 1")
    page.tap("[data-chip=D30]")
    page.get_by_role("button", name="Next").tap()
    namer.asked_about("would you call")
    namer.swipe("C21", "D22")
    page.tap("[data-chip=C22]")
    namer.hide_tab()
    namer.hide_tab(False)
    namer.go_on().asked_about("would you call")
    assert namer.violations() == []
    page.get_by_role("button", name="Next").tap()
    second = namer.asked_about("best example")
    namer.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Please pick a color first.")
    namer.press("ArrowDown", "Space", "Enter")
    namer.asked_about("would you call")
    namer.press("Shift+ArrowRight", "Shift+ArrowDown", "ArrowUp", "Space", "Enter")
    for question in ("best example", "would you call"):
        third = namer.asked_about(question)
        page.get_by_role("button", name="None of them").click()
    namer.sees("done")
    assert page.locator(".own-colors dt").all_inner_texts() == [first, second, third]

    charted = [trial for trial in stored(database) if trial.phase != "naming"]
    assert [(t.entered, re.findall(r"(\w+)=", t.selection or ""), t.input) for t in charted] == [
        (first, ["D30"], "touch"),
        (first, ["C21", "D21", "D22"], "touch"),
        (second, ["D22"], "keyboard"),
        (second, ["D22", "E22", "E23"], "keyboard"),
        (third, [], "mouse"),
        (third, [], "mouse"),
    ]

    researcher_page.goto("/admin/studies/short/color")
    assert set(names_in(researcher_page, "gcm-cielab").values()) == set(HOSTILE)
    researcher_page.get_by_role("link", name="Models").click()
    expect(researcher_page.locator("[data-name=ellipsoids-cielab] .legendtext")).to_contain_text(
        [first, second, third]
    )
    researcher_page.get_by_role("link", name="Terms").click()
    expect(researcher_page.locator("tbody th")).to_have_text([first, second, third])
    assert {row["term"] for row in exported(researcher_page, "trials")} == {
        "<b>x</b>",
        "'=1+1",
        "NA",
    }


def test_the_dashboard_recovers_the_rule_of_a_color_learner(
    database, server, page, researcher_page
):
    procedure = {
        "conditions": [{"name": "light", "categories": {"1": [1, 4, 6, 7], "2": [10, 11, 13, 16]}}],
        "counterbalance_names": False,
        "training": {"blocks": 1, "repeats": 1},
        "test": {"blocks": 1, "repeats": 1},
        "timing": {"fixation_ms": 100, "feedback_ms": 100},
    }
    add_study(database, "short", "color-learning", procedure=procedure, check={"questions": []})

    def by_lightness(picture):
        color = Color(re.findall(r'fill="(#\w+)"', picture)[-1])
        return "Dax" if color.convert("lab-d65")["l"] < 54 else "Wug"

    learner = Learner(page, f"{server.url}/s/short", by_lightness).begin()
    assert (
        page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        == "rgb(135, 135, 135)"
    )
    learner.finish()
    trials = stored(database)
    assert all(
        trial.shown in picture for trial, (picture, _) in zip(trials, learner.pressed, strict=True)
    )

    researcher_page.goto("/admin/studies/short/results")
    researcher_page.wait_for_selector("[data-name=light-gaussian]")
    with researcher_page.expect_download() as download:
        researcher_page.click("[download='light-stimuli.csv']")
    rows = rows_of(download)
    for column in ("P(1) observed", "P(1) GCM", "P(1) Normalized Gaussian"):
        assert [float(row[column]) for row in rows] == pytest.approx([1] * 8 + [0] * 8, abs=0.02)
