"""What a learner may type in place of an answer."""

from derive.markup import Block, Paragraph, Table, code

COMMANDS = {
    "hint": "the next hint; ? does the same",
    "skip": "leave this part for another day",
    "solution": "give up, and see the answer worked out",
    "help": "how to type things",
    "quit": "stop; so do Ctrl-C and Ctrl-D",
}
EXAM_COMMANDS = ("skip", "help", "quit")
_OTHER_NAMES = {"?": "hint", "exit": "quit"}
_PREFIXES = (":", "/")

_NOTATION = {
    "numbers": ("-3/4", "0.75", "sqrt(2)"),
    "products, powers": ("2x", "2*x", "x^2"),
    "functions": ("exp(-z)", "log(3)", "sigmoid(z)"),
    "size, sign": ("abs(z)", "sign(z)"),
    "a vector, a component": ("(1, -2)", "x1"),
    "dot product, length": ("w.x", "norm(w)"),
    "relations": ("x2 = 2x1 + 1", "0 < b <= 1"),
    "Greek letters": ("eta", "gamma"),
    "letters from a list": ("b", "c, a, b", "cab"),
}


def command_in(line: str) -> str | None:
    """A command's name, "" for an unknown command, or None for an answer.

    After a colon the first letters are enough. A whole name needs no colon.
    """
    word = line.casefold()
    if not word.startswith(_PREFIXES):
        return word if word in COMMANDS else _OTHER_NAMES.get(word)
    word = word[1:].strip()
    names = (name for name in COMMANDS if word and name.startswith(word))
    return next(names, _OTHER_NAMES.get(word, ""))


def offered(exam: bool) -> tuple[str, ...]:
    return EXAM_COMMANDS if exam else tuple(COMMANDS)


def menu(exam: bool) -> str:
    return "  ".join(f":{name}" for name in offered(exam))


def help_page(exam: bool) -> list[Block]:
    others = (name for name in offered(exam) if name != "help")
    return [
        Table(
            ["For", "type"],
            [(what, " or ".join(map(code, typed))) for what, typed in _NOTATION.items()],
        ),
        Paragraph(
            "Python, LaTeX and Unicode work too. An unreadable answer costs no try. "
            "The up arrow recalls earlier lines."
        ),
        Table(["Command", "gives"], [(code(f":{name}"), COMMANDS[name]) for name in others]),
    ]
