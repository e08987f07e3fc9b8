"""Joins the two rows that a game has where each player's side is entered by itself."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence

from tilewright.errors import quoted
from tilewright.names import are_alike, name_key, person_key
from tilewright.sheets.layout import Layout
from tilewright.sheets.options import Shape
from tilewright.sheets.results.headings import side_heading
from tilewright.sheets.results.repeats import occasion, same_game, warn_of_repeat
from tilewright.sheets.results.rows import GameRow
from tilewright.sheets.table_file import TableFile

_MOSTLY, _SOME = 0.6, 0.2  # shares of the rows
_FEW_ROWS = 2000  # in which one slip could hide that the rows are sides
_Pairs = list[tuple[GameRow, GameRow]]
_Key = Callable[[GameRow, int], Hashable]  # the number is 1 for a row as it is, and -1 reversed


def shape_of(
    file: TableFile, layout: Layout, rows: Sequence[GameRow], known: Shape | None
) -> Shape:
    """Decide by how many games are there twice, once from each side. Ask if only some are."""
    games = [row for row in rows if row.scores]
    if any(len(row.scores) == 1 or len(row.names) == 1 for row in games):
        return "sides"
    if shape := known or file.options.shape:
        return shape
    alike = Counter(map(_sieve_key, games))
    is_short = len(games) < _FEW_ROWS
    left = games if is_short else [x for x in games if alike[_sieve_key(x)] > 1]
    pairs, left = _pair_up(left, _in_round(same_game))
    loose, left = _pair_up(left, same_game)
    respelt = list(_same_scores(left, _is_respelt))
    slips = list(_near_pairs(_apart_from(left, respelt), _share_a_score)) if is_short else []
    names_opponent = any(
        side_heading(layout.heading(x)).side == "other" for x in layout.columns("second")
    )
    found = [*pairs, *loose, *respelt, *slips]
    # These show that rows are sides. The others may be sides, or may be further games.
    proofs = [*pairs, *(x for x in loose if not (x[0].slot and x[1].slot))]
    proofs += (x for x in respelt if names_opponent or x[0].slot)
    proofs += (x for x in slips if x[0].slot)
    unsure = [(one, other) for one, other in found if not (one.slot and other.slot)]
    if 2 * len(found) > _MOSTLY * len(games):
        if 2 * len(proofs) >= len(found):
            return "sides"
        unsure = found
    if 2 * len(unsure) > _SOME * len(games):
        one, other = unsure[0]
        cause = (
            f"this looks like the game in row {one.place.line}, from the other side. Each row "
            "could be a whole game, so that both count, or one player's side"
        )
        raise file.question(layout, cause, "rows", other.place.line)
    for one, other in (*respelt, *slips):
        if not one.slot:
            text = f"this may be the game of row {one.place.line} with a slip in it, but both count"
            file.warn(other.place, text, "games that are nearly alike")
    return "games"


def _sieve_key(row: GameRow) -> int:
    """Return a number that two sides of a game share, and that few other rows do."""
    return hash((row.date, min(row.scores), max(row.scores)))


def joined(file: TableFile, rows: Sequence[GameRow]) -> list[GameRow]:
    """Join the two sides of each game. The game comes where its first side did."""
    pairs, left = _by_names(file, [row for row in rows if len(row.names) == 2])
    more, nameless = _by_board(file, [x for x in rows if len(x.names) == 1 and not x.no_opponent])
    kept = [row for row in rows if row.no_opponent]
    for row in (*left, *nameless):
        if len(row.names) == len(row.scores) == 2:
            text = "no row has the opponent's side of this game, but it counts"
            file.warn(row.place, text, "games with one side")
            kept.append(row)
        elif row.scores:
            file.fault(row.place, "no row has the other side of this game")
        elif len(row.names) == 2:  # it has not been played
            kept.append(row)
        else:
            file.fault(row.place, f"{row.names[0]} has no score, and no row has their opponent")
    for one, other in (*pairs, *more):
        if person_key(one.names[0]) == person_key(other.names[0]):
            file.fault(one.place, f"{one.names[0]} is on both sides of this game")
            continue
        one.names, one.scores = (one.names[0], other.names[0]), one.scores[:1] + other.scores[:1]
        one.other_side = other
        kept.append(one)
    ids = set(map(id, kept))
    return [row for row in rows if id(row) in ids]


def _by_names(file: TableFile, rows: Sequence[GameRow]) -> tuple[_Pairs, list[GameRow]]:
    """Pair rows that name their opponents: those that agree first, and then those with a slip."""
    in_round = _in_round(same_game)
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
    for one, other in differing:
        cause = f"the opponent's row, {other.place.line}, gives this game other scores"
        file.fault(one.place, cause)
    left = _apart_from(left, differing)
    renamed = list(_same_scores(left, _is_respelt))
    renamed += _same_scores(_apart_from(left, renamed), lambda *x: len(_differing_names(*x)) == 1)
    pairs += (pair for pair in renamed if _accept_spelling(file, *pair))
    return pairs, _apart_from(left, renamed)


def _apart_from(rows: Sequence[GameRow], pairs: _Pairs) -> list[GameRow]:
    paired = {id(row) for pair in pairs for row in pair}
    return [row for row in rows if id(row) not in paired]


def _same_game_in_any_round(row: GameRow, step: int) -> Hashable:
    """Only two scores show that rows of different rounds are one game."""
    return same_game(row, step), "" if len(row.scores) == 2 else row.slot


def _in_round(key: _Key) -> _Key:
    return lambda row, step: (key(row, step), row.slot)


def _pair_up(rows: Sequence[GameRow], key: _Key) -> tuple[_Pairs, list[GameRow]]:
    """Pair each row with the earliest that is its reverse. Also return the rows left over."""
    waiting: dict[Hashable, list[GameRow]] = {}
    pairs = []
    for row in rows:
        if others := waiting.get(key(row, -1)):
            pairs.append((others.pop(0), row))
        else:
            waiting.setdefault(key(row, 1), []).append(row)
    return pairs, _apart_from(rows, pairs)


def _near_pairs(
    rows: Sequence[GameRow], match: Callable[[GameRow, GameRow], bool]
) -> Iterator[tuple[GameRow, GameRow]]:
    """Pair rows of one occasion that have a player in opposite seats, and that `match` accepts."""
    waiting = defaultdict[Hashable, deque[GameRow]](lambda: deque(maxlen=20))
    taken = set()
    for row in rows:
        if len(row.scores) < 2:
            continue
        keys = [(occasion(row), row.slot, person_key(name)) for name in row.names]
        others = (one for seat, key in enumerate(keys) for one in waiting[key, 1 - seat])
        if first := next((x for x in others if id(x) not in taken and match(x, row)), None):
            taken.add(id(first))
            yield first, row
        else:
            for seat, key in enumerate(keys):
                waiting[key, seat].append(row)


def _are_same_players(one: GameRow, other: GameRow) -> bool:
    return list(map(person_key, one.names)) == list(map(person_key, other.names[::-1]))


def _share_a_score(one: GameRow, other: GameRow) -> bool:
    """Say whether two players' rows look like one game with a slip in a score."""
    is_near = bool(one.slot) or not set(one.scores).isdisjoint(other.scores)
    return is_near and _are_same_players(one, other)


def _have_same_scores(one: GameRow, other: GameRow) -> bool:
    return one.scores == other.scores[::-1]


def _same_scores(
    rows: Sequence[GameRow], match: Callable[[GameRow, GameRow], bool]
) -> Iterator[tuple[GameRow, GameRow]]:
    """Pair rows of one occasion whose scores are each other's reverse, and that `match` accepts."""
    waiting = defaultdict[Hashable, deque[GameRow]](lambda: deque(maxlen=20))
    for row in rows:
        if len(row.scores) == 2:
            others = waiting[occasion(row), row.slot, row.scores[::-1]]
            if first := next((one for one in others if match(one, row)), None):
                others.remove(first)
                yield first, row
            else:
                waiting[occasion(row), row.slot, row.scores].append(row)


def _is_respelt(one: GameRow, other: GameRow) -> bool:
    return all(are_alike(*names) for names in _differing_names(one, other))


def _differing_names(one: GameRow, other: GameRow) -> list[tuple[str, str]]:
    """Return each name that two sides differ in, as its owner and as the opponent give it."""
    names = (one.names[0], other.names[1]), (other.names[0], one.names[1])
    return [(own, given) for own, given in names if person_key(own) != person_key(given)]


def _accept_spelling(file: TableFile, one: GameRow, other: GameRow) -> bool:
    for own, given in _differing_names(one, other):
        if not are_alike(own, given):
            cause = f"row {other.place.line} looks like the other side of this game"
            file.fault(one.place, f"{cause}, but one has {own} where the other has {given}")
            return False
        text = f"{quoted(given)} is taken for {own}, since {other.place} is this game's other side"
        file.warn(one.place, text, "names that differ between two sides")
    return True


def _by_board(file: TableFile, rows: Sequence[GameRow]) -> tuple[_Pairs, list[GameRow]]:
    """Pair rows that name no opponent, by their round, their board and any two scores."""
    groups = defaultdict[Hashable, list[GameRow]](list)
    for row in rows:
        where = (name_key(row.details.get(role, "")) for role in ("division", "board"))
        scores = frozenset(row.scores) if len(row.scores) == 2 else None
        groups[occasion(row), row.part, row.round, *where, scores].append(row)
    pairs, left = [], []
    for group in groups.values():
        if len(group) > 2 and file.options.shape != "sides":
            row = group[2]
            cause = (
                "nothing says who played whom, since this round or board has more than two rows. "
                "Add a column of opponents, or say that rows are sides to pair each with the next"
            )
            raise file.question(file.layout_at(row.place), cause, "rows", row.place.line)
        for one, other in zip(group[::2], group[1::2], strict=False):
            agree = len(one.scores) == len(other.scores) < 2 or _have_same_scores(one, other)
            pairs += [(one, other)] if agree else []
            left += [] if agree else [one, other]
        left += group[-1:] if len(group) % 2 else []
    return pairs, left
