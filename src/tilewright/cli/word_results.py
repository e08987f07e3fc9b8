"""Shows what a word search finds, or where its query went wrong."""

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
_CONTEXT_CHARACTERS = 36  # characters of a long query, on each side of its fault


def join_query(parts: Sequence[str]) -> str:
    """The shell has taken the quotes from definition:"a bird", if it was one of several parts.

    The name of a search that Zyzzyva saved stands for the words that it finds.
    """
    parts = [
        f"list:{x}" if re.fullmatch(r"(?i)(?:[a-z]:[\\/])?[^:]+\.zzs", x) else x for x in parts
    ]
    quoted = (
        re.sub(r'^((?:definition|list):)((?:\w:)?[^":]* [^":]*)$', r'\1"\2"', x) for x in parts
    )
    return " ".join(quoted)


def show_search(
    query: str, sort: str, every: bool, file: str | None, words: "Words", json: bool
) -> None:
    hits = words._find(query, sort)
    if file is not None:
        from tilewright.study.word_sheets import export_search

        check_writable(file)
        write_export(
            file, export_search(words, query, sort, os.path.splitext(file)[1][1:].lower()), "search"
        )
    found = f"{pluralize(len(hits.ids), 'word')} in the {words.lexicon.name} list"
    if json:
        output.print_json({"words": words._index.words(hits.ids), "lexicon": words.lexicon.name})
    elif file is not None:
        output.say(f"Wrote {found} to {file}.")
    else:
        shown = words._entries(hits, 0, None if every else _MAX_SHOWN)
        if shown:
            print_entries(shown)
        more = f" These are the first {_MAX_SHOWN}; --all shows all." * (len(shown) < len(hits.ids))
        output.say(f"{found}.{more}")


def print_entries(entries: "Sequence[WordEntry]") -> None:
    """A dot beside a word says that it is still one without the letter at that end."""
    headings = [">Front", "Word", "Back", ">Probability", ">Playability", "Definition"]
    rows = [
        [
            x.front_hooks_lower,
            f"{'·' if x.drops_front else ' '}{x.word}{x.mark}{'·' * x.drops_back}",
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

    rows = ((f"{name}:{one.example}", one.label, one.meaning) for name, one in CONDITIONS.items())
    return [
        *textwrap.wrap(SYNTAX_HELP, 96),
        "",
        *output.table_lines(("Write", "Condition", ""), rows),
        "",
        *textwrap.wrap(f"Groups: {', '.join(GROUPS)}.", 96, break_on_hyphens=False),
    ]


def show_query_error(error: "QueryError") -> None:
    first = max(error.start - _CONTEXT_CHARACTERS, 0)
    shown = printable(error.query[first : error.start + 2 * _CONTEXT_CHARACTERS])
    marks = " " * (error.start - first) + "^" * min(
        error.end - error.start, 2 * _CONTEXT_CHARACTERS
    )
    for line in ("", f"    {shown}", f"    {marks}", "", *syntax_lines()):
        output.notice(line)
