"""The three ways in: a page in Chromium, the command line, and Python."""

import subprocess
import sys

from app.settings import ROOT
from benchmarks.features.meter import Meter
from tests.people import PASSWORD
from tests.server import COMMAND

CONTENT = "main :is(figure, table, h2):not(.empty *)"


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
            self._until(f"document.querySelector({content!r})")
            meter.content = meter.elapsed()
            self._until_complete()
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
        with Meter(self.server.process.pid) as meter:
            self.tab.locator("[name=files]").set_input_files(self.folder / name)
            self.tab.locator("main form").first.evaluate("form => form.submit()")
            self.tab.locator("main figure").first.wait_for()
            meter.content = meter.elapsed()
            self._until_complete()
        return meter

    def command(self, line):
        return self._process([*COMMAND, *line.split()])

    def python(self, code):
        """A whole process, imports included."""
        return self._process([sys.executable, "-c", code], PYTHONPATH=str(ROOT))

    def _process(self, command, **variables):
        with (self.folder / "stderr").open("w+") as errors:
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=self.server.environment | variables,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
            with Meter(process.pid) as meter:
                process.wait()
            errors.seek(0)
            assert process.returncode == 0, errors.read()
        return meter

    def _until(self, condition):
        self.tab.wait_for_function(f"() => {condition}", polling=20)

    def _until_complete(self):
        self._until("document.readyState !== 'loading' && !document.querySelector('[data-busy]')")
        assert not self.tab.locator(".notice.problem:visible").all_inner_texts()
