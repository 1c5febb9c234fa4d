"""The package as users install it, run from outside the checkout."""

import re
import subprocess
import sys
import tomllib

import pytest
import urllib3
from packaging.requirements import Requirement

from app.settings import ROOT
from tests.server import Server, environment

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the project is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_serves_and_notebooks_import_the_models(source, tmp_path):
    site = tmp_path / "site"
    install = [*PIP, "install", *OFFLINE, "--no-compile", "--target", site, source(tmp_path)]
    subprocess.run(install, check=True)
    assert {path.name.split("-")[0] for path in site.iterdir()} == {"bin", "categorylab"}

    command = [sys.executable, str(site / "bin" / "categorylab")]
    with Server(tmp_path / "data", command, PYTHONPATH=str(site)) as server:
        page = urllib3.request("GET", f"{server.url}/s/semicircles").data.decode()
        script = re.search(r'<script[^>]* src="([^"]+)"', page)[1]
        assert urllib3.request("GET", server.url + script).status == 200

    notebook = (
        "import sys; from categorylab.models import fit, read_table;"
        "assert not {'flask', 'app', 'models'} & set(sys.modules)"
    )
    variables = environment(tmp_path / "data", PYTHONPATH=str(site))
    subprocess.run([sys.executable, "-c", notebook], cwd=tmp_path, env=variables, check=True)


@pytest.mark.parametrize("file", ["requirements.txt", "requirements-dev.txt"])
def test_the_requirements_pin_every_dependency_and_name_no_index(file):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = [line for line in (ROOT / file).read_text().splitlines() if not line.startswith("#")]
    assert all("==" in line and "://" not in line for line in lines)
    pinned = {Requirement(line).name for line in lines}
    assert {Requirement(line).name for line in project["dependencies"]} <= pinned
