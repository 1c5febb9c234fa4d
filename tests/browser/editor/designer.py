"""A researcher at the design editor."""

from playwright.sync_api import expect

from app.studies.study import find_study
from tests.browser.visitor import Visitor


class Designer(Visitor):
    def __init__(self, page, database, slug):
        super().__init__(page, f"/admin/studies/{slug}/design")
        self.database, self.slug = database, slug

    def create(self, preset):
        self.page.goto("/admin/new")
        self.page.check(f"[value='preset:{preset}']")
        self.page.get_by_label("Name in its link").fill(self.slug)
        self.press("Create the study")
        return self.wait()

    def open(self):
        self.page.goto(self.url)
        return self.wait()

    def wait(self):
        self.page.wait_for_selector("#section-about")
        if self.page.query_selector("#section-stimuli"):
            self.page.wait_for_selector(".condition .cell")
        return self

    def group(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def field(self, label, group=None):
        return (self.group(group) if group else self.page).get_by_label(label, exact=True)

    def press(self, name, group=None):
        within = self.group(group) if group else self.page
        within.get_by_role("button", name=name, exact=True).click()

    def sort(self, condition, category, *stimuli):
        card = self.group(condition)
        card.get_by_role("button", name=f"Category {category}:").click()
        for name in stimuli:
            card.get_by_role("button", name=f"Stimulus {name}:").click()

    def upload(self, label, files, outcome):
        files = [{"name": n, "mimeType": "", "buffer": content} for n, content in files.items()]
        self.field(label).set_input_files(files)
        expect(self.page.get_by_text(outcome)).to_be_visible(timeout=60_000)

    def save(self, confirm=None):
        self.press("Save")
        if confirm:
            self.page.get_by_role("dialog").get_by_role("button", name=confirm).click()
        return self.saved()

    def saved(self):
        """The stored design, once the page says that it is saved."""
        expect(self.page.locator("#status")).to_have_text("Saved", timeout=30_000)
        with self.database.read() as session:
            return find_study(session, self.slug).design
