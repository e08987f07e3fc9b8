"""Prints the results of a word search, or points at the error in its query."""

import os
import re
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilewright.cli import output
from tilewright.files.disk import check_writable
from tilewright.files.exports import write_export
from tilewright.files.text import printable
from tilewright.wording import pluralize

if TYPE_CHECKING:
    from tilewright.study.entries import WordEntry
    from tilewright.study.query import QueryError
    from tilewright.study.words import Words

_MAX_SHOWN = 200
_CONTEXT = 36  # how many characters of a long query are shown before its error
_ZZS_FILE = re.compile(r"(?i)(?:[a-z]:[\\/])?[^:]+\.zzs")
_VALUE_WITH_SPACE = re.compile(r'^((?:definition|list):)((?:\w:)?[^":]* [^":]*)$')


def join_query(parts: Sequence[str]) -> str:
    """Join a command's arguments into one search.

    This restores the quotes that the shell takes from definition:"a bird", and turns the name of
    a .zzs file into a `list:` condition.
    """
    terms = (f"list:{x}" if _ZZS_FILE.fullmatch(x) else x for x in parts)
    return " ".join(_VALUE_WITH_SPACE.sub(r'\1"\2"', term) for term in terms)


def show_search(
    query: str, sort: str, show_all: bool, file: str | None, words: "Words", json: bool
) -> None:
    hits = words._find(query, sort)
    if file is not None:
        from tilewright.study.word_sheets import export_search

        check_writable(file)
        form = os.path.splitext(file)[1][1:].lower()
        write_export(file, export_search(words, query, sort, form), "search")
    found = f"{pluralize(len(hits.ids), 'word')} in the {words.lexicon.name} list"
    if json:
        output.print_json({"words": words._index.words(hits.ids), "lexicon": words.lexicon.name})
    elif file is not None:
        output.say(f"Wrote {found} to {file}.")
    else:
        shown = words._entries(hits, 0, None if show_all else _MAX_SHOWN)
        if shown:
            print_entries(shown)
        more = f" These are the first {_MAX_SHOWN}; --all shows all."
        output.say(f"{found}.{more if len(shown) < len(hits.ids) else ''}")


def print_entries(entries: "Sequence[WordEntry]") -> None:
    """Print words as a table. A dot marks an end letter that can be dropped to leave a word."""
    headings = [">Front", "Word", "Back", ">Probability", ">Playability", "Definition"]
    rows = [
        [
            x.front_hooks_lower,
            f"{'·' if x.drops_front else ' '}{x.word}{x.mark}{'·' if x.drops_back else ''}",
            x.back_hooks_lower,
            f"{x.probability:,}",
            f"{x.playability:,}" if x.playability else "",
            x.definition,
        ]
        for x in entries
    ]
    used = [at for at in range(len(headings)) if any(row[at] for row in rows)]
    output.print_table([headings[at] for at in used], ([row[at] for at in used] for row in rows))


def syntax_lines() -> list[str]:
    from tilewright.study.conditions import CONDITIONS, SYNTAX_HELP
    from tilewright.study.groups import GROUPS

    rows = ((f"{name}:{x.example}", x.label, x.meaning) for name, x in CONDITIONS.items())
    return [
        *textwrap.wrap(SYNTAX_HELP, 96),
        "",
        *output.table_lines(("Write", "Condition", ""), rows),
        "",
        *textwrap.wrap(f"Groups: {', '.join(GROUPS)}.", 96, break_on_hyphens=False),
    ]


def show_query_error(error: "QueryError") -> None:
    first = max(error.start - _CONTEXT, 0)
    shown = printable(error.query[first : error.start + 2 * _CONTEXT])
    marks = " " * (error.start - first) + "^" * min(error.end - error.start, 2 * _CONTEXT)
    for line in ("", f"    {shown}", f"    {marks}", "", *syntax_lines()):
        output.notice(line)
