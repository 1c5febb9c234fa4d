"""What a table can come from: files, folders, zip archives, uploads and data frames."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any, BinaryIO, Protocol

from ..errors import InputError
from ..spelling import natural_order
from . import limits

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")


@dataclass(frozen=True)
class Upload:
    """A file held in memory."""

    name: str
    content: bytes = field(repr=False)


class Frame(Protocol):
    """A pandas or polars DataFrame."""

    @property
    def columns(self) -> Any: ...
    def __getitem__(self, key: Any, /) -> Any: ...


File = Path | Upload
Source = str | os.PathLike[str] | Upload | Frame


def locate(source: Source) -> File | Frame:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.exists():
            raise InputError(f"There is no file or folder named {path}.")
        # A pipe can be read only once, and the readers look at the top of a file first.
        return path if path.is_file() or path.is_dir() else Upload(path.name, path.read_bytes())
    if isinstance(source, Upload) or hasattr(source, "columns"):
        return source
    raise InputError(f"Expected a file name or a DataFrame, not {type(source).__name__}.")


def name_of(file: File) -> str:
    return file.name if isinstance(file, Upload) else str(file)


def size_of(file: File) -> int:
    return len(file.content) if isinstance(file, Upload) else file.stat().st_size


def open_file(file: File) -> BinaryIO:
    return io.BytesIO(file.content) if isinstance(file, Upload) else file.open("rb")


@contextmanager
def open_archive(file: File, limit: int) -> Iterator[zipfile.ZipFile]:
    try:
        with open_file(file) as stream, zipfile.ZipFile(stream) as archive:
            size = sum(member.file_size for member in archive.infolist())
            limits.within(size, limit, name_of(file), "bytes when unpacked")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{name_of(file)} is damaged or locked: {error}.") from error


def expand(sources: Source | Sequence[Source]) -> list[File | Frame]:
    """Each single table, with folders and zip archives replaced by the tables in them."""
    several = isinstance(sources, Sequence) and not isinstance(sources, str)
    tables: list[File | Frame] = []
    size = 0
    for source in sources if several else [sources]:  # type: ignore[union-attr]
        found = _contents(locate(source))  # type: ignore[arg-type]
        tables += found
        size += sum(size_of(table) for table in found if isinstance(table, File))
        limits.within(len(tables), limits.FILES, "The input", "files")
        limits.within(size, limits.BYTES, "The input", "bytes")
    if not tables:
        raise InputError("No file was given.")
    return tables


def _contents(source: File | Frame) -> Sequence[File | Frame]:
    if isinstance(source, Path) and source.is_dir():
        names = [str(path.relative_to(source)) for path in source.rglob("*") if path.is_file()]
        return [source / name for name in _tables_among(names, source)]
    if isinstance(source, File) and source.name.lower().endswith(".zip"):
        with open_archive(source, limits.BYTES) as archive:
            names = _tables_among(archive.namelist(), source)
            return [Upload(name, archive.read(name)) for name in names]
    return [source]


def _tables_among(names: list[str], holder: File) -> list[str]:
    """Leaves out hidden files, Excel's lock files and the folder that macOS adds to archives."""
    tables = [
        name
        for name in names
        if name.lower().endswith(TABLE_SUFFIXES)
        and not any(part.startswith((".", "~$", "__MACOSX")) for part in PurePath(name).parts)
    ]
    if not tables:
        raise InputError(f"{name_of(holder)} holds no .csv, .tsv or .xlsx file.")
    limits.within(len(tables), limits.FILES, name_of(holder), "files")
    return sorted(tables, key=natural_order)
