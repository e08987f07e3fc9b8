"""The Perl that a tsh setting may use here: numbers, quoted text and lists. Nothing is run."""

import re
from typing import NamedTuple

Value = int | float | str | list["Value"]
_TOKEN = re.compile(
    r"""\s*+(?:(-?[0-9]{1,12}(?:\.[0-9]{1,12})?)|'((?:[^'\\]++|\\.)*+)'|"((?:[^"\\]++|\\.)*+)"|([][,]))"""
)
_SETTING = re.compile(r"""(\w+)\s*+(?:\{\s*+['"]?([^'"{}]*+)['"]?\s*+\})?\s*+=(.*)""", re.ASCII)
_DEEPEST = 4


class Setting(NamedTuple):
    key: str
    division: str
    value: Value

    def __str__(self) -> str:
        subscript = f"{{{written(self.division)}}}" if self.division else ""
        return f"config {self.key}{subscript} = {written(self.value)}"


def read_setting(text: str) -> Setting | None:
    """What follows the word `config`, or None if it is anything but a plain value."""
    if not (found := _SETTING.fullmatch(text.strip())):
        return None
    source, at = found[3], 0
    lists: list[list[Value]] = [[]]
    while (token := _TOKEN.match(source, at)) and not (len(lists) == 1 and lists[0]):
        at = token.end()
        if token[1]:
            lists[-1].append(float(token[1]) if "." in token[1] else int(token[1]))
        elif token[4] is None:
            escaped = r"\\(['\\])" if token[3] is None else r"\\(\W)"
            lists[-1].append(re.sub(escaped, r"\1", token[2] or token[3] or ""))
        elif token[4] == "[" and len(lists) <= _DEEPEST:
            lists.append([])
        elif token[4] == "]" and len(lists) > 1:
            lists[-2].append(lists[-1])
            lists.pop()
        elif token[4] != "," or len(lists) == 1:
            return None
    if len(lists) > 1 or not lists[0] or not re.fullmatch(r"\s*+;?\s*+(#.*)?", source[at:]):
        return None
    return Setting(found[1].lower(), (found[2] or "").strip(), lists[0][0])


def written(value: Value) -> str:
    """In single quotes, inside which Perl expands nothing."""
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return "'" + re.sub(r"(['\\])", r"\\\1", value) + "'" if isinstance(value, str) else str(value)
