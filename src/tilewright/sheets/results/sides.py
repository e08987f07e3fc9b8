"""Handles tables with a row for each player's side of a game, by pairing the two rows up."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence

from tilewright.errors import quoted
from tilewright.names import are_alike, name_key, person_key
from tilewright.sheets.layout import SheetLayout
from tilewright.sheets.options import RowShape
from tilewright.sheets.results.columns import side_of
from tilewright.sheets.results.duplicates import game_key, occasion, warn_of_repeat
from tilewright.sheets.results.rows import GameRow
from tilewright.sheets.spreadsheet import Spreadsheet

_MOSTLY, _SOME = 0.6, 0.2  # shares of the rows
_FEW_ROWS = 2000  # shorter tables are also searched for a game's two rows with a typo
_Pair = tuple[GameRow, GameRow]
_Pairs = list[_Pair]
_Match = Callable[[GameRow, GameRow], bool]
_Key = Callable[[GameRow, int], Hashable]  # the int is 1 for a row as it is, or -1 to reverse it


def detect_row_shape(
    file: Spreadsheet, layout: SheetLayout, rows: Sequence[GameRow], known: RowShape | None
) -> RowShape:
    """Decide whether a table has one row for each game ("games") or one for each player ("sides").

    Many games that appear twice, with the players swapped, mean "sides". Raise `LayoutError` if
    some do, but too few to be sure.
    """
    games = [row for row in rows if row.scores]
    if any(len(row.scores) == 1 or len(row.names) == 1 for row in games):
        return "sides"
    if shape := known or file.options.shape:
        return shape
    alike = Counter(map(_prefilter_key, games))
    is_short = len(games) < _FEW_ROWS
    left = games if is_short else [x for x in games if alike[_prefilter_key(x)] > 1]
    pairs, left = _pair_up(left, _in_round(game_key))
    loose, left = _pair_up(left, game_key)
    respelt = list(_pair_by_scores(left, _differ_in_spelling))
    typos = list(_near_pairs(_unpaired(left, respelt), _share_a_score)) if is_short else []
    names_opponent = side_of(layout, "second") == "other"
    found = [*pairs, *loose, *respelt, *typos]
    # These pairs prove that each game has two rows. Any other pair could be two separate games.
    proofs = [*pairs, *(x for x in loose if not (x[0].slot and x[1].slot))]
    proofs += (x for x in respelt if names_opponent or x[0].slot)
    proofs += (x for x in typos if x[0].slot)
    unsure = [(row_a, row_b) for row_a, row_b in found if not (row_a.slot and row_b.slot)]
    if 2 * len(found) > _MOSTLY * len(games):
        if 2 * len(proofs) >= len(found):
            return "sides"
        unsure = found
    if 2 * len(unsure) > _SOME * len(games):
        row_a, row_b = unsure[0]
        cause = (
            f"this looks like the game in row {row_a.place.line}, from the other side. Each row "
            "could be a whole game, so that both count, or one player's side"
        )
        raise file.layout_error(layout, cause, "rows", row_b.place.line)
    for row_a, row_b in (*respelt, *typos):
        if not row_a.slot:
            text = f"this may be the game of row {row_a.place.line} with a typo, but both count"
            file.warn(row_b.place, text, "games that are nearly alike")
    return "games"


def _prefilter_key(row: GameRow) -> int:
    """Hash a row's date and scores, to find quickly the rows that could be the same game."""
    return hash((row.date, min(row.scores), max(row.scores)))


def join_sides(file: Spreadsheet, rows: Sequence[GameRow]) -> set[GameRow]:
    """Merge the two players' rows of each game into one, and return the rows that remain."""
    pairs, left = _pair_by_names(file, [row for row in rows if len(row.names) == 2])
    alone = [row for row in rows if len(row.names) == 1 and not row.no_opponent]
    more, nameless = _pair_by_board(file, alone)
    kept = {row for row in rows if row.no_opponent}
    for row in (*left, *nameless):
        if len(row.names) == len(row.scores) == 2:
            text = "no row has the opponent's side of this game, but it counts"
            file.warn(row.place, text, "games with one side")
            kept.add(row)
        elif row.scores:
            file.add_row_error(row.place, "no row has the other side of this game")
        elif len(row.names) == 2:  # the game has not been played
            kept.add(row)
        else:
            cause = f"{row.names[0]} has no score, and no row has their opponent"
            file.add_row_error(row.place, cause)
    for row_a, row_b in (*pairs, *more):
        if person_key(row_a.names[0]) == person_key(row_b.names[0]):
            file.add_row_error(row_a.place, f"{row_a.names[0]} is on both sides of this game")
            continue
        row_a.names = row_a.names[0], row_b.names[0]
        row_a.scores = row_a.scores[:1] + row_b.scores[:1]
        row_a.other_side = row_b
        kept.add(row_a)
    return kept


def _pair_by_names(file: Spreadsheet, rows: Sequence[GameRow]) -> tuple[_Pairs, list[GameRow]]:
    """Match each player's row with their opponent's, by name. Return the pairs and the rest."""
    in_round = _in_round(game_key)
    pairs, left = _pair_up(rows, in_round)
    more, unpaired = _pair_up(left, _same_game_in_any_round)
    pairs += more
    seen, left = {in_round(row, 1): row for pair in pairs for row in pair}, []
    for row in unpaired:
        if len(row.scores) == 2 and (first := seen.get(in_round(row, 1))):
            warn_of_repeat(file, row, first)
        else:
            left.append(row)
    differing = list(_near_pairs(left, _are_same_players))
    for row_a, row_b in differing:
        cause = f"the opponent's row, {row_b.place.line}, gives this game other scores"
        file.add_row_error(row_a.place, cause)
    left = _unpaired(left, differing)
    renamed = list(_pair_by_scores(left, _differ_in_spelling))
    renamed += _pair_by_scores(_unpaired(left, renamed), lambda *x: len(_differing_names(*x)) == 1)
    pairs += (pair for pair in renamed if _accept_spelling(file, *pair))
    return pairs, _unpaired(left, renamed)


def _unpaired(rows: Sequence[GameRow], pairs: _Pairs) -> list[GameRow]:
    paired = {row for pair in pairs for row in pair}
    return [row for row in rows if row not in paired]


def _same_game_in_any_round(row: GameRow, step: int) -> Hashable:
    """Return a key for matching a game's two rows. It omits the round if a row has both scores."""
    return game_key(row, step), "" if len(row.scores) == 2 else row.slot


def _in_round(key: _Key) -> _Key:
    return lambda row, step: (key(row, step), row.slot)


def _pair_up(rows: Sequence[GameRow], key: _Key) -> tuple[_Pairs, list[GameRow]]:
    """Pair each row with the earliest that has the players swapped. Also return unpaired rows."""
    waiting: dict[Hashable, list[GameRow]] = {}
    pairs = []
    for row in rows:
        if others := waiting.get(key(row, -1)):
            pairs.append((others.pop(0), row))
        else:
            waiting.setdefault(key(row, 1), []).append(row)
    return pairs, _unpaired(rows, pairs)


def _near_pairs(rows: Sequence[GameRow], match: _Match) -> Iterator[_Pair]:
    """Pair same-round rows of one date that pass `match` and name a player on opposite sides."""
    waiting = defaultdict[Hashable, deque[GameRow]](lambda: deque(maxlen=20))
    taken = set()
    for row in rows:
        if len(row.scores) < 2:
            continue
        keys = [(occasion(row), row.slot, person_key(name)) for name in row.names]
        others = (earlier for seat, key in enumerate(keys) for earlier in waiting[key, 1 - seat])
        if first := next((x for x in others if x not in taken and match(x, row)), None):
            taken.add(first)
            yield first, row
        else:
            for seat, key in enumerate(keys):
                waiting[key, seat].append(row)


def _are_same_players(row_a: GameRow, row_b: GameRow) -> bool:
    return list(map(person_key, row_a.names)) == list(map(person_key, row_b.names[::-1]))


def _share_a_score(row_a: GameRow, row_b: GameRow) -> bool:
    """Say whether two rows look like one game in which a score was mistyped."""
    is_near = bool(row_a.slot) or not set(row_a.scores).isdisjoint(row_b.scores)
    return is_near and _are_same_players(row_a, row_b)


def _pair_by_scores(rows: Sequence[GameRow], match: _Match) -> Iterator[_Pair]:
    """Pair rows of one date and round that have reversed scores, and satisfy `match`."""
    waiting = defaultdict[Hashable, deque[GameRow]](lambda: deque(maxlen=20))
    for row in rows:
        if len(row.scores) == 2:
            others = waiting[occasion(row), row.slot, row.scores[::-1]]
            if first := next((earlier for earlier in others if match(earlier, row)), None):
                others.remove(first)
                yield first, row
            else:
                waiting[occasion(row), row.slot, row.scores].append(row)


def _differ_in_spelling(row_a: GameRow, row_b: GameRow) -> bool:
    return all(are_alike(*names) for names in _differing_names(row_a, row_b))


def _differing_names(row_a: GameRow, row_b: GameRow) -> list[tuple[str, str]]:
    """Return each name that two rows spell differently, as (own spelling, opponent's spelling)."""
    names = (row_a.names[0], row_b.names[1]), (row_b.names[0], row_a.names[1])
    return [(own, given) for own, given in names if person_key(own) != person_key(given)]


def _accept_spelling(file: Spreadsheet, row_a: GameRow, row_b: GameRow) -> bool:
    for own, given in _differing_names(row_a, row_b):
        if not are_alike(own, given):
            cause = f"row {row_b.place.line} looks like the other side of this game"
            cause += f", but one has {own} where the other has {given}"
            file.add_row_error(row_a.place, cause)
            return False
        text = f"{quoted(given)} is taken for {own}, since {row_b.place} is this game's other side"
        file.warn(row_a.place, text, "names that differ between two sides")
    return True


def _pair_by_board(file: Spreadsheet, rows: Sequence[GameRow]) -> tuple[_Pairs, list[GameRow]]:
    """Pair rows that name no opponent, by round, board and scores. Also return those left over."""
    groups = defaultdict[Hashable, list[GameRow]](list)
    for row in rows:
        where = (name_key(row.details.get(role, "")) for role in ("division", "board"))
        scores = frozenset(row.scores) if len(row.scores) == 2 else None
        groups[occasion(row), row.part, row.round, *where, scores].append(row)
    pairs, left = [], list[GameRow]()
    for group in groups.values():
        if len(group) > 2 and file.options.shape != "sides":
            row = group[2]
            cause = (
                "nothing says who played whom, since this round or board has more than two rows. "
                "Add a column of opponents, or say that rows are sides to pair each with the next"
            )
            raise file.layout_error(file.layout_at(row.place), cause, "rows", row.place.line)
        for row_a, row_b in zip(group[::2], group[1::2], strict=False):
            if len(row_a.scores) == len(row_b.scores) < 2 or row_a.scores == row_b.scores[::-1]:
                pairs.append((row_a, row_b))
            else:
                left += row_a, row_b
        left += group[-1:] if len(group) % 2 else []
    return pairs, left
