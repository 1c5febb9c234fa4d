import re

import pytest
from playwright.sync_api import expect

from app.design.presets import preset
from tests.browser.editor.designer import Designer
from tests.people import PASSWORD, Participant
from tests.pictures import image_file


@pytest.fixture
def designer(researcher_page, database):
    return Designer(researcher_page, database, "semicircles").open()


def test_stimuli_conditions_and_trials_are_designed_by_clicking_and_typing(designer):
    page = designer.page
    expect(page.locator(".badge.own:visible")).to_have_count(0)
    designer.press("Add angle")
    expect(page.get_by_text("20 stimuli that differ in size and angle")).to_be_visible()
    for _ in range(3):
        designer.press("Remove Condition 2")
    designer.press("Add category")
    page.keyboard.type("X")
    expect(page.get_by_text("Category 3 needs at least one stimulus.")).to_be_visible()
    designer.sort("Condition 1", 3, 5, 1, 20, 20)
    page.get_by_label("Train some stimuli more often").check()
    designer.field("Frequency of 5").fill("3")
    designer.field("Learning criterion").fill("0,9")
    designer.field("Exposure (ms)").fill("150")
    designer.field("Mask (ms)").fill("200")
    designer.field("Blocks", "Training").fill("30")
    designer.field("Phone").uncheck()
    expect(page.get_by_role("list", name="A training trial")).to_contain_text("Mask200 ms")
    expect(page.locator("#minutes")).not_to_have_text("About 8 min")

    procedure = designer.save().procedure
    (condition,) = procedure.conditions
    assert (
        procedure.stimuli.angles[-1]
        == 2 * procedure.stimuli.angles[3] - procedure.stimuli.angles[2]
    )
    # With a fifth angle, 6 and 7 have become 7 and 8, and so on.
    assert condition.categories == {
        "1": ("4", "7", "8"),
        "2": ("12", "13", "16", "19"),
        "3": ("1", "5"),
    }
    assert condition.frequencies == {"5": 3}
    assert (len(procedure.names), procedure.keys) == (3, ("KeyF", "KeyG", "KeyH"))
    assert (procedure.training.criterion, procedure.timing.mask_ms) == (0.9, 200)
    assert procedure.devices == ("computer", "tablet")
    expect(page.locator("#minutes")).to_have_text(f"About {procedure.minutes:.0f} min")

    page.get_by_label("Shapes with binary features").check()
    expect(page.get_by_text("8 stimuli that differ in feature_1")).to_be_visible()
    page.get_by_label("Semicircles").check()
    expect(page.get_by_role("button", name="Stimulus 5: category 3")).to_be_visible()
    designer.press("Remove Angle 5")
    designer.press("Discard")
    page.get_by_role("dialog").get_by_role("button", name="Discard").click()
    expect(page.get_by_text("20 stimuli that differ")).to_be_visible()


def test_a_mistake_shows_at_its_field_and_no_typing_is_lost(designer):
    page = designer.page
    deadline = designer.field("Deadline (ms)")
    deadline.fill("1,500")
    page.locator("summary", has_text="Consent").click()
    designer.field("Consent in Markdown").fill("**Willkommen** <img src=x onerror=alert(1)>")
    expect(page.locator(".markdown strong").first).to_have_text("Willkommen")
    expect(page.locator(".markdown img")).to_have_count(0)
    page.get_by_text("Buttons and other words").click()
    designer.field("Find in words").fill("agree")
    designer.field("Agree").fill("Ja")
    designer.field("Option 2", "Question 1").fill("Size and angle")
    page.locator("#section-questions").get_by_role("button", name="Add question").click()
    page.keyboard.type("age")
    page.keyboard.press("Tab")
    page.keyboard.type("How old are you?")
    designer.press("Save")
    expect(deadline).to_be_focused()
    expect(deadline).to_have_accessible_description(re.compile("Must be a whole number"))
    assert designer.violations() == []

    expect(page.locator("#minutes")).to_have_text("About ? min")

    page.reload()
    expect(deadline).to_have_value("1,500")
    deadline.fill("1500")
    design = designer.save()
    assert design.procedure.timing.deadline_ms == 1500
    assert design.texts.keys() == {"about_stimuli", "consent", "agree"}
    assert design.check.questions[0].answer == "Size and angle"
    assert (design.questions[0].name, design.questions[0].prompt) == ("age", "How old are you?")
    expect(page.locator("#versions summary")).to_have_text("Versions (2)")


def test_labels_are_renamed_and_minutes_follow_despite_a_mistake_elsewhere(designer):
    page = designer.page
    designer.field("Title").fill("")
    designer.field("Blocks", "Training").fill("30")
    expect(page.locator("#minutes")).to_have_text("About 23 min")
    designer.field("Title").fill("Mine")
    designer.press("Rename the labels")
    designer.field("Label 1").fill("small")
    designer.press("Rename")
    assert "numbered labels first" in designer.field("Label 1").evaluate("e => e.validationMessage")
    designer.field("Label 2").fill("large")
    designer.press("Rename")
    expect(page.get_by_role("button", name="Category small:")).to_have_count(4)
    before = preset("semicircles").procedure.conditions
    for old, new in zip(before, designer.save().procedure.conditions, strict=True):
        assert [*new.categories.items()] == [
            ("small", old.categories["1"]),
            ("large", old.categories["2"]),
        ]
    page.get_by_label("Shapes with binary features").check()
    cells = page.locator("#section-stimuli .cell")
    low, high = (cells.filter(has_text=name).bounding_box() for name in ("000", "100"))
    assert (high["x"], high["y"] < low["y"]) == (low["x"], True)


def test_saving_asks_before_it_deletes_or_overwrites(designer, researcher, database):
    Participant(researcher).consent()
    colleague = Designer(designer.page.context.new_page(), database, "semicircles").open()
    colleague.field("Title").fill("Theirs")
    colleague.field("Language").fill("de")
    colleague.save()
    designer.field("Title").fill("Mine")
    designer.field("Blocks", "Test").fill("5")
    designer.press("Save")
    designer.press("Replace their change with mine")
    expect(designer.page.get_by_role("dialog")).to_contain_text("pilot and simulated")
    designer.press("Delete them and save")
    design = designer.saved()
    assert (design.title, design.language, design.procedure.test.blocks) == ("Mine", "de", 5)
    expect(designer.field("Language")).to_have_value("de")


def test_edits_outlast_a_lost_login(designer, database):
    page = designer.page
    designer.field("Title").fill("Mine")
    page.get_by_role("link", name="Try it as a pilot").click()
    expect(page.locator("#status")).to_contain_text("Save first")
    page.context.clear_cookies()
    designer.press("Save")
    expect(page.locator("#status")).to_contain_text("You are logged out")
    other = page.context.new_page()
    other.goto("/admin")
    other.get_by_label("Password").fill(PASSWORD)
    other.keyboard.press("Enter")
    other.get_by_role("heading", name="Studies").wait_for()
    assert designer.save().title == "Mine"


def test_a_frozen_study_switches_conditions_off_and_is_copied_in_one_click(designer, client):
    Participant(client).consent()
    page = designer.open().page
    expect(designer.field("Blocks", "Test")).to_be_disabled()
    designer.group("Condition 2").get_by_role("switch").click()
    assert designer.saved().recruitment.conditions_off == ("criss-cross",)

    rows = "".join(f"{number};{number % 4},5;{number}\n" for number in range(1, 17))
    table = {"mds.csv": f"Stimulus;Angle;Size\n{rows}".encode()}
    designer.upload("Read measured coordinates", table, "Read 16 stimuli.")
    assert designer.save().analysis.coordinates["6"] == (6, 2.5)
    assert designer.violations() == []

    designer.press("Copy the study to change it")
    page.wait_for_url("**/semicircles-2/design")
    expect(designer.field("Blocks", "Test")).to_be_enabled()


def test_the_naming_task_is_edited_and_a_file_is_loaded_over_it(researcher_page, database):
    designer = Designer(researcher_page, database, "color-naming").open()
    file = researcher_page.request.get(f"{designer.url}.yaml").body()
    designer.press("Remove Term 1")
    designer.field("Screen for color vision").uncheck()
    procedure = designer.save().procedure
    assert (len(procedure.terms), procedure.screen) == (10, False)

    wrong = {"a.yaml": file.replace(b"shares: 3", b"shares: 0")}
    designer.upload("Load a design file", wrong, "procedure.shares: must be at least 1")
    designer.upload("Load a design file", {"a.yaml": file}, "Loaded a.yaml")
    assert designer.save() == preset("color-naming")


def test_images_are_placed_by_hand_and_the_pages_fit_a_phone(researcher_page, database):
    page = researcher_page
    page.set_viewport_size({"width": 360, "height": 740})
    designer = Designer(page, database, "mine").create("own-images")
    designer.press("Remove all images")
    files = {"big.png": image_file(size=(80, 20)), "small.png": image_file(), "x.svg": b"<svg/>"}
    designer.upload("Add images", files, "x.svg is damaged, or is not")
    designer.press("Keep their relative sizes")
    designer.press("Remove Dimension 2")
    designer.field("Dimension 1").fill("width")
    designer.field("Dimension 1 of big").fill("2")
    designer.field("Dimension 1 of small").fill("1")
    designer.sort("Condition 1", 1, "big")
    designer.sort("Condition 1", 2, "small")
    family = designer.save().procedure.stimuli
    assert family.axes == ("width",)
    assert [(image.coordinates, image.scale) for image in family.images] == [((2,), 1), ((1,), 0.5)]

    first = page.locator("#versions a").last.get_attribute("href")
    for url in (designer.url, first, "/admin/new", "/admin/studies/color-naming/design"):
        page.goto(url, wait_until="networkidle")
        assert designer.violations() == [], url
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), url
