"""Finds the columns of a simple table, whose headings each stand for one thing."""

import re
from collections.abc import Callable, Iterator, Mapping

from tilewright.errors import AmbiguousError, error_source, quoted
from tilewright.sheets.layout import MOST_TITLE_ROWS, Layout, heading_key, under_headings
from tilewright.sheets.sheet import Sheet


def find_columns(
    sheet: Sheet, headings: Mapping[str, str], is_enough: Callable[[set[str]], bool]
) -> Layout | None:
    """`headings` has for each role a pattern of its headings, in lower case without spaces."""
    for start, (line, cells) in enumerate(sheet.rows[:MOST_TITLE_ROWS], 1):
        keys = list(map(heading_key, cells[:100]))
        roles = [next((x for x in headings if re.fullmatch(headings[x], key)), "") for key in keys]
        if not is_enough(set(roles)):
            continue
        layout = under_headings(sheet, start)
        for at, role in enumerate(roles):
            if role and keys.index(keys[at]) < at:
                raise AmbiguousError(f"two columns are headed {quoted(cells[at])}", line=line)
            layout.roles[at] = "" if role in roles[:at] else role
        return layout
    return None


def records(layout: Layout) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield the line and the cells, by role, of each row that does not repeat the headings."""
    roles = layout.roles_given()
    for line, cells in layout.rows():
        if cells != layout.headings:
            with error_source(line=line):
                layout.check_not_shifted(cells)
            yield line, {role: "".join(cells[at : at + 1]) for at, role in roles.items()}
