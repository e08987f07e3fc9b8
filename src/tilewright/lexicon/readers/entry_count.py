"""Estimates the entries in a file without decoding it, so that a huge list is refused early."""

import re
from itertools import pairwise

import numpy as np

from tilewright.files.disk import MEGABYTE

_HEAD = 4096
_PADDING = b"\0\r \t"  # zeros are the other half of each ASCII character in UTF-16


def count_entries(content: bytes) -> int:
    """Estimate a file's entries by counting its non-empty lines, JSON items or separate words."""
    head = content[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if re.match(rb'\s*+[\[{]\s*+["\[{]', head):
        return _json_items(content, head)
    if _is_in_rows(head):
        return _runs(content, b"\r\n \t,;", b"\0")
    return _runs(content, b"\n" if b"\n" in head else b"\r\n", _PADDING)


def _json_items(content: bytes, head: bytes) -> int:
    if len(re.findall(rb'\{\s*+"', head)) > 2:  # an object for each word
        openings = set(re.findall(rb'\{(?=\s*+").', head, re.DOTALL))
        return sum(map(content.count, openings)) - int(head.lstrip().startswith(b"{"))
    return max(content.count(b'",') + int(head.lstrip().startswith(b"[")), content.count(b'":'))


def _is_in_rows(head: bytes) -> bool:
    """Guess whether the lines hold several words each, and not words with definitions."""
    words = re.findall(rb"[^\s,;]+", head)
    rising = sum(first < second for first, second in pairwise(words))
    return rising > 0.9 * len(words) or not re.search(rb"[\r\n]", head)


def _runs(content: bytes, separators: bytes, ignored: bytes) -> int:
    """Count the runs of bytes between separators."""
    filled = bytes(byte not in separators for byte in range(256))
    ignored = ignored.translate(None, separators)
    count, before = 0, b"\0"
    for start in range(0, len(content), MEGABYTE):
        piece = before + content[start : start + MEGABYTE].translate(filled, ignored)
        marks = np.frombuffer(piece, np.uint8)
        count, before = count + int(np.count_nonzero(marks[1:] > marks[:-1])), piece[-1:]
    return count
