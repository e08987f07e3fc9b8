"""Splits text that a user typed or pasted into words."""

import re
from collections.abc import Iterable

from tilewright.errors import AmbiguousError, quoted


def split_words(text: str) -> tuple[str, ...]:
    return tuple(word for word in re.split(r"[\s,;]+", text) if word)


def split_typed_words(given: Iterable[str]) -> tuple[str, ...]:
    """Split pasted text into words. Refuse text in which a word may really be a comment."""
    if not isinstance(given, str):
        return tuple(word for x in given for word in ([x] if x.isalpha() else split_typed_words(x)))
    lines = [
        (n, line) for n, raw in enumerate(given.splitlines(), 1) if (line := strip_comment(raw))
    ]
    in_rows = all(line.isupper() for _, line in lines) or len(lines) == 1
    for number, line in lines:
        for run in map(str.split, re.split("[,;]", line)):
            if len(run) > 1 and not (in_rows and len({word.isupper() for word in run}) == 1):
                raise AmbiguousError(
                    f"{quoted(run[1])} could be another word, or the start of a note. Put commas "
                    "between words, and # before a note",
                    line=number,
                )
    return tuple(word for _, line in lines for word in split_words(line))


def strip_comment(line: str) -> str:
    return re.sub(r"(^|[\s,])#.*", "", line).strip()
