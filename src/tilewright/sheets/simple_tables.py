"""Reads simple tables, in which each column's heading alone says what the column holds."""

import re
from collections.abc import Callable, Iterator, Mapping

from tilewright.errors import AmbiguousError, error_source, quoted
from tilewright.sheets.layout import SheetLayout, blank_layout, heading_key
from tilewright.sheets.sheet import MAX_TITLE_ROWS, Sheet


def find_columns(
    sheet: Sheet, headings: Mapping[str, str], is_enough: Callable[[set[str]], bool]
) -> SheetLayout | None:
    """Find the row of headings and what each column holds. Return None if no row has enough.

    `headings` maps each column's role to a pattern for its heading, in lower case without spaces.
    """
    for start, (line, cells) in enumerate(sheet.rows[:MAX_TITLE_ROWS], 1):
        keys = list(map(heading_key, cells[:100]))
        roles = [next((x for x in headings if re.fullmatch(headings[x], key)), "") for key in keys]
        if not is_enough(set(roles)):
            continue
        layout = blank_layout(sheet, start)
        for col, role in enumerate(roles):
            if role and keys.index(keys[col]) < col:
                raise AmbiguousError(f"two columns are headed {quoted(cells[col])}", line=line)
            layout.roles[col] = "" if role in roles[:col] else role
        return layout
    return None


def read_records(layout: SheetLayout) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row's line number and its cells, keyed by column role. Skip repeated headings."""
    roles = layout.assigned_roles()
    for line, cells in layout.rows():
        if cells != layout.headings:
            with error_source(line=line):
                layout.check_not_shifted(cells)
            yield line, {role: "".join(cells[col : col + 1]) for col, role in roles.items()}
