from xml.etree import ElementTree

from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from app.simulation.adding import add_simulated
from tests.app.dashboard.pages import TWO_CONDITIONS, simulated_study

PATIENCE = 120_000
NAME = "<b>x</b>"
CONDITIONS = {"conditions": [TWO_CONDITIONS[0] | {"name": NAME}]}


def figure(page, title):
    return page.locator("figure").filter(has=page.get_by_role("heading", name=title, exact=True))


def download(page, control):
    with page.expect_download(timeout=PATIENCE) as saving:
        control.click()
    return saving.value.path()


def settle(page):
    expect(page.locator("[data-busy]")).to_have_count(0, timeout=PATIENCE)


def test_one_button_fills_a_dashboard_that_follows_its_data(database, researcher_page):
    study = simulated_study(database, 0, procedure=CONDITIONS)
    page = researcher_page
    page.goto("/admin/studies/demo/results")
    page.get_by_role("button", name="simulated participants").click()
    expect(page.get_by_text("30 simulated participants · 1,920 test")).to_be_visible(
        timeout=PATIENCE
    )
    settle(page)
    curve = figure(page, "Learning curve")
    curve.evaluate("figure => figure.scrollIntoView()")
    expect(curve.locator(".xtitle")).to_contain_text("Training block", timeout=PATIENCE)
    plot = curve.locator(".js-plotly-plot").element_handle()

    list(add_simulated(database, study, 1, seed=2))
    expect(page.get_by_text("31 simulated participants · 1,984 test")).to_be_visible(
        timeout=PATIENCE
    )
    assert plot.evaluate("plot => plot.isConnected")
    settle(page)

    grid = ElementTree.parse(download(page, figure(page, "Observed").get_by_text("SVG")))
    assert len(grid.findall(".//{*}symbol//{*}path")) >= 16
    for title in ("Observed", "Learning curve"):
        with Image.open(download(page, figure(page, title).get_by_text("PNG"))) as image:
            assert max(image.size) >= 2399
            assert image.convert("L").getextrema()[0] < 100


def test_every_page_works_on_a_phone_and_the_report_offline(
    database, researcher_page, new_page, tmp_path
):
    simulated_study(database, 8, procedure=CONDITIONS)
    page = researcher_page
    page.set_viewport_size({"width": 375, "height": 800})

    def check():
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert Axe().run(page).response["violations"] == []

    page.goto("/admin/studies/demo/results?kind=simulated")
    check()
    page.get_by_role("link", name="Models", exact=True).click()
    sensitivity = page.get_by_role("slider", name="Sensitivity")
    expect(sensitivity).to_be_visible(timeout=PATIENCE)
    check()
    values = figure(page, "What the GCM then predicts").locator(".value")
    best = values.all_text_contents()
    sensitivity.press("Home")
    page.get_by_role("slider", name="Bias").press("End")
    expect(values).to_have_text(["1.00"] * 16)
    page.get_by_role("button", name="Back to the best fit").click()
    expect(values).to_have_text(best)

    page.get_by_role("link", name="Individuals").click()
    check()
    page.get_by_text("Every participant,").click()
    page.locator("tbody a").first.click()
    expect(page.get_by_text("Their estimate")).to_be_visible(timeout=PATIENCE)
    check()

    page.go_back()
    saved = download(page, page.get_by_role("link", name="Report"))
    report, requests = new_page(offline=True, viewport={"width": 1280, "height": 5000}), []
    report.on("request", lambda request: requests.append(request.url))
    report.goto(saved.rename(tmp_path / "report.html").as_uri())

    expect(report.get_by_text("Counts 8 simulated participants who finished")).to_be_visible()
    expect(report.locator("plotly-chart:not(:has(.main-svg))")).to_have_count(0, timeout=PATIENCE)
    expect(figure(report, "Sensitivity, c").first.locator(".name")).to_have_text([NAME])
    assert [url for url in requests if url.startswith("http")] == []
