"""A club's own list of its members, which gives their names, starting ratings and divisions."""

import re
from collections.abc import Sequence

from tilewright import likely
from tilewright.club.book import MOST_MEMBERS, Book, Change, Member
from tilewright.club.files.games import RESULTS
from tilewright.club.members import Register, checked_name
from tilewright.errors import InputError
from tilewright.names import name_key
from tilewright.sheets.players.layout import players_kind
from tilewright.sheets.players.tabs import read_players
from tilewright.sheets.sheet import Sheet
from tilewright.sheets.table_file import TableFile
from tilewright.wording import counted

MEMBERS = players_kind("rating", "division")
ADVICE = "A list of members needs a tab called Members, with the headings Name and Rating"
_TITLE = re.compile(r"(?i)\b(members?(hip)?|players|roster)\b")
_OLD_BRITISH_SCALE = 300  # which no rating on it reaches


def is_one(file: TableFile, sheet: Sheet) -> bool:
    """Tell such a tab by its name, since a table of standings has the same headings."""
    is_titled, is_alone = bool(_TITLE.search(sheet.name)), len(file.all_sheets) == 1
    if not (is_titled or is_alone) or "score" in RESULTS.guess(sheet).roles:
        return False
    layout = MEMBERS.guess(sheet)
    return MEMBERS.is_enough(layout) and (is_titled or "rating" in layout.roles)


def may_be_one(sheet: Sheet) -> bool:
    first = (name_key(cell) for _, cells in sheet.rows[:5] for cell in cells)
    return bool(_TITLE.search(sheet.name)) or "name" in first


def read(file: TableFile, sheets: Sequence[Sheet]) -> list[Member]:
    """Read the members. A row that cannot be read costs no game, so it is only warned of."""
    faults, members = len(file.faults), []
    for sheet in sheets:
        # A correction that names no tab is for the results, where there are any.
        layouts = file.lay_out(MEMBERS, [sheet], only_by_name=len(file.sheets) > len(sheets))
        for row in read_players(file, MEMBERS, layouts, MOST_MEMBERS):
            rating = row.rating if row.rating in likely.RATINGS else 0
            try:
                name = checked_name(row.name)
            except InputError as error:
                file.fault(row.place, error.cause)
            else:
                members.append(Member(0, name, row.details.get("division", "")[:100], rating))
    for place, cause in file.faults[faults:]:
        file.warn(place, f"{cause}, so the row was left out", "rows of members left out")
    del file.faults[faults:]
    return members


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
