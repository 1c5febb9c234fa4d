"""The three ways in: a page in Chromium, the command line, and Python."""

import sys

from app.settings import ROOT
from benchmarks.meter import Meter, metered_process
from tests.people import PASSWORD
from tests.server import COMMAND

CONTENT = "main :is(figure, table, h2):not(.empty *)"
# A drawn figure of the responses or of a fit: not the design's grid, nor a chart's empty frame.
DATA = "main figure:not(.designs *) :is(.drawing svg, plotly-chart svg)"


class Interfaces:
    def __init__(self, server, browser, folder):
        self.server, self.folder = server, folder
        self.tab = browser.new_page(base_url=server.url)
        self.tab.set_default_timeout(900_000)

    def log_in(self):
        self.tab.goto("/admin")
        self.tab.get_by_label("Password").fill(PASSWORD)
        with self.tab.expect_navigation():
            self.tab.get_by_role("button", name="Log in").click()

    def page(self, url, content=CONTENT):
        """A first visit, so that no result is cached."""
        self.tab.goto("about:blank")
        with Meter(self.server.process.pid) as meter:
            assert self.tab.goto(url, wait_until="commit").ok, url
            self._follow(meter, content)
        return meter

    def download(self, url):
        with Meter(self.server.process.pid) as meter:
            reply = self.tab.evaluate(
                """async (url) => {
                    const reply = await fetch(url);
                    await reply.body.pipeTo(new WritableStream());
                    return reply.status;
                }""",
                url,
            )
        assert reply == 200, url
        return meter

    def upload(self, name):
        self.tab.goto("/admin/uploads")
        self.tab.locator("[name=files]").set_input_files(self.folder / name)
        with Meter(self.server.process.pid) as meter:
            self.tab.evaluate("document.querySelector('main form').submit()")
            self._follow(meter, DATA)
        return meter

    def command(self, line):
        return self._process([*COMMAND, *line.split()])

    def python(self, code):
        """A whole process, imports included."""
        return self._process([sys.executable, "-c", code], PYTHONPATH=str(ROOT))

    def _process(self, command, **variables):
        return metered_process(command, self.folder, **self.server.environment | variables)

    def _until(self, condition):
        self.tab.wait_for_function(f"() => {condition}", polling="raf")

    def _follow(self, meter, content):
        self._until(f"document.querySelector({content!r})")
        meter.content = meter.elapsed()
        self._until("document.readyState !== 'loading' && !document.querySelector('[data-busy]')")
        assert not self.tab.locator(".notice.problem:visible").all_inner_texts()
