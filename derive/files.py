"""Reading users' files within a limit, and writing ours without risk to theirs."""

import os
from collections.abc import Iterable
from pathlib import Path

from derive.errors import InputError

MEGABYTE = 1_000_000


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}. Check the path.") from None
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit / MEGABYTE:g} MB. Split it up.")
    return data


def read_text(path: Path, limit: int) -> str:
    """The file's text, with every line ending as a plain newline."""
    from charset_normalizer import from_bytes

    # Mathematics looks like noise to the library's ranking, so valid UTF-8 wins outright.
    readings = from_bytes(
        read_bytes(path, limit),
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=float("inf"),
        preemptive_behaviour=False,
    )
    text = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if text is None:
        raise InputError(f"{path}: this is not text that can be read. Save it as UTF-8.")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def refuse_overwriting(path: Path, sources: Iterable[Path]) -> None:
    if path.exists() and any(source.exists() and path.samefile(source) for source in sources):
        raise InputError(f"{path}: this is one of the input files. Choose another name.")


def write_atomically(path: Path, content: str | bytes, sources: Iterable[Path] = ()) -> None:
    """Write all of `content` or nothing, and never over one of `sources`."""
    refuse_overwriting(path, sources)
    draft = path.parent / f".{path.name}.{os.urandom(4).hex()}.part"
    try:
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written: {error.strerror}. Choose another place."
        ) from None
