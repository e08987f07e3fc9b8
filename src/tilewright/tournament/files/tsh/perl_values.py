"""Reads and writes the Perl values of tsh's settings: numbers, text and lists. Nothing is run."""

import re
from typing import NamedTuple

from tilewright.errors import MalformedError, quoted

PerlValue = int | float | str | list["PerlValue"]
_TOKEN = re.compile(
    r"""\s*+(?:
        (?P<low>[0-9]{1,3})\s*+\.\.\s*+(?P<high>[0-9]{1,3})(?![0-9])
        |(?P<number>-?[0-9]{1,12}(?:\.[0-9]{1,12})?)
        |'(?P<single>(?:[^'\\]++|\\.)*+)'
        |"(?P<double>(?:[^"\\]++|\\.)*+)"
        |(?P<bare>\w++(?=\s*+=>)|undef\b)
        |(?P<sign>[][{},]|=>)
    )""",
    re.VERBOSE,
)
_SETTING = re.compile(r"""(\w+)\s*+(?:\{\s*+['"]?([^'"{}]*+)['"]?\s*+\})?\s*+=(.*)""", re.ASCII)
_MAX_DEPTH, _MAX_ITEMS = 4, 50_000


class ConfigSetting(NamedTuple):
    """One `config` line of a `config.tsh`. `division` is empty if it applies to the whole event."""

    key: str
    division: str
    value: PerlValue

    def __str__(self) -> str:
        subscript = f"{{{format_perl(self.division)}}}" if self.division else ""
        return f"config {self.key}{subscript} = {format_perl(self.value)}"


def read_settings(text: str) -> list[ConfigSetting] | None:
    """Read what follows the word `config`, or return None if it is anything but plain values.

    A table of divisions, such as `{A => 1, B => 2}`, is one setting for each division.
    """
    if not (found := _SETTING.fullmatch(text.strip())) or (value := _value(found[3])) is None:
        return None
    key, division = found[1].lower(), (found[2] or "").strip()
    if not found[3].lstrip().startswith("{"):
        return [ConfigSetting(key, division, value)]
    if division or not isinstance(value, list) or len(value) % 2:
        return None
    pairs = zip(map(str, value[::2]), value[1::2], strict=True)
    settings = [ConfigSetting(key, name, value) for name, value in pairs]
    return settings if all(re.fullmatch(r"\w+", setting.division) for setting in settings) else None


def _value(source: str) -> PerlValue | None:
    lists: list[list[PerlValue]] = [[]]
    at = 0
    while (token := _TOKEN.match(source, at)) and not (len(lists) == 1 and lists[0]):
        at, sign, is_inside = token.end(), token["sign"], len(lists) > 1
        if token["low"] and is_inside and sum(map(len, lists)) < _MAX_ITEMS:
            lists[-1] += range(int(token["low"]), int(token["high"]) + 1)
        elif not sign and not token["low"]:
            lists[-1].append(_scalar(token))
        elif (sign == "[" and len(lists) <= _MAX_DEPTH) or (sign == "{" and not is_inside):
            lists.append([])
        elif sign in ("]", "}") and is_inside:
            lists[-2].append(lists[-1])
            lists.pop()
        elif sign not in (",", "=>") or not is_inside:
            return None
    is_whole = len(lists) == 1 and lists[0] and re.fullmatch(r"\s*+;?\s*+(#.*)?", source[at:])
    return lists[0][0] if is_whole else None


def _scalar(token: re.Match[str]) -> PerlValue:
    if number := token["number"]:
        return float(number) if "." in number else int(number)
    if bare := token["bare"]:
        return "" if bare == "undef" else bare
    if token["double"] is None:
        return re.sub(r"\\(['\\])", r"\1", token["single"])
    return re.sub(r"\\(\W)", r"\1", token["double"])


def format_perl(value: PerlValue) -> str:
    """Write a value as Perl, with text in single quotes, inside which Perl expands nothing."""
    if isinstance(value, list):
        return f"[{', '.join(map(format_perl, value))}]"
    return "'" + re.sub(r"(['\\])", r"\\\1", value) + "'" if isinstance(value, str) else str(value)


def whole_numbers(value: PerlValue) -> tuple[int, ...]:
    """Read a value that should be a whole number, or a list of them."""
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(item, int | str) and is_small_number(str(item)) for item in values):
        raise MalformedError(f"{quoted(value)} should be whole numbers")
    return tuple(int(str(item)) for item in values)


def whole_number(value: PerlValue | None) -> int:
    return max(whole_numbers(value or 0), default=0)


def is_small_number(word: str) -> bool:
    return word.isascii() and word.isdecimal() and len(word) < 7
