"""Parses a typed search into terms, and reports the position of any error in it."""

import difflib
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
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
    """An error in a search. `start` and `end` give the characters of `query` that are at fault."""

    def __init__(self, cause: str, query: str, start: int, end: int) -> None:
        super().__init__(f"at character {start + 1} of the search, {cause}")
        self.query, self.start, self.end, self._cause = query, start, max(end, start + 1), cause

    def __reduce__(self) -> tuple[Any, ...]:
        return QueryError, (self._cause, self.query, self.start, self.end)


@dataclass(frozen=True)
class SearchTerm:
    """One condition of a search as it was typed, such as `not length:7`."""

    name: str
    value: str
    negated: bool = False
    start: int = 0  # where its value starts in the query

    def __str__(self) -> str:
        value = f'"{self.value}"' if " " in self.value else self.value
        return f"{'not ' if self.negated else ''}{self.name}:{value}"


def parse_query(query: str, names: Collection[str]) -> list[SearchTerm]:
    """Split a search into terms, whose conditions must be among `names`.

    Letters with no condition name are taken as an anagram.
    """
    if len(query) > MAX_QUERY_LENGTH:
        raise MalformedError(f"a search has at most {MAX_QUERY_LENGTH:,} characters")
    tokens = [token for token in _TERM.finditer(query) if token[0]]
    terms: list[SearchTerm] = []
    follows_letters = False
    for number, token in enumerate(tokens):
        group = "bare" if token["quoted"] is None else "quoted"
        name, value = (token["name"] or "").lower().replace("_", "-"), token[group]
        is_last, word = number == len(tokens) - 1, "" if name else value.lower()
        if word == "and" and terms and not is_last:
            follows_letters = False
            continue
        if fault := _syntax_error(token, name, word, names, bool(terms) and not is_last, is_last):
            raise QueryError(fault[0], query, *fault[1])
        negated = bool(token["not"])
        if not name and follows_letters and not negated:  # tiles typed with spaces between
            terms[-1] = replace(terms[-1], value=query[terms[-1].start : token.end()])
        else:
            terms.append(SearchTerm(name or "anagram", value, negated, token.start(group)))
        follows_letters = not name and group == "bare"
    if not terms:
        raise QueryError("type some letters, or a condition such as length:7", query, 0, 0)
    if len(terms) > MAX_TERMS:
        raise MalformedError(f"a search has at most {MAX_TERMS} conditions")
    return terms


def _syntax_error(
    token: re.Match[str], name: str, word: str, names: Collection[str], between: bool, last: bool
) -> tuple[str, tuple[int, int]] | None:
    """Return the message and the span of whatever is wrong with a term, or None if nothing is."""
    if token["quoted"] is not None and not token["closed"]:
        return "this quotation mark is never closed", (token.start("quoted") - 1, token.end())
    if name and name not in names:
        close = difflib.get_close_matches(name[:40], names, n=1, cutoff=0.5)
        close = [known for known in names if known.startswith(name)][:1] or close
        guess = f" Did you mean {close[0]}?" if close else ""
        return f"{quoted(name)} is not a condition.{guess}", token.span("name")
    if name and not (token["quoted"] or token["bare"]):
        return f"{name} needs a value after its colon", token.span()
    if word == "or" and between:
        return "all conditions must hold. For a choice, use a range or a [SET]", token.span()
    following = token.string[token.end() :].split()[:1]
    if word in names and not last and not re.match(r"(?i)not$|[-!]?[a-z_-]+[:=]", following[0]):
        return f"a condition is written with a colon: {word}:{following[0][:30]}", token.span()
    return None


@contextmanager
def locate_errors(term: SearchTerm, query: str) -> Iterator[None]:
    """Turn an error in the term's value into a `QueryError` that points at it in the query."""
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
    """Tell whether an error is a mistake in the typed search, rather than, say, a rate limit."""
    return isinstance(error, PatternError) or type(error).__module__ == InputError.__module__


def parse_range(text: str, *, alone_is_top: bool = False) -> tuple[int, int]:
    """Parse 7, 7-9, 7+, -9, >6 or <=9 into inclusive bounds. With `alone_is_top`, 100 is 1-100."""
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
        raise MalformedError(f"the range {text} is empty. Put the smaller number first")
    return least, most
