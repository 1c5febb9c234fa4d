"""Writing a command's results to a file."""

import secrets
import sys
from collections.abc import Iterable
from pathlib import Path

from models.errors import InputError


def check_target(path: Path) -> None:
    """Said before the work is done, not after."""
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")


def save(path: Path, chunks: Iterable[bytes]) -> None:
    """A file appears whole or not at all, so a failure spares what it would have replaced.

    "-" is standard output.
    """
    if str(path) == "-":
        sys.stdout.buffer.writelines(chunks)
        return
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as stream:
            stream.writelines(chunks)
        return
    check_target(path)
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as stream:
            stream.writelines(chunks)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)
