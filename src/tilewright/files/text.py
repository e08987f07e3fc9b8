"""Text as people save it, and as it may be shown."""

import codecs
import re
import unicodedata
from collections.abc import Iterable

from tilewright.errors import MalformedError, located
from tilewright.files.disk import FilePath, read_bytes

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LEGACY = ("cp1252", "cp1250", "iso8859-2", "cp1251", "cp1253", "cp1254", "mac-roman", "cp850")


def read_text(path: FilePath, limit: int, kind: str) -> str:
    with located(str(path)):
        return decode(read_bytes(path, limit, kind), kind)


def decode(
    content: bytes, kind: str, *, legacy: str | None = None, alphabets: Iterable[str] = ()
) -> str:
    """Unicode in any form, or else an old code page: the one named, or the one that fits best
    to any of the alphabets, or the Western one. Lines end in a plain newline."""
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), None)
    if encoding is None and len(content) > 3 and content[:4].count(0) == 2:
        encoding = "utf-16-le" if content[0] else "utf-16-be"
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise MalformedError(f"this is not {kind}: it is not text, or is cut short") from None
        content = content.removeprefix(codecs.BOM_UTF8)
        text = _decode_legacy(content, legacy or _likeliest_code_page(content, alphabets))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if found := _BINARY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise MalformedError(f"this is not {kind}: it holds binary data", line=line)
    text = text.rstrip("\x1a")  # DOS marks the end of a file
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", text).replace("\xa0", " "))


def printable(text: str) -> str:
    """One line of someone's text, with nothing in it that could steer a terminal."""
    return _UNPRINTABLE.sub(" ", text)


def tidy(text: str) -> str:
    return " ".join(printable(text).split())


def _decode_legacy(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        return content.decode("latin-1")


def _likeliest_code_page(content: bytes, alphabets: Iterable[str]) -> str:
    high = content[:1_000_000].translate(None, bytes(range(128)))
    counts = {byte: high.count(byte) for byte in set(high)}

    def fit(encoding: str, alphabet: str) -> int:
        letters = {byte: bytes([byte]).decode(encoding, "replace").upper() for byte in counts}
        return sum(count for byte, count in counts.items() if letters[byte] in alphabet)

    fits = [(fit(encoding, alphabet), encoding) for alphabet in alphabets for encoding in _LEGACY]
    best = max((score for score, _ in fits), default=0)
    if best < 0.9 * len(high):
        return _LEGACY[0]
    return min((encoding for score, encoding in fits if score == best), key=_LEGACY.index)
