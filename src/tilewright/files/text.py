"""Text as people save it, and as it may be shown."""

import codecs
import logging
import re
import unicodedata
from typing import NamedTuple

from tilewright.errors import MalformedError, NotFoundError, located, quoted
from tilewright.files.code_pages import USUAL, WESTERN, CodePages
from tilewright.files.disk import FilePath, read_bytes
from tilewright.wording import listed

_log = logging.getLogger("tilewright")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Python has these codecs for other jobs than files. Some are slow, or can make half a character.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7")
_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
)
_END_OF_FILE = "\x1a"  # DOS marks it with this character
_MOST_WORDS_SHOWN = 12
_NAME_IT = "name its encoding (--encoding in the terminal)"
_SAVE_IT = "save it as UTF-8"


class Declared(NamedTuple):
    """An encoding that a file names for itself, and where it does so, such as "on line 1"."""

    encoding: str
    place: str


class _Choice(NamedTuple):
    """An encoding, with the words in which messages say why it was used and how to change it."""

    codec: str
    notice: str
    failure: str
    remedy: str


def read_text(
    path: FilePath,
    limit: int,
    kind: str,
    encoding: str | None = None,
    code_pages: CodePages = WESTERN,
) -> str:
    """Read a file of settings, such as a rule set. A notice about its encoding is logged."""
    with located(str(path)):
        content = read_bytes(path, limit, kind)
        choice = _given(encoding) if encoding else _detected(content, kind, code_pages, _SAVE_IT)
        text, notice = _decoded(content, kind, choice, 1)
    if notice:
        _log.warning(f"{printable(str(path))}: {notice}")
    return text


def decode(
    content: bytes,
    kind: str,
    encoding: str | Declared | None = None,
    notices: list[str] | None = None,
    *,
    code_pages: CodePages = USUAL,
    first_line: int = 1,
) -> str:
    """Turn a user's file into normalised text, in an encoding that is given or declared.

    Without one, chardet chooses among Unicode and the `code_pages`. Unless the file is read as
    Unicode, a notice that says how is added to `notices`, or is logged where there is no such list.
    """
    if isinstance(encoding, Declared):
        choice = _declared(encoding)
    elif encoding:
        choice = _given(encoding)
    else:
        choice = _detected(content, kind, code_pages, f"{_NAME_IT}, or {_SAVE_IT}")
    text, notice = _decoded(content, kind, choice, first_line)
    if notice:
        (_log.warning if notices is None else notices.append)(notice)
    return text


def code_pages_like(encoding: str | None, otherwise: CodePages) -> CodePages:
    """Return the candidates for a file that comes with another, whose encoding is known."""
    if not encoding or (codec := codec_name(encoding)) in _UNICODE:
        return otherwise
    from chardet.registry import lookup_encoding

    return (codec,) if lookup_encoding(codec) else otherwise


def codec_name(encoding: str) -> str:
    """Return Python's name for an encoding that a user or a file has named."""
    try:
        name = codecs.lookup(encoding.strip()[:40]).name
        "a".encode(name)  # refuses the codecs that are not for text, such as hex
    except (LookupError, ValueError):
        name = None
    if name is None or name in _NOT_FOR_FILES:
        raise NotFoundError(
            f"there is no encoding called {quoted(encoding)}. Some usual ones are utf-8, cp1252, "
            "cp1250 and mac-roman"
        )
    return name


def normalised(text: str) -> str:
    """Give text plain newlines, plain spaces and composed accents."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.rstrip(_END_OF_FILE)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", text).replace("\xa0", " "))


def printable(text: str) -> str:
    """One line of someone's text, with nothing in it that could steer a terminal."""
    return _UNPRINTABLE.sub(" ", text)


def tidy(text: str) -> str:
    return " ".join(printable(text).split())


def _given(encoding: str) -> _Choice:
    codec = codec_name(encoding)
    return _Choice(
        codec,
        f"as asked, the file was read as {codec}",
        f"this cannot be read as {codec} text",
        "choose another encoding (--encoding in the terminal)",
    )


def _declared(declared: Declared) -> _Choice:
    claim = f"the file declares the encoding {quoted(declared.encoding)} {declared.place}"
    remedy = f"correct the declaration, or {_NAME_IT}"
    try:
        codec = codec_name(declared.encoding)
    except NotFoundError:
        raise NotFoundError(
            f"{claim}, but there is no encoding called that. Please {remedy}. Some usual ones are "
            "utf-8 and cp1252"
        ) from None
    return _Choice(
        codec, f"{claim}, and was read as {codec}", f"{claim}, but is not {codec} text", remedy
    )


def _detected(content: bytes, kind: str, code_pages: CodePages, remedy: str) -> _Choice:
    import chardet

    found = chardet.detect(
        content.rstrip(_END_OF_FILE.encode()),
        max_bytes=len(content) + 1,
        prefer_superset=True,
        compat_names=False,
        include_encodings=(*_UNICODE, *code_pages),
        no_match_encoding=code_pages[0],
    )
    if (codec := found["encoding"]) is None:
        is_known_kind = found["mime_type"] not in (None, "application/octet-stream")
        advice = "" if is_known_kind else f". If it should be, {remedy}"
        raise MalformedError(f"this is not {kind}: it is not text{advice}")
    notice = f"the file is not Unicode, and was read as {codec}"
    return _Choice(codec, notice, f"this cannot be read as {codec} text", remedy)


def _decoded(content: bytes, kind: str, choice: _Choice, first_line: int) -> tuple[str, str]:
    """Return the text, and a notice if another encoding would have given other letters."""
    try:
        text = normalised(content.decode(choice.codec))
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(choice.codec, "replace").count("\n") + first_line
        cause = f"{choice.failure}. Unless it is cut short, {choice.remedy}"
        raise MalformedError(cause, line=line) from None
    if found := _BINARY.search(text):
        cause = f"this is not {kind}: it holds binary data. If it should be text, {choice.remedy}"
        raise MalformedError(cause, line=text.count("\n", 0, found.start()) + first_line)
    if choice.codec.startswith("utf") or text.isascii():
        return text, ""
    examples = _examples(text, first_line)
    return text, f"{choice.notice}, so that {examples}. If that is wrong, {choice.remedy}"


def _examples(text: str, first_line: int) -> str:
    """Quote the first line that is not ASCII, and a word for each character that it lacks."""
    at = _next_unseen(text, "", 0) or 0
    start = max(text.rfind("\n", 0, at) + 1, at - 30)
    seen = text[start : at + 40].partition("\n")[0]
    line = text.count("\n", 0, at) + first_line
    quote, words = f"line {line} has “{tidy(seen)}”", list[str]()
    while len(words) < _MOST_WORDS_SHOWN and (at := _next_unseen(text, seen, at) or 0):
        before = re.split(r"[\s,;]", text[max(at - 15, 0) : at])[-1]
        word = before + text[at] + re.split(r"[\s,;]", text[at + 1 : at + 15])[0]
        words.append(f"“{printable(word)}”")
        seen += word
    return f"{quote}, and the rest has {listed(words, _MOST_WORDS_SHOWN)}" if words else quote


def _next_unseen(text: str, seen: str, start: int) -> int | None:
    found = re.compile(f"[^\\x00-\\x7f{re.escape(seen)}]").search(text, start)
    return found.start() if found else None
