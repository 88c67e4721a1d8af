"""Finding banks, and reading them."""

import re
from collections.abc import Iterable
from pathlib import Path

from derive.bank.faults import Faults, nearest
from derive.bank.model import Bank, Question, note_repeated_ids
from derive.bank.names import Names
from derive.bank.spec import BANK, FORMAT, BankSpec
from derive.bank.yaml_tree import Pairs, Scalar, Value, read_yaml
from derive.errors import InputError
from derive.files import MEGABYTE, read_text

MAX_BANK = 10 * MEGABYTE

_PACKAGE = Path(__file__).resolve().parent.parent
_SHIPPED = _PACKAGE / "quizzes" if (_PACKAGE / "quizzes").is_dir() else _PACKAGE.parent / "quizzes"


def shipped_banks() -> dict[str, Path]:
    """By name, in the order in which they are taught."""
    paths = sorted(_banks_in(_SHIPPED), key=lambda path: path.stem != "active-recall")
    return {_name_of(path): path for path in paths}


def _name_of(path: Path) -> str:
    """The number before a shipped bank's name only puts it in order."""
    return re.sub(r"^\d+-", "", path.stem) if path.parent == _SHIPPED else path.stem


def _banks_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.glob("[!.]*")
        if path.suffix.lower() in (".yaml", ".yml") and path.is_file()
    )


def bank_files(sources: Iterable[str | Path]) -> list[Path]:
    """The files that these files, folders and shipped banks' names stand for, once each."""
    paths = [path for source in sources for path in _files_of(Path(source))]
    return list({path.resolve(): path for path in paths}.values())


def _files_of(source: Path) -> list[Path]:
    shipped = shipped_banks()
    try:
        if source.is_dir() and (paths := _banks_in(source)):
            return paths
        if source.is_dir() and str(source) not in shipped:
            raise InputError(f"{source}: this folder has no .yaml files. Name a bank.")
        if source.exists() and not source.is_dir():
            return [source]
    except OSError as error:
        raise InputError(f"{source}: cannot be read: {error.strerror}. Check the path.") from None
    if str(source) in shipped:
        return [shipped[str(source)]]
    meant = nearest(str(source), [*shipped, *map(str, _banks_in(source.parent))])
    mend = f"Did you mean {meant}?" if meant else f"The shipped ones are {', '.join(shipped)}."
    raise InputError(f"{source}: there is no such file, folder or shipped bank. {mend}")


def load_bank(*sources: str | Path) -> Bank:
    """The questions of files, folders or shipped banks. With no source, every shipped bank."""
    faults, banks = Faults(), list[Bank]()
    for path in bank_files(sources) or shipped_banks().values():
        with faults:
            bank = read_bank(path, faults)
            banks.append(bank)
            # Shipped banks are known to be sound, so their formulas are read only when needed.
            if path.parent != _SHIPPED:
                for question in bank.questions:
                    question.vet(faults)
    note_shared_ids(banks, faults)
    faults.raise_any()
    if len(banks) == 1:
        return banks[0]
    return Bank(
        "+".join(bank.id for bank in banks),
        Path(sources[0]).resolve().name if len(sources) == 1 else "",
        [path for bank in banks for path in bank.paths],
        [question for bank in banks for question in bank.questions],
    )


def note_shared_ids(banks: Iterable[Bank], faults: Faults) -> None:
    """Banks may share an id, to be one bank in several files. Then no two questions may."""
    first: dict[tuple[str, str], Question] = {}
    for question in (question for bank in banks for question in bank.questions):
        other = first.setdefault((question.bank_id, question.id), question).spec
        if other.path != question.spec.path:
            faults.note(
                question.spec.id,
                f"duplicate id {question.id}: {other.path}:{other.id.lineno} has it too, in a bank"
                f" with the same id ({question.bank_id}). Rename the question or the bank.",
            )


def read_bank(path: Path, faults: Faults) -> Bank:
    """The questions that can be read. The faults of the others are noted."""
    tree = read_yaml(read_text(path, MAX_BANK), path, faults)
    _refuse_other_format(tree)
    spec = BANK.read(tree, "a bank", faults)
    assert isinstance(spec, BankSpec)
    if not spec.questions and not spec.faulty:
        faults.note(spec, "this bank has no questions. List them under `questions:`.")
    note_repeated_ids(spec.questions, faults)
    id = str(spec.id or _name_of(path))
    names, questions = Names().inner(spec, faults), []
    for question in spec.questions:
        if not question.faulty:
            with faults:
                questions.append(Question(question, id, names, faults))
    return Bank(id, str(spec.title or id), [path], questions)


def _refuse_other_format(tree: Value) -> None:
    if not isinstance(tree, Pairs):
        raise tree.error("a bank starts with the line `questions:`. `derive new` writes a starter.")
    version = next((value for key, value in tree.items() if key == "format"), None)
    if isinstance(version, Scalar) and version not in ("", f"{FORMAT}", f"{FORMAT}.0"):
        raise version.error(
            f"this release reads format {FORMAT}, not {version}. Upgrade derive, or correct it."
        )
