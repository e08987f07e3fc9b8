"""Text as people save it, and as it may be shown."""

import codecs
import logging
import re
import unicodedata

from tilewright.errors import MalformedError, NotFoundError, located, quoted
from tilewright.files.disk import FilePath, read_bytes

_log = logging.getLogger("tilewright")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Python has these codecs for other jobs than files. Some are slow, or can make half a character.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7")
# With only a few accents to go on, chardet would take Windows text for one of these DOS code pages.
_NEVER_GUESSED = (
    "utf-7",
    *(f"cp{n}" for n in (437, 737, 775, 852, *range(855, 859), *range(860, 867), 869)),
)
_END_OF_FILE = "\x1a"  # DOS marks it with this character
_REMEDY = "name its encoding (--encoding in the terminal), or save it as UTF-8"


def read_text(path: FilePath, limit: int, kind: str, encoding: str | None = None) -> str:
    with located(str(path)):
        return decode(read_bytes(path, limit, kind), kind, encoding)


def decode(
    content: bytes, kind: str, encoding: str | None = None, notices: list[str] | None = None
) -> str:
    """Turn a user's file into normalised text, in the given encoding or the one chardet finds.

    If the file is not Unicode, a notice that says how it was read is added to `notices`, or is
    logged where there is no such list.
    """
    codec = codec_name(encoding) if encoding else _detect(content)
    if codec is None:
        raise MalformedError(f"this is not {kind}: it is not text. If it should be, {_REMEDY}")
    try:
        text = normalised(content.decode(codec))
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(codec, "replace").count("\n") + 1
        cause = f"this cannot be read as {codec} text. Unless it is cut short, {_REMEDY}"
        raise MalformedError(cause, line=line) from None
    if found := _BINARY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        cause = f"this is not {kind}: it holds binary data. If it should be text, {_REMEDY}"
        raise MalformedError(cause, line=line)
    if not codec.startswith("utf") and (notice := _notice(text, codec)):
        (_log.warning if notices is None else notices.append)(notice)
    return text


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


def _detect(content: bytes) -> str | None:
    import chardet

    return chardet.detect(
        content.rstrip(_END_OF_FILE.encode()),
        max_bytes=len(content) + 1,
        prefer_superset=True,
        compat_names=False,
        exclude_encodings=_NEVER_GUESSED,
    )["encoding"]


def _notice(text: str, codec: str) -> str | None:
    """Quote the first line that another encoding would have read differently, if there is one."""
    if text.isascii() or not (found := re.search(r"[^\x00-\x7f]", text)):
        return None
    at = found.start()
    start = max(text.rfind("\n", 0, at) + 1, at - 30)
    shown = tidy(text[start : at + 40].partition("\n")[0])
    line = text.count("\n", 0, at) + 1
    return (
        f"the file is not Unicode, and was read as {codec}, so that line {line} has “{shown}”. "
        f"If that is wrong, {_REMEDY}"
    )
