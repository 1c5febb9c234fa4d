"""From an idea to data, through the pages alone."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from app.design.presets import preset, preset_names
from tests.browser.editor.designer import Designer
from tests.browser.visitor import Learner, stored
from tests.people import add_study
from tests.pictures import decoded, image_file

LEARNING_PRESETS = [name for name in preset_names() if preset(name).procedure.task == "learning"]
FRUITS = {"cherry": (200, 0, 0), "lime": (0, 200, 0), "plum": (0, 0, 200)}
TABLE = b"Image;Warmth;Size\r\ncherry.png;1;0,5\r\nlime.png;0;1\r\nplum.png;-1;1,5\r\n"


def begin(learner, design):
    learner.consent().click("continue").practice().sees("check")
    for question in design.check.questions:
        learner.page.get_by_label(question.answer, exact=True).check()
    return learner.click("continue").sees("intro")


def name_of_fruit(picture):
    color = decoded(picture).convert("RGB").getpixel((0, 0))
    return next(name.title() for name in FRUITS if FRUITS[name] == color)


def design_fruits(designer):
    designer.create("own-images").press("Remove all images")
    images = {f"{name}.png": image_file(color) for name, color in FRUITS.items()}
    designer.upload("Add images", images, "Added 3 images.")
    designer.upload("Read a table of coordinates", {"fruits.csv": TABLE}, "Placed 3 images.")
    designer.press("Add category")
    designer.field("Rotate the names over the categories").uncheck()
    for number, name in enumerate(FRUITS, 1):
        designer.field(f"Name {number}").fill(name.title())
        designer.sort("Condition 1", number, name)
    for group in ("Training", "Test"):
        designer.field("Blocks", group).fill("1")
        designer.field("Repeats", group).fill("1")
    designer.field("Fixation (ms)").fill("100")
    designer.field("Feedback (ms)").fill("100")
    return designer.save()


def test_a_study_of_own_images_goes_from_upload_through_prolific_to_export(
    researcher_page, new_page, server, database
):
    page = researcher_page
    designer = Designer(page, database, "fruits")
    design = design_fruits(designer)

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Try it as a pilot").click()
    opened.value.wait_for_load_state()
    pilot = begin(Learner(opened.value, opened.value.url, name_of_fruit), design).finish()
    assert "Pilot run" in pilot.text
    pilot.page.close()

    page.get_by_role("link", name="Recruit", exact=True).click()
    designer.press("Open the study")
    page.get_by_role("link", name="Prolific").click()
    page.get_by_label("Completion code").fill("C0DE1234")
    designer.press("Save")
    link = page.inner_text("#entry-link")
    assert link.startswith(server.url)

    people = []
    for prolific_id in ("kept0001", "excluded0002", "withdrawn0003"):
        url = re.sub(r"\{\{%\w+%\}\}", prolific_id, link)
        person = begin(Learner(new_page(), url, name_of_fruit), design).finish()
        assert person.page.get_attribute(".exit a", "href").endswith("complete?cc=C0DE1234")
        people.append(person)
    people[2].click("withdraw").click("withdraw_confirm").sees("withdrawn")

    page.get_by_role("link", name="Participants", exact=True).click()
    page.get_by_role("button", name="Exclude").first.click()  # the newest
    page.get_by_label("Reason").fill("took part before")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Counting 1 real participant")).to_be_visible()

    page.get_by_role("link", name="Data", exact=True).click()
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("link", name="Download Trials as CSV").click()
    text = Path(download.value.path()).read_text(encoding="utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert "kept0001" not in text
    assert [row["excluded"].lower() for row in rows] == ["false"] * 6 + ["true"] * 6
    seen = [name.lower() for person in people[:2] for _, name in person.pressed]
    assert [row["stimulus"] for row in rows] == seen
    assert {
        (row["stimulus"], float(row["dim_size"]), row["category"], row["response"]) for row in rows
    } == {("cherry", 0.5, "1", "1"), ("lime", 1, "2", "2"), ("plum", 1.5, "3", "3")}


def test_each_learning_preset_goes_from_consent_to_a_fitted_dashboard(
    researcher_page, new_page, server, database, subtests
):
    for name in LEARNING_PRESETS:
        with subtests.test(name):
            short = {
                "training": {"blocks": 1, "repeats": 1},
                "test": {"blocks": 1, "repeats": 1},
                "timing": {"fixation_ms": 100, "feedback_ms": 100},
            }
            if preset(name).procedure.test.efficient_trials:
                short["test"]["efficient_trials"] = 8
            study = add_study(database, f"brief-{name}", name, procedure=short)
            learner = Learner(new_page(), f"{server.url}/s/{study.slug}")
            # Whatever the stimuli, this gives some of them to each group.
            learner.rule = lambda picture, on=learner: list(on.keys)[sum(picture.encode()) % 2]
            begin(learner, study.design).finish()
            assert len(stored(database, slug=study.slug)) == len(learner.pressed)
            learner.page.close()

            assert researcher_page.goto(f"/admin/studies/{study.slug}/results").ok
            expect(researcher_page.get_by_text("Counting 1 real participant")).to_be_visible()
            fitted = researcher_page.locator(".parameters").first
            expect(fitted).to_contain_text(
                f"w{study.design.procedure.dimensions[0]}", timeout=90_000
            )
