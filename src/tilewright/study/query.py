"""Splits a typed query into its terms, and says where it goes wrong."""

import difflib
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.study.patterns import PatternError

MAX_QUERY_LENGTH = 2000
MAX_TERMS = 30
_TERM = re.compile(
    r"""(?P<not>(?:not\s++(?=\S)|[-!](?=\S)))?
    (?:(?P<name>[a-z][a-z_-]*+)\s*+[:=]\s*+)?
    (?:["“](?P<quoted>[^"”]*+)(?P<closed>["”]?)|(?P<bare>\S*+))""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = r"(\d{1,3}(?:,\d{3}){1,5}|\d{1,18})"
_RANGE = re.compile(rf"{_NUMBER}?%?(?:(-|–|\.\.|\+|<=?|>=?){_NUMBER}?)?%?")
_UNBOUNDED = 10**18


class QueryError(MalformedError):
    """`start` and `end` are the characters of `query` that are at fault."""

    def __init__(self, cause: str, query: str, start: int, end: int) -> None:
        super().__init__(f"at character {start + 1} of the search, {cause}")
        self.query, self.start, self.end, self._cause = query, start, max(end, start + 1), cause

    def __reduce__(self) -> tuple[Any, ...]:
        return QueryError, (self._cause, self.query, self.start, self.end)


@dataclass(frozen=True)
class SearchTerm:
    name: str
    value: str
    negated: bool = False
    start: int = 0  # of its value

    def __str__(self) -> str:
        value = f'"{self.value}"' if " " in self.value else self.value
        return f"{'not ' * self.negated}{self.name}:{value}"


def parse_query(query: str, names: Collection[str]) -> list[SearchTerm]:
    """Letters with no name are an anagram."""
    if len(query) > MAX_QUERY_LENGTH:
        raise MalformedError(f"a search has at most {MAX_QUERY_LENGTH:,} characters")
    pieces = [piece for piece in _TERM.finditer(query) if piece[0]]
    terms: list[SearchTerm] = []
    letters_end = None
    for number, piece in enumerate(pieces):
        group = "bare" if piece["quoted"] is None else "quoted"
        name, value = (piece["name"] or "").lower().replace("_", "-"), piece[group]
        is_last, word = number == len(pieces) - 1, "" if name else value.lower()
        if word == "and" and terms and not is_last:
            letters_end = None
            continue
        if fault := _syntax_error(piece, name, word, names, bool(terms) and not is_last, is_last):
            raise QueryError(fault[0], query, *fault[1])
        if not name and letters_end and not piece["not"]:  # tiles typed with spaces between
            first = terms.pop()
            terms.append(
                SearchTerm("anagram", query[first.start : piece.end()], first.negated, first.start)
            )
        else:
            terms.append(
                SearchTerm(name or "anagram", value, bool(piece["not"]), piece.start(group))
            )
        letters_end = not name and group == "bare"
    if not terms:
        raise QueryError("type some letters, or a condition such as length:7", query, 0, 0)
    if len(terms) > MAX_TERMS:
        raise MalformedError(f"a search has at most {MAX_TERMS} conditions")
    return terms


def _syntax_error(
    piece: re.Match[str], name: str, word: str, names: Collection[str], between: bool, last: bool
) -> tuple[str, tuple[int, int]] | None:
    if piece["quoted"] is not None and not piece["closed"]:
        return "this quotation mark is never closed", (piece.start("quoted") - 1, piece.end())
    if name and name not in names:
        close = difflib.get_close_matches(name[:40], names, n=1, cutoff=0.5)
        close = [one for one in names if one.startswith(name)][:1] or close
        guess = f" Did you mean {close[0]}?" if close else ""
        return f"{quoted(name)} is not a condition.{guess}", piece.span("name")
    if name and not (piece["quoted"] or piece["bare"]):
        return f"{name} needs a value after its colon", piece.span()
    if word == "or" and between:
        return "all conditions must hold. For a choice, use a range or a [SET]", piece.span()
    following = piece.string[piece.end() :].split()[:1]
    if word in names and not last and not re.match(r"(?i)not$|[-!]?[a-z_-]+[:=]", following[0]):
        return f"a condition is written with a colon: {word}:{following[0][:30]}", piece.span()
    return None


@contextmanager
def locate_errors(term: SearchTerm, query: str) -> Iterator[None]:
    try:
        yield
    except PatternError as error:
        start, end = term.start + error.start, term.start + error.end
        raise QueryError(error.cause, query, start, end) from None
    except InputError as error:
        if not is_term_error(error):
            raise
        raise QueryError(str(error), query, term.start, term.start + len(term.value)) from None


def is_term_error(error: InputError) -> bool:
    """Tell a fault in a condition from another refusal, such as that the site is busy."""
    return isinstance(error, PatternError) or type(error).__module__ == InputError.__module__


def parse_range(text: str, *, alone_is_top: bool = False) -> tuple[int, int]:
    """7, 7-9, 7+, -9, >6 or <=9. With `alone_is_top`, 100 is the first hundred."""
    found = _RANGE.fullmatch(text.strip())
    first, sign, second = found.groups() if found else (None, None, None)
    low, high = (int((x or "0").replace(",", "")) for x in (first, second))
    compares = bool(sign and sign[0] in "<>")
    if not (first or second) or (compares and first) or (sign == "+" and second):
        raise MalformedError(f"{quoted(text)} is not a number or a range. Write 7, 7-9, 7+ or <9")
    if not sign:
        return (1 if alone_is_top else low), low
    if sign[0] == ">":
        return high + (sign == ">"), _UNBOUNDED
    least, most = low, high - (sign == "<") if second else _UNBOUNDED
    if least > most:
        raise MalformedError(f"the range {text} holds nothing. Put the smaller number first")
    return least, most
