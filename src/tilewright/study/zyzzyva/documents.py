"""Safely parses the XML files in which Zyzzyva saves searches and quizzes."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring

from tilewright.errors import MalformedError, quoted
from tilewright.files.disk import MEGABYTE
from tilewright.files.text import DeclaredEncoding, decode_text

SEARCH_TAG, QUIZ_TAG = "zyzzyva-search", "zyzzyva-quiz"
MAX_DOCUMENT_BYTES = 4 * MEGABYTE
_MAX_ELEMENTS = 50_000
_DECLARED = re.compile(rb"""<\?xml[^>]{0,100}encoding=["']([\w.-]{1,40})""")


def read_document(content: bytes, encoding: str | None, notices: list[str]) -> Element:
    """Return the top element of a saved search or quiz."""
    if len(content) > MAX_DOCUMENT_BYTES or content.count(b"<") > _MAX_ELEMENTS:
        limits = f"{MAX_DOCUMENT_BYTES // MEGABYTE} MB and {_MAX_ELEMENTS:,} tags"
        raise MalformedError(f"a saved search or quiz may have at most {limits}")
    declared = _DECLARED.match(content)
    stated = DeclaredEncoding(declared[1].decode(), "in its XML declaration") if declared else None
    text = decode_text(content, "a saved search or quiz", encoding or stated, notices)
    if "<!ENTITY" in text:
        raise MalformedError("this XML defines entities, which Zyzzyva's files never do")
    try:
        top = fromstring(re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", text))
    except ParseError as error:
        cause = f"this is damaged or cut short: {str(error).partition(':')[0]}"
        raise MalformedError(cause, line=error.position[0]) from None
    if top.tag not in (SEARCH_TAG, QUIZ_TAG):
        raise MalformedError(f"this is {quoted(top.tag)}, and not a search or quiz of Zyzzyva's")
    return top


def read_number(element: Element, attribute: str, default: int | None = None) -> int:
    """Read an attribute as a whole number. The attribute is required unless it has a `default`."""
    text = element.get(attribute)
    if text is None and default is not None:
        return default
    if text is None or not re.fullmatch(r"[0-9]{1,18}", text.strip()):
        found = "is missing" if text is None else f"is {quoted(text)}"
        raise MalformedError(f"its {attribute} should be a whole number, but {found}")
    return int(text)
