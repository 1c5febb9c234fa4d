"""Ready designs: each YAML file here is one, named after the file."""

from functools import cache
from pathlib import Path

from app.design.design import Design
from app.design.files import read_design
from app.errors import NotFound

FOLDER = Path(__file__).parent


def preset_names() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.yaml"))


@cache
def preset(name: str) -> Design:
    if name not in preset_names():
        known = ", ".join(preset_names())
        raise NotFound(f"There is no preset named {name!r}. There are {known}.", "no_preset")
    return read_design((FOLDER / f"{name}.yaml").read_bytes(), f"{name}.yaml")
