"""Choosing a printer."""

from derive.errors import InputError
from derive.markup.document import Document
from derive.markup.screen import Screen
from derive.markup.terminal import PLAIN, document_text


def render(
    document: Document, format: str, *, fragment: bool = False, screen: Screen = PLAIN
) -> str:
    """A `fragment` of LaTeX or HTML is for putting into another document."""
    if format == "text":
        return document_text(document, screen)
    if format == "latex":
        from derive.markup.latex import document_latex

        return document_latex(document, fragment)
    if format == "markdown":
        from derive.markup.markdown import document_markdown

        return document_markdown(document)
    if format == "html":
        from derive.markup.web import document_html

        return document_html(document, fragment)
    raise InputError(f"There is no format {format!r}. Choose text, latex, markdown or html.")


def to_pdf(document: Document) -> bytes:
    from derive.markup.pdf import compiled

    return compiled(render(document, "latex")).pdf
