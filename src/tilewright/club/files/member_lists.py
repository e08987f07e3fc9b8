"""A club's own list of its members, which gives their names, starting ratings and divisions."""

import re
from collections.abc import Iterator, Sequence

from tilewright.club.book import Book, Change, Member
from tilewright.club.files.layout import recognised
from tilewright.club.members import Register, checked_name
from tilewright.errors import InputError
from tilewright.sheets.cells import is_blank, maybe_whole, name_key
from tilewright.sheets.columns import Columns, find_columns
from tilewright.sheets.reading import Sheet
from tilewright.wording import counted

ADVICE = "A list of members needs a sheet called Members, with the headings Name and Rating"
_TITLE = re.compile(r"(?i)\b(members?(hip)?|players|roster)\b")
_HEADINGS = {
    "name": "(full|members?|players?|first|given|fore)?name|member|player",
    "surname": "(sur|last|family)name",
    "rating": "(club|start|starting|initial|current|absp|naspa|wespa|wgpo)?rating",
    "division": "div(ision)?",
}
_OLD_BRITISH_SCALE = 300  # which no rating on it reaches


def layout_of(sheet: Sheet) -> Columns | None:
    """Told by its name, since a table of standings has the same headings. A CSV file has none."""
    if (sheet.name and not _TITLE.search(sheet.name)) or "score" in recognised(sheet):
        return None
    needed = {"name"} if sheet.name else {"name", "rating"}
    return find_columns(sheet, _HEADINGS, lambda places: needed <= places.keys())


def may_be_one(sheet: Sheet) -> bool:
    first = (name_key(cell) for _, cells in sheet.rows[:5] for cell in cells)
    return bool(_TITLE.search(sheet.name)) or "name" in first


def read(found: Columns, warnings: list[str]) -> Iterator[Member]:
    """A row that cannot be read costs no game, so it is only warned of."""
    for line, cells in found.records():
        place = f"{found.sheet.name}, " * bool(found.sheet.name) + f"row {line}"
        typed, cell = f"{cells['name']} {cells.get('surname', '')}", cells.get("rating", "")
        if not typed.strip() or name_key(typed).strip(":") in ("total", "totals", "average"):
            continue
        try:
            name = checked_name(typed)
        except InputError as error:
            warnings.append(f"{place} was left out: {error.cause}")
            continue
        rating = 0 if is_blank(cell) else maybe_whole(cell)
        if rating is None or not 0 <= rating <= 4000:
            warnings.append(f"{place}: the rating of {name} is not from 1 to 4,000, so is not used")
            rating = 0
        yield Member(0, name, cells.get("division", "").strip()[:100], rating)


def absorb(book: Book, listed: Sequence[Member], change: Change, register: Register) -> list[str]:
    """It fills in only what a member lacks. The answer is its warnings."""
    ratings, settings, warnings = [x.rating for x in listed if x.rating], book.settings, []
    is_small = settings.system == "absp" or 0 < settings.newcomer_rating < _OLD_BRITISH_SCALE
    if ratings and max(ratings) < _OLD_BRITISH_SCALE and not is_small:
        listed = [one._replace(rating=0) for one in listed]
        warnings.append(
            f"the members' ratings, from {min(ratings)} to {max(ratings)}, are too low for the "
            "club's rating system, and were not taken. If they are ABSP ratings, choose that "
            "system under Settings, and then import this file"
        )
    ids = [register.id_of(one.name) for one in listed]
    changed, kept = {one.id: one for one in change.members}, 0
    for id, told in zip(ids, listed, strict=True):
        old = changed.get(id) or book.member(id)
        new = old._replace(rating=old.rating or told.rating, division=old.division or told.division)
        kept += told.rating not in (0, new.rating)
        if new != old:
            changed[new.id] = new
    change.members[:] = changed.values()
    if kept:
        warnings.append(
            f"the club has another starting rating for {counted(kept, 'member')}, which was kept"
        )
    return warnings
