"""python -m benchmarks.features [--sizes 30 300 3000] [--seed S] [--only WORD ...]

The learning study is drawn at random: 3 sizes x 5 angles, and three conditions of four stimuli per
category. Participants are simulated. A page's two times are until its first content, and until
every fit is in. On a page of results, the first content is a drawn figure of the data.
"""

import argparse
import shutil
import sys
import zipfile
from collections import defaultdict
from functools import partial
from random import Random, randrange

from playwright.sync_api import sync_playwright

from benchmarks.features.interfaces import DATA, Interfaces
from benchmarks.lab import scratch_lab
from benchmarks.markdown import print_table
from tests.browser.visitor import CHROMIUM
from tests.people import add_study

STUDY = "/admin/studies/drawn/{}?kind=simulated".format
COLORS = "/admin/studies/color-naming/{}?kind=simulated".format
MODELS = "from models import analyze, fit; {}".format
COLOR_MODELS = "from models.color import compare_colors, fit_colors; {}".format


def drawn_procedure(random):
    conditions = []
    for name in "ABC":
        trained = random.sample(range(1, 16), 8)
        conditions.append({"name": name, "categories": {"1": trained[:4], "2": trained[4:]}})
    stimuli = {"sizes": [1, 1.25, 1.56], "angles": [20, 33, 46, 59, 72]}
    return {"stimuli": stimuli, "conditions": conditions}


def preparations(use, size, seed):
    people = f"--participants {size} --seed {seed}"
    yield "Simulate", "command", partial(use.command, f"simulate drawn {people}")
    yield "Simulate namers", "command", partial(use.command, f"simulate color-naming {people}")
    for name, study in (("Export trials", "drawn"), ("Export namings", "color-naming")):
        yield (
            name,
            "command",
            partial(use.command, f"export {study} --kind simulated -o {study}.csv"),
        )


def features(use):
    def upload():
        with zipfile.ZipFile(use.folder / "drawn.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(use.folder / "drawn.csv", "drawn.csv")
        return use.upload("drawn.zip")

    def first_individual():
        use.tab.goto(STUDY("participants"))
        return use.page(use.tab.locator("tbody a").first.get_attribute("href"), DATA)

    page, download, command, python = (
        lambda *arguments, way=way: partial(way, *arguments)
        for way in (use.page, use.download, use.command, use.python)
    )
    export = "export drawn --kind simulated"
    return [
        ("Help", "command", command("--help")),
        ("Studies", "page", page("/admin")),
        ("Participants", "page", page(STUDY("participants"))),
        ("Recruit", "page", page(STUDY("recruit"))),
        ("Design", "page", page(STUDY("design"))),
        ("Design", "command", command("study export drawn --output design.yaml")),
        ("Data", "page", page(STUDY("data"))),
        ("Fit by condition", "page", page(STUDY("results"), DATA)),
        ("Fit by condition", "command", command("fit drawn.csv")),
        ("Fit by condition", "Python", python(MODELS("fit('drawn.csv')"))),
        ("Partial pooling", "command", command("fit drawn.csv --method hierarchical")),
        ("Partial pooling", "Python", python(MODELS("fit('drawn.csv', method='hierarchical')"))),
        ("Compare models", "page", page(STUDY("models"), DATA)),
        ("Compare models", "command", command("fit drawn.csv --compare")),
        ("Compare models", "Python", python(MODELS("analyze('drawn.csv')"))),
        # Another selection, for which nothing is cached yet.
        ("Individuals", "page", page(STUDY("individuals") + "&unfinished=1", DATA)),
        ("Individuals, once compared", "page", page(STUDY("individuals"), DATA)),
        ("One participant", "page", first_individual),
        ("ALCOVE", "command", command("fit drawn.csv --model alcove --no-intervals")),
        ("Report", "page", download(STUDY("report"))),
        ("Report", "command", command("fit drawn.csv --report report.html")),
        ("Export trials", "page", download(STUDY("data/trials"))),
        ("Psych-DS archive", "page", download(STUDY("data/psych-ds"))),
        ("Psych-DS archive", "command", command(f"{export} --format psych-ds -o archive.zip")),
        ("Fit a file", "page", upload),
        ("Fit colors", "page", page(COLORS("color"), DATA)),
        ("Fit colors", "command", command("fit-colors color-naming.csv")),
        ("Fit colors", "Python", python(COLOR_MODELS("fit_colors('color-naming.csv')"))),
        ("Compare color models", "page", page(COLORS("color/models"), DATA)),
        (
            "Compare color models",
            "Python",
            python(COLOR_MODELS("compare_colors('color-naming.csv')")),
        ),
        ("Color terms", "page", page(COLORS("color/terms"), "main table")),
        ("Plan", "page", page(STUDY("plan"), "main form")),
        ("Plan", "command", command("plan drawn")),
        ("Back up", "command", command("backup --output backup.sqlite3")),
    ]


def measure(browser, size, seed, only):
    with scratch_lab() as (database, server):
        add_study(database, "drawn", procedure=drawn_procedure(Random(seed)))
        with server:
            use = Interfaces(server, browser, database.settings.data_dir.parent)
            use.log_in()
            wanted = [
                row
                for row in features(use)
                if any(word.lower() in f"{row[0]} {row[1]}".lower() for word in only)
            ]
            for name, interface, run in [*preparations(use, size, seed), *wanted]:
                yield name, interface, run()
            use.tab.close()


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[30, 300, 3000])
    parser.add_argument("--seed", type=int, default=randrange(10**6))
    parser.add_argument("--only", nargs="+", default=[""])
    options = parser.parse_args()
    rows = defaultdict(list)
    with sync_playwright() as playwright:
        # The whole browser if there is one, as users have; otherwise the tests' lighter shell.
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or CHROMIUM)
        for size in options.sizes:
            for name, interface, meter in measure(browser, size, options.seed, options.only):
                print(f"{size}: {name}, {interface}: {meter}", file=sys.stderr, flush=True)
                rows[f"{name} ({interface})"].append(meter)
    header = ["Feature", *(f"{size:,} participants" for size in options.sizes)]
    print_table(f"Seed {options.seed}", header, ([name, *rows[name]] for name in rows))


if __name__ == "__main__":
    main()
