"""Notices a name whose other half is in the next column, under a heading that is not known."""

import re
from collections.abc import Sequence

from tilewright.sheets.content import content_of
from tilewright.sheets.layout import Layout, heading_key

_NO_NAME = re.compile(
    "club|team|town|city|country|state|nation|venue|mail|note|comment|remark|word|bingo|school"
    "|status|paid|class|group|by$|who|seen|start|winner"
)


def doubt_half_names(layout: Layout, names: Sequence[int], other_half: str) -> None:
    """Doubt an unused column of different single words beside a column of one-word names."""
    if other_half in layout.roles or not layout.headings:
        return
    for at in names:
        own, beside = layout.sample(at), at + 1
        if beside >= len(layout.roles) or layout.roles[beside] or not _are_single_words(own):
            continue
        cells = layout.sample(beside)
        is_varied = len(set(cells)) >= 0.7 * len(set(own)) and len(cells) >= 0.9 * len(own)
        is_other = _NO_NAME.search(heading_key(layout.heading(beside)))
        if is_varied and _are_single_words(cells) and not is_other:
            layout.doubt([beside], "could hold a surname or a first name, or something else")


def _are_single_words(cells: Sequence[str]) -> bool:
    return content_of(cells) == "text" and sum(" " in cell for cell in cells) < 0.2 * len(cells)
