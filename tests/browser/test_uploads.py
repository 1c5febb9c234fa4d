from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.models.tables.examples import TRIALS, rows_of, text_of

SLOW = {"timeout": 90_000}


def file_of(person):
    """As another tool would write it: its own names, keys for categories, and no participant."""
    rows = [["Part", "Width", "Tilt", "Label", "Key"]]
    for who, _, phase, _, _, size, angle, category, response in rows_of(TRIALS)[1:]:
        part, key = {"training": "one", "test": "two"}[phase], {"1": "f", "2": "j"}.get(response)
        rows += [[part, size, angle, category, key or "null"]] if who == person else []
    content = text_of(rows, delimiter=";").encode()
    return {"name": f"{person}.csv", "mimeType": "text/csv", "buffer": content}


def test_other_peoples_files_are_mapped_by_form_and_fitted(researcher_page):
    page = researcher_page
    page.get_by_role("link", name="Fit a file").click()
    page.get_by_label("One file, or a file per person").set_input_files(
        [*map(file_of, ["p1", "p2"])]
    )
    page.get_by_role("button", name="Upload").click()

    page.get_by_role("checkbox", name="Width").check(**SLOW)
    page.get_by_role("checkbox", name="Tilt").check()
    for role, column in {"category": "Label", "response": "Key", "phase": "Part"}.items():
        page.locator(f"select[name={role}]").select_option(label=column)
    page.get_by_role("button", name="Read and fit").click()
    expect(page.get_by_role("alert")).to_contain_text('"one" is neither training nor test', **SLOW)

    for value, meaning in {"one": "Training", "two": "Test", "f": "1", "j": "2"}.items():
        page.get_by_role("combobox", name=value, exact=True).select_option(label=meaning)
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="Read and fit").click()
    with page.expect_download(**SLOW) as download:
        page.get_by_role("link", name="Download the report").click(**SLOW)
    expect(page.get_by_text("Counted 2 participants.")).to_be_visible()
    expect(page.get_by_role("combobox", name="j", exact=True)).to_have_value("=2")
    assert "width" in download.value.path().read_text(encoding="utf-8")
