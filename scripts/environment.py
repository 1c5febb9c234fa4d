"""Creates `.venv` and installs a requirements file into it, unless that is done already."""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"


def install(requirements: Path) -> None:
    installed = FOLDER / requirements.name
    if installed.exists() and installed.read_bytes() == requirements.read_bytes():
        return
    print(f"Installing {requirements.name} into .venv ...", file=sys.stderr)
    if not (FOLDER / "bin" / "pip").exists():
        venv.create(FOLDER, with_pip=True, symlinks=True)
    pip = [FOLDER / "bin" / "python", "-m", "pip", "--disable-pip-version-check"]
    if subprocess.run([*pip, "install", "--quiet", "-r", requirements]).returncode:
        sys.exit("The installation failed; pip's messages are above.")
    installed.write_bytes(requirements.read_bytes())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what says so)
        sys.exit("categorylab needs Python 3.11 or newer. Set PYTHON to one that is.")
    install(ROOT / sys.argv[1])
