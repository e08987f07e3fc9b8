"""Works out what each column of a club's sheet holds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.sheets.cells import day, maybe_whole
from tilewright.sheets.columns import Columns, find_columns
from tilewright.sheets.reading import Sheet
from tilewright.tournament.files.result_sheets import FIRST, HEADINGS, SECOND

ROLES = {
    "date": "Date",
    "first": "Player",
    "surname": "Player's surname",
    "score": "Player's score, or both",
    "second": "Opponent",
    "their surname": "Opponent's surname",
    "against": "Opponent's score",
    "round": "Round or game",
    "board": "Board",
    "division": "Division",
    "word_list": "Word list",
    "starter": "Who started",
    "counts": "Whether it counts",
    "bingos": "Player's bingos",
    "their bingos": "Opponent's bingos",
    "sheet": "Who had a word sheet",
    "note": "Note",
    "deleted": "Deleted",
    "record": "Figures from its record",
    "original": "As it was first entered",
}
_BINGOS = "((bingoe?|bonus)(words?)?|bingoe?s|bonuses)"
_HEADINGS = {
    **{name: HEADINGS[name] for name in ("first", "second", "score", "against", "division")},
    "date": f"{HEADINGS['date']}|(game|club|session|match)?(date|night)|session|played(on)?|when",
    "stamp": "submitted(on|at)?|timestamp",
    "round": f"{HEADINGS['round']}|(game|match)(no|number|id|#)?",
    "board": "(board|table)(no|number|#)?",
    "word_list": "wordlist|lexicon|dictionary|dict|lex",
    "starter": "starter|started|start|(who)?wentfirst|whostarted|firstmove",
    "counts": "counts?|counted|rated",
    "bingos": f"({FIRST})?{_BINGOS}[1a]?",
    "their bingos": f"({SECOND})?{_BINGOS}[2b]?",
    "sheet": "wordsheets?",
    "note": "notes?|comments?|remarks?",
    "deleted": "deleted",
    "record": "recordfigures",
    "original": "firstenteredas",
    "surname": f"({FIRST})?(sur|last|family)name[1a]?",
    "their surname": f"({SECOND})?(sur|last|family)name[2b]?",
}
ADVICE = "A sheet of results needs headings such as Date, Player 1, Score 1, Player 2, Score 2"
_SAMPLE, _MOST_NAMED = 50, 12


def layout_of(sheet: Sheet, chosen: Mapping[str, int] | None = None) -> Columns | None:
    """By its headings, or with none by what its cells look like. `chosen` overrules both."""
    found = find_columns(sheet, _HEADINGS, is_enough) if chosen is None else None
    if found:
        places = dict(found.places)
        stamp = places.pop("stamp", None)  # when a form was sent, which serves if nothing else does
        return Columns(sheet, found.header, places if stamp is None else {"date": stamp} | places)
    places = _by_content(sheet) if chosen is None else dict(chosen)
    if not is_enough(places):
        return None
    at = places["score"]
    scored = (
        n
        for n, (_, cells) in enumerate(sheet.rows)
        if maybe_whole("".join(cells[at : at + 1])) is not None
    )
    if first := next(scored, 0):
        return Columns(sheet, first - 1, places)
    return Columns(Sheet(sheet.name, [(0, []), *sheet.rows]), 0, places)


def layouts_of(
    sheets: Sequence[Sheet], chosen: Mapping[str, int] | None
) -> Iterator[Columns | None]:
    """`chosen` is for the sheet that a preview shows, which is the first with results, and for
    those laid out like it. If none has any, it is for the first and for those that it fits."""
    if chosen is None:
        yield from map(layout_of, sheets)
        return
    own = [_layout_or_doubt(sheet) for sheet in sheets]
    shown = next(filter(None, own), None)
    for sheet, found in zip(sheets, own, strict=True):
        if shown is None:
            is_meant = sheet is sheets[0] or _fits(sheet, chosen)
        elif isinstance(found, Columns):
            is_meant = isinstance(shown, Columns) and found.places == shown.places
        else:
            is_meant = found is not None and (found is shown or _fits(sheet, chosen))
        if not is_meant:
            yield layout_of(sheet)
        elif not is_enough(chosen):
            yield Columns(sheet, getattr(found, "header", 0), dict(chosen))
        elif isinstance(found, Columns):
            yield Columns(found.sheet, found.header, dict(chosen))
        else:
            yield layout_of(sheet, chosen)


def unused(sheets: Iterable[Columns]) -> Iterator[str]:
    """Names the columns that hold something, and were not read."""
    names: dict[str, None] = {}
    for found in sheets:
        (_, headings), *rows = found.sheet.rows[found.header :]
        filled = {at for _, cells in rows for at, cell in enumerate(cells) if cell}
        for at in sorted(filled - set(found.places.values())):
            heading = "".join(headings[at : at + 1])
            names[quoted(heading) if heading else f"column {at + 1}"] = None
    if names:
        listed = ", ".join(list(names)[:_MOST_NAMED]) + " and more" * (len(names) > _MOST_NAMED)
        yield f"{'these columns were' if len(names) > 1 else 'this column was'} not read: {listed}"


def recognised(sheet: Sheet) -> dict[str, int]:
    """Headings that are not enough by themselves, for someone to add to."""
    try:
        found = find_columns(sheet, _HEADINGS, lambda places: len(places) > 1)
    except InputError:
        return {}
    return {role: at for role, at in found.places.items() if role in ROLES} if found else {}


def is_enough(places: Mapping[str, int]) -> bool:
    return {"first", "score"} <= places.keys() and not {"second", "round", "board"}.isdisjoint(
        places
    )


def _layout_or_doubt(sheet: Sheet) -> Columns | InputError | None:
    try:
        return layout_of(sheet)
    except InputError as doubt:
        return doubt


def _fits(sheet: Sheet, places: Mapping[str, int]) -> bool:
    """Whether half of its rows have names and scores where they are said to be."""
    forms = {"first": r".*[^\W\d_].*", "score": r"-?\d{1,4}(\D{1,4}\d{1,4})?"}
    forms |= {"second": forms["first"], "against": forms["score"]}
    wanted = [(form, places[role]) for role, form in forms.items() if role in places]
    rows = [cells for _, cells in sheet.rows[:_SAMPLE]]
    good = sum(
        all(re.fullmatch(form, "".join(cells[at : at + 1])[:100]) for form, at in wanted)
        for cells in rows
    )
    return 2 * good >= len(rows) > 0


def _by_content(sheet: Sheet) -> dict[str, int]:
    """Only where there is no doubt: one column of dates, two of names and two of scores."""
    rows = [cells for _, cells in sheet.rows[:_SAMPLE]]
    kinds = Counter((at, _kind(cell)) for cells in rows for at, cell in enumerate(cells[:50]))
    sure = sorted(key for key, count in kinds.items() if count > 0.7 * len(rows))
    dates, names, scores = (
        [at for at, own in sure if own == kind] for kind in ("date", "name", "score")
    )
    if (len(dates), len(names), len(scores)) != (1, 2, 2):
        return {}
    return dict(
        zip(("date", "first", "second", "score", "against"), dates + names + scores, strict=True)
    )


def _kind(cell: str) -> str:
    if 100 <= (maybe_whole(cell) or 0) < 900:
        return "score"
    for order in ("dmy", "mdy"):
        with suppress(MalformedError):
            day(cell, order)
            return "date"
    return "name" if re.search(r"[^\W\d_]{2}", cell) else ""
