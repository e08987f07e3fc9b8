"""Reads a club's own list of members, which gives their names, starting ratings and divisions."""

import re
from collections.abc import Sequence

from tilewright import likely
from tilewright.club.files.result_rows import RESULTS
from tilewright.club.members import MAX_MEMBERS, MemberResolver, validate_name
from tilewright.club.models import ClubChange, ClubImport, ClubMember, ClubState, MemberFact
from tilewright.errors import InputError
from tilewright.files.warning_list import WarningList
from tilewright.names import name_key
from tilewright.sheets.players.layout import players_kind
from tilewright.sheets.players.reader import read_players
from tilewright.sheets.sheet import Sheet
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.wording import pluralize

MEMBERS = players_kind("rating", "division")
ADVICE = "A list of members needs a tab called Members, with the headings Name and Rating"
_TITLE = re.compile(r"(?i)\b(members?(hip)?|players|roster)\b")
_OLD_BRITISH_SCALE = 300  # ABSP ratings are all below this


def is_member_list(file: Spreadsheet, sheet: Sheet) -> bool:
    """Say whether a tab lists members, going partly by its name, since standings look the same."""
    is_titled, is_alone = bool(_TITLE.search(sheet.name)), len(file.all_sheets) == 1
    if not (is_titled or is_alone) or "score" in file.guess(RESULTS, sheet).roles:
        return False
    layout = file.guess(MEMBERS, sheet)
    return MEMBERS.is_enough(layout) and (is_titled or "rating" in layout.roles)


def may_be_member_list(sheet: Sheet) -> bool:
    first = (name_key(cell) for _, cells in sheet.rows[:5] for cell in cells)
    return bool(_TITLE.search(sheet.name)) or "name" in first


def read_member_lists(file: Spreadsheet, sheets: Sequence[Sheet]) -> list[ClubMember]:
    """Read members from these tabs. A bad row gets only a warning, since no game is lost by it."""
    faults, members = len(file.row_errors), []
    for sheet in sheets:
        # The user's layout options apply to the results tabs, if any, unless they name this tab.
        layouts = file.guess_layouts(MEMBERS, [sheet], only_by_name=len(file.sheets) > len(sheets))
        for row in read_players(file, MEMBERS, layouts, MAX_MEMBERS):
            rating = row.rating if row.rating in likely.RATINGS else 0
            try:
                name = validate_name(row.name)
            except InputError as error:
                file.add_row_error(row.place, error.cause)
            else:
                members.append(ClubMember(0, name, row.details.get("division", "")[:100], rating))
    for place, cause in file.row_errors[faults:]:
        file.warn(place, f"{cause}, so the row was left out", "rows of members left out")
    del file.row_errors[faults:]
    return members


def import_member_list(
    state: ClubState,
    listed: Sequence[ClubMember],
    change: ClubChange,
    resolver: MemberResolver,
    warnings: WarningList,
) -> ClubImport:
    """Add listed members, fill in missing ratings and divisions, and return an undo log."""
    ratings, settings = [x.rating for x in listed if x.rating], state.settings
    is_small = settings.system == "absp" or 0 < settings.newcomer_rating < _OLD_BRITISH_SCALE
    if ratings and max(ratings) < _OLD_BRITISH_SCALE and not is_small:
        listed = [member._replace(rating=0) for member in listed]
        warnings.add(
            f"the members' ratings, from {min(ratings)} to {max(ratings)}, are too low for the "
            "club's rating system, and were not taken. If they are ABSP ratings, choose that "
            "system under Settings, and then import this file"
        )
    ids = resolver.add_list([member.name for member in listed])
    state = state.apply(ClubChange(change.members))
    rows = {member.id: member for member in change.members}
    facts: tuple[MemberFact, ...] = ("rating", "division")
    given, filled, differing = dict[tuple[int, MemberFact], int | str](), [], set()
    for id, listing in zip(ids, listed, strict=True):
        person = state.member(id)
        for fact in facts:
            if not (value := getattr(listing, fact)) or (person.id, fact) in given:
                continue
            given[person.id, fact] = value
            if not getattr(person, fact):
                row = rows.get(person.id, state.members[person.id])
                rows[person.id] = row._replace(**{fact: value})
                filled.append((person.id, fact, value))
            elif getattr(person, fact) != value:
                differing.add(person.id)
    change.members[:] = rows.values()
    if differing:
        whom = pluralize(len(differing), "member")
        warnings.add(f"the club has another starting rating or division for {whom}, which was kept")
    listed_facts = tuple((id, fact, value) for (id, fact), value in given.items())
    return ClubImport(0, members=tuple(ids), listed=listed_facts, filled=tuple(filled))
