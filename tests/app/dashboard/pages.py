"""Reading the results pages as a researcher does."""

import base64
import csv
import html
import io
import re
import time

from app.simulation.adding import add_simulated
from tests.people import add_study

TWO_CONDITIONS = [
    {"name": "dimensional", "categories": {"1": [1, 4, 6, 7], "2": [10, 11, 13, 16]}},
    {"name": "diagonal", "categories": {"1": [3, 6, 9, 13], "2": [4, 8, 11, 14]}},
]
BRIEF = {"training": {"blocks": 2}, "test": {"blocks": 2}}


def simulated_study(database, people, base="semicircles", procedure=None, **changes):
    study = add_study(database, "demo", base, procedure=BRIEF | (procedure or {}), **changes)
    list(add_simulated(database, study, people, seed=1))
    return study


def settled(researcher, url):
    """The page once its jobs have ended."""
    deadline = time.monotonic() + 240
    while "data-busy" in (page := researcher.get(url)).text:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert page.status_code == 200
    assert "notice problem" not in page.text
    return page.text


def table(page, name):
    """The rows of the CSV file that the page offers under this name."""
    link = rf'href="data:text/csv;base64,([^"]+)" download="{re.escape(html.escape(name))}\.csv"'
    content = base64.b64decode(re.search(link, page)[1]).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content)))


def tiles(page, figure):
    """The number on each tile of a grid, by stimulus."""
    drawing = page.split(f'data-name="{figure}"')[1].split("</figure>")[0]
    return dict(re.findall(r'data-stimulus="([^"]+)".*?class="value"[^>]*>([^<]*)<', drawing, re.S))


def words(page):
    text = re.sub(r"<(script|style|svg)\b.*?</\1>|<[^>]+>", "", page, flags=re.S)
    return " ".join(html.unescape(text).split())
