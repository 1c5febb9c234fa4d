"""The manual's examples run, and its links lead somewhere."""

import re
import subprocess
import sys

import pytest

from app.cli import cli
from app.settings import ROOT
from tests.server import environment

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.S | re.M)


def pages_with(language):
    pages = [page for page in PAGES if examples(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def run_example(page, tmp_path, request):
    """Runs a command in a scratch folder where `categorylab` is importable and a command."""
    (tmp_path / "categorylab").symlink_to(ROOT)

    def run(*command):
        if "reference/" in command[-1]:
            (tmp_path / "reference").symlink_to(request.getfixturevalue("reference_data").resolve())
        variables = environment(tmp_path / "data")
        return subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)

    return run


@pages_with("python")
def test_python_examples_run(page, run_example):
    done = run_example(sys.executable, "-W", "error", "-c", "\n".join(examples(page, "python")))
    assert done.returncode == 0, done.stderr


@pages_with("bash")
def test_shell_examples_run(page, run_example):
    """Blocks marked `sh`, which install, serve or need files of one's own, are not run."""
    command = f'categorylab() {{ "{sys.executable}" "{ROOT / "run.py"}" "$@"; }}'
    done = run_example("bash", "-ec", "\n".join([command, *examples(page, "bash")]))
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(target).lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_every_command_and_setting_is_in_the_manual():
    manual = "\n".join(map(text, PAGES))
    source = "\n".join(map(text, (ROOT / "app").rglob("*.py")))
    commands = [f"categorylab {name}" for name in cli.list_commands(None)]
    settings = re.findall(r"CATEGORYLAB_\w+", source)
    assert [name for name in [*commands, *settings] if name not in manual] == []
