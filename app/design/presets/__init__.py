"""Ready designs: each YAML file here is one, named after the file."""

from functools import cache
from pathlib import Path

import yaml

from app.design.design import Design

FOLDER = Path(__file__).parent


def preset_names() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.yaml"))


@cache
def preset(name: str) -> Design:
    return Design.model_validate(yaml.safe_load((FOLDER / f"{name}.yaml").read_bytes()))
