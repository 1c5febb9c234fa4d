"""Data flow one way, and the process that takes responses stays light."""

import ast
import subprocess
import sys

from app.settings import ROOT


def absolute_imports(folder):
    """(file, module) for every import that is not relative, also inside functions."""
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    for file in files:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                yield file, node.module


def loaded_by(code, *arguments):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    command = [sys.executable, "-c", script, *arguments]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    return set(output.splitlines()[-1].split())


def test_models_know_nothing_of_the_application():
    forbidden = {"app", "models", "categorylab", "flask", "werkzeug", "sqlalchemy", "alembic"}
    found = [pair for pair in absolute_imports("models") if pair[1].split(".")[0] in forbidden]
    assert found == []


def test_designs_plans_and_storage_know_nothing_of_the_web():
    for folder in ("app/design", "app/stimuli", "app/tasks", "app/storage", "app/studies"):
        imports = absolute_imports(folder)
        assert [pair for pair in imports if pair[1].startswith(("flask", "app.web"))] == []


def test_help_loads_no_heavy_library():
    loaded = loaded_by("from app.cli import cli; cli.main(['--help'], standalone_mode=False)")
    assert "app.cli.fit" in loaded
    assert not loaded & {"flask", "numpy", "polars", "pydantic", "scipy", "sqlalchemy"}


def test_the_web_process_loads_no_fitting_library(database):
    code = """
from pathlib import Path
from app.settings import Settings
from app.storage.database import Database
from app.web.factory import create_app
create_app(Database(Settings(Path(sys.argv[1]))))
"""
    loaded = loaded_by(code, str(database.settings.data_dir))
    assert "app.dashboard.views" in loaded
    assert not loaded & {"polars", "scipy", "plotly.graph_objects"}
