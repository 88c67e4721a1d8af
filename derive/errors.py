"""The one kind of error that is the user's to mend. Anything else is a bug."""


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the mend."""


def printable(text: str) -> str:
    """Users' text without the characters that would steer a terminal. Line breaks stay."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else " " if c.isspace() else "" for c in text)
