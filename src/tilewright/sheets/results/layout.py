"""Works out what each column of a table of results holds."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from tilewright.names import name_key
from tilewright.sheets.cell_types import NUMERIC_TYPES, cell_type, column_type
from tilewright.sheets.layout import SheetLayout, TableKind, heading_key
from tilewright.sheets.results.columns import ColumnInfo, names_and_scores, side_columns, side_of
from tilewright.sheets.results.headings import game_role, is_known, is_unrelated, parse_heading
from tilewright.sheets.results.seats import assign_seats
from tilewright.sheets.sheet import MAX_TITLE_ROWS, Sheet
from tilewright.sheets.split_names import doubt_split_names

ROLES = {
    "date": "Date",
    "month": "Month",
    "year": "Year",
    "first": "Player",
    "surname": "Player's surname",
    "score": "Player's score",
    "second": "Opponent",
    "their surname": "Opponent's surname",
    "against": "Opponent's score",
    "margin": "Winning margin",
    "result": "Result",
    "number": "Player's number",
    "round": "Round",
    "board": "Board",
    "division": "Division",
    "event": "Event",
    "rating": "Rating",
    "their rating": "Opponent's rating",
    "penalty": "Penalty",
    "their penalty": "Opponent's penalty",
    "word_list": "Word list",
    "starter": "Who started",
    "counts": "Whether it counts",
    "bingos": "Bingos",
    "their bingos": "Opponent's bingos",
    "sheet": "Word sheet",
    "note": "Note",
    "deleted": "Deleted",
    "record": "Record figures",
    "original": "First entered as",
}
_NAMES_AND_SCORES = ("first", "surname", "score", "second", "their surname", "against")
_ALWAYS = (*_NAMES_AND_SCORES, "margin", "result", "number", "round", "board")
_ADVICE = "A sheet of results needs headings such as Player 1, Score 1, Player 2, Score 2"
_EXAMPLE = "player=A,player-score=B,opponent=C,opponent-score=D"
_DETAILS = ("surname", "rating", "penalty", "bingos")


def results_kind(*roles: str, own_columns: Mapping[str, str] | None = None) -> TableKind:
    """Return the `TableKind` that reads the usual columns of results, and those named in `roles`.

    `own_columns` maps further roles to their headings. If `ROLES` lacks such a role, it goes to the
    column with exactly that heading, and its cells arrive in `GameRow.details`.
    """
    own = own_columns or {}
    roles = (*_ALWAYS, *roles, *own, *(("month", "year") if "date" in roles else ()))
    wanted = {role: label for role, label in ROLES.items() if role in roles}
    wanted |= {role: heading for role, heading in own.items() if role not in ROLES}
    return TableKind("results", wanted, _find_headings, _assign_roles, is_enough, _ADVICE, _EXAMPLE)


def is_enough(layout: SheetLayout) -> bool:
    """Say whether enough columns are identified to read games.

    With no column of opponents, a round or a board is needed to match up the two players' rows.
    """
    roles = set(layout.roles)
    if "first" not in roles:  # the player may be named by a tab or a section
        return {"second", "score", "against"} <= roles and bool(layout.headings)
    return "score" in roles and bool(roles & {"second", "round", "board"})


def is_heading_row(cells: list[str]) -> bool:
    """Say whether a row has at least three known headings, one of them for scores."""
    filled = [cell for cell in cells[:100] if cell]
    known = [parse_heading(cell) for cell in filled if is_known(cell)]
    scores = [x for x in known if x.field in ("score", "points") or (x.side and not x.field)]
    return len(known) >= 3 and bool(scores) and "score" not in map(cell_type, filled)


def _find_headings(sheet: Sheet) -> int:
    """Return the index of the first row under the headings, which may take two rows."""
    rows = [cells[:100] for _, cells in sheet.rows[: MAX_TITLE_ROWS + 1]]
    for index, cells in enumerate(rows):
        if is_heading_row(cells):
            below = [cell for row in rows[index + 1 : index + 2] for cell in row if cell]
            return index + 2 if len(below) > 1 and all(map(is_known, below)) else index + 1
    # If no row has known headings, take the last full row of words above the first game.
    contents = [[cell_type(cell) for cell in cells if cell] for cells in rows]
    for index, game in enumerate(contents):
        if len(game) >= 3 and "text" in game and {"score", "small"} & set(game):
            for above in reversed(range(index)):
                row = contents[above]
                if len(row) >= max(3, len(game) - 1) and not {"score", "date"} & set(row):
                    return above + 1
            if "score" in game:
                break
    return 0


def _assign_roles(layout: SheetLayout, wanted: Mapping[str, str]) -> None:
    columns = side_columns(layout)
    known = [col for col in columns if col.is_understood]
    details = {x: [col for col in known if col.field == x] for x in _DETAILS if x in wanted}
    assign_seats(layout, *names_and_scores(layout, columns), details)
    _assign_game_roles(layout, _game_columns(layout, columns), wanted)
    own = {heading_key(label): role for role, label in wanted.items() if role not in ROLES}
    for col, heading in enumerate(layout.headings):
        layout.roles[col] = layout.roles[col] or own.pop(heading_key(heading), "")
    _doubt_guesses(layout, columns)
    doubt_split_names(layout, layout.columns("first")[:1] + layout.columns("second")[:1])


def _game_columns(layout: SheetLayout, others: Sequence[ColumnInfo]) -> dict[str, list[int]]:
    """Return the likeliest columns for each detail of a whole game, such as its date or round."""
    found = defaultdict[str, list[tuple[int, int]]](list)
    for col, heading in enumerate(layout.headings):
        if not layout.roles[col] and (known := game_role(heading)):
            role, rank = known
            if _can_have_role(layout, col, role, rank):
                found[role].append((rank, col))
    best = {role: [col for rank, col in x if rank == min(x)[0]] for role, x in found.items()}
    free = [x for x in others if not (layout.roles[x.at] or is_unrelated(layout.heading(x.at)))]
    if len(dates := [x.at for x in free if x.content == "date"]) == 1:
        if found["date"] and min(found["date"])[0] == 2:
            layout.doubt([*best["date"], *dates], "could hold the date of the game")
        best.setdefault("date", dates)
    if len(numbers := [x.at for x in free if x.content == "small"]) == 1 and not layout.headings:
        best["board"] = numbers  # it may hold rounds, but reading it as boards is harmless
    return best


def _can_have_role(layout: SheetLayout, col: int, role: str, rank: int) -> bool:
    """Say whether a column can hold what its heading suggests, given the rest of the table."""
    given = {own: column for column, own in layout.assigned_roles().items()}
    has_parts = {"day", "month", "year"} <= set(map(heading_key, layout.headings))
    if role in ("month", "year"):
        return has_parts or (role == "year" and "date" in map(heading_key, layout.headings))
    if role == "date" and rank:
        return column_type(layout.sample(col)) == "date" or (has_parts and rank == 1)
    if role == "number":
        return "second" in given and column_type(layout.sample(given["second"])) in NUMERIC_TYPES
    if role == "margin":  # unless the player is the winner, it may be a running total
        return side_of(layout, "first") == "winner" and "against" not in given and "second" in given
    if role == "division" and rank and "first" in given:  # players never change division
        player, rows = given["first"], islice(layout.rows(), 2000)
        seen = {(cells[player], cells[col]) for _, cells in rows if len(cells) > max(col, player)}
        return len(seen) < 1.2 * len({name for name, _ in seen})
    return True


def _assign_game_roles(
    layout: SheetLayout, found: dict[str, list[int]], wanted: Collection[str]
) -> None:
    games = len(layout.columns("score")) or 1
    for role, columns in sorted(found.items(), key=lambda item: item[0] == "game"):
        if role == "game":
            is_round = "board" in layout.roles or _holds_rounds(layout, columns[0])
            role = "round" if is_round else "board"
        if role not in wanted or role in layout.roles:
            continue
        if len(columns) != games:
            contents = {tuple(layout.sample(col)) for col in columns} - {()}
            if role in ("date", "round", "division") and len(contents) > 1:
                layout.doubt(columns, f"could hold the {role}")
            columns = [next(filter(layout.sample, columns), columns[0])]
        layout.assign(role, columns)


def _holds_rounds(layout: SheetLayout, column: int) -> bool:
    """Say whether a column headed "Game" holds rounds, rather than a number for each game."""
    players = defaultdict[object, set[str]](set)
    names = layout.columns("first")[:1] + layout.columns("second")[:1]
    groups = layout.columns("date") + layout.columns("division")
    for _, cells in islice(layout.rows(), 2000):
        if len(cells) > max([column, *names, *groups]) and cells[column][-1:].isdecimal():
            key = cells[column], *(cells[col] for col in groups)
            players[key].update(name_key(cells[col]) for col in names)
    return 2 * sum(len(found) <= 2 for found in players.values()) < len(players)


def _doubt_guesses(layout: SheetLayout, columns: Sequence[ColumnInfo]) -> None:
    """Have the user confirm name or score columns with unknown headings, unless they look right."""
    guessed = [
        x for x in columns if not x.is_understood and layout.roles[x.at] in _NAMES_AND_SCORES
    ]
    if layout.doubts or not (layout.headings and is_enough(layout)):
        return
    if all(col.side or col.number for col in guessed):
        return
    names = [{*layout.sample(at)} for role in ("first", "second") for at in layout.columns(role)]
    is_games = len(names) > 1 and (names[0] & names[1] or {"round", "date"} & set(layout.roles))
    role = layout.roles[guessed[0].at]
    if not is_games or (len(guessed) == 1 and role in ("score", "against")):
        cause = f"could be the {ROLES[role].lower()}, or something else"
        layout.doubt([guessed[0].at], cause, also=[col.at for col in guessed])
