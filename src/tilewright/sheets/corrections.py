"""Applies a user's corrections, such as --columns rating=C, to the layouts that were guessed."""

import re
from dataclasses import replace

from tilewright.errors import MalformedError, NotFoundError, quoted, unknown_name
from tilewright.names import name_key
from tilewright.sheets.layout import SheetLayout, TableKind, column_letter, heading_key, role_option
from tilewright.sheets.options import LayoutCorrection
from tilewright.sheets.sheet import MAX_COLUMNS


def apply_correction(
    kind: TableKind, layouts: list[SheetLayout], correction: LayoutCorrection
) -> list[SheetLayout]:
    """Correct the tab that a correction is for, and every tab that is laid out like it."""
    if correction.tab is None:
        target = min(layouts, key=lambda x: (not x.doubts, not kind.is_enough(x)))
    elif named := [layout for layout in layouts if layout.sheet.name == correction.tab]:
        target = named[0]
    else:
        return layouts
    alike = _signature(target)
    return [
        _correct_layout(kind, layout, correction, target) if _signature(layout) == alike else layout
        for layout in layouts
    ]


def _signature(layout: SheetLayout) -> object:
    """Return a key shared by tabs with the same headings or, lacking any, the same column roles."""
    return list(map(name_key, layout.headings)) or (len(layout.roles), layout.roles)


def _correct_layout(
    kind: TableKind, layout: SheetLayout, correction: LayoutCorrection, target: SheetLayout
) -> SheetLayout:
    """Apply to one tab's `layout` the correction that the user made to the similar tab `target`."""
    is_moved = correction.heading_row not in (None, target.heading_row)
    if is_moved and layout.heading_row == target.heading_row:
        layout = kind.guess(layout.sheet, correction.heading_row)
    given = {
        _find_column(layout, where): _parse_role(kind, role) for role, where in correction.columns
    }
    roles = [*layout.roles, *[""] * (max(given, default=0) + 1 - len(layout.roles))]
    if correction.complete:
        roles, doubts = [""] * len(roles), []
    else:
        doubts = [doubt for doubt in layout.doubts if doubt[0].isdisjoint(given)]
        for col, role in given.items():
            # Swap: the column that had this role takes the corrected column's old role.
            freed = "".join(layout.roles[col : col + 1])
            freed = freed if freed not in given.values() and len(layout.columns(role)) == 1 else ""
            for other in layout.columns(role) if role else ():
                roles[other] = freed
    for col, role in given.items():
        roles[col] = role
    is_corrected = bool(given) or correction.complete
    return replace(layout, roles=roles, doubts=doubts, is_corrected=is_corrected)


def _parse_role(kind: TableKind, typed: str) -> str:
    options = {role_option(label): role for role, label in kind.roles.items()} | {"none": ""}
    if role_option(typed) in options:
        return options[role_option(typed)]
    if typed and typed not in kind.roles:
        raise unknown_name("role", typed, list(options), f"The roles are {', '.join(options)}.")
    return typed


def _find_column(layout: SheetLayout, where: int | str) -> int:
    if isinstance(where, int):
        if where < MAX_COLUMNS:
            return where
        raise MalformedError(f"only the first {MAX_COLUMNS} columns can be read")
    letters = {column_letter(col): col for col in range(len(layout.roles))}
    if re.fullmatch("[A-Za-z]{1,2}", where) and where.upper() in letters:
        return letters[where.upper()]
    key = heading_key(where) or where
    found = [col for col, x in enumerate(layout.headings) if (heading_key(x) or x) == key]
    if len(found) != 1:
        count = "several columns are" if found else "no column is"
        raise NotFoundError(f"{count} called {quoted(where)}. Give the column's letter")
    return found[0]
