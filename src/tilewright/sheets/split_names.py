"""Detects names that are split over two columns, where the second column's heading is unknown."""

import re
from collections.abc import Sequence

from tilewright.sheets.cell_types import column_type
from tilewright.sheets.layout import SheetLayout, heading_key

_NOT_A_NAME = re.compile(
    "club|team|town|city|country|state|nation|venue|mail|note|comment|remark|word|bingo|school"
    "|status|paid|class|group|by$|who|seen|start|winner"
)


def doubt_split_names(layout: SheetLayout, names: Sequence[int]) -> None:
    """Ask the user about an unknown column beside one-word names, as it may hold the surnames."""
    if "surname" in layout.roles or not layout.headings:
        return
    for col in names:
        halves, beside = layout.sample(col), col + 1
        if beside >= len(layout.roles) or layout.roles[beside] or not _are_single_words(halves):
            continue
        cells = layout.sample(beside)
        is_varied = len(set(cells)) >= 0.7 * len(set(halves)) and len(cells) >= 0.9 * len(halves)
        is_other = _NOT_A_NAME.search(heading_key(layout.heading(beside)))
        if is_varied and _are_single_words(cells) and not is_other:
            layout.doubt([beside], "could hold a surname or a first name, or something else")


def _are_single_words(cells: Sequence[str]) -> bool:
    return column_type(cells) == "text" and sum(" " in cell for cell in cells) < 0.2 * len(cells)
