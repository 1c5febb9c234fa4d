"""The researcher's pages around a study that is under way."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.people import Participant

STUDY = "/admin/studies/semicircles"


def test_progress_fills_in_by_itself_and_exclusion_asks_for_a_reason(researcher_page, client):
    page = researcher_page
    page.goto(f"{STUDY}/participants")
    expect(page.get_by_text("No real participants yet")).to_be_visible()
    participant = Participant(client).consent()
    participant.post("/responses", responses=participant.responses()[:40])
    expect(page.get_by_text("40 of 192")).to_be_visible()

    label = participant.finish().run["participant"]
    page.get_by_role("button", name=f"Exclude {label}").click()
    page.get_by_label("Reason").fill("took part before")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Left out: 1 excluded")).to_be_visible()
    page.get_by_role("button", name=f"Include {label}").click()
    expect(page.get_by_text("Counting 1 real participant")).to_be_visible()


def test_the_projector_counts_people_and_holds_back_the_results(researcher_page, client):
    page = researcher_page
    page.goto(f"{STUDY}/recruit/projector")
    label = Participant(client).consent().finish().run["participant"]
    expect(page.locator(".tally")).to_have_text("1 finished")
    results = page.get_by_role("region", name="Results")
    expect(results).to_be_hidden()
    page.get_by_label("Show the results").check()
    expect(results.get_by_text("criss-cross").first).to_be_visible()
    assert label not in page.content()


def test_the_pages_are_accessible_and_fit_a_phone(researcher_page, client):
    Participant(client).consent().finish(rt_ms=50)
    page = researcher_page
    page.set_viewport_size({"width": 360, "height": 740})
    paths = ("participants", "recruit", "recruit?service=sona", "recruit/projector", "delete")
    for url in ("/", "/admin", "/admin/studies/none", *(f"{STUDY}/{path}" for path in paths)):
        page.goto(url)
        findings = Axe().run(page)
        assert findings.violations_count == 0, findings.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), url
