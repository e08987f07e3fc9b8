"""Decides which player each column of names, scores and ratings belongs to."""

from collections.abc import Mapping
from itertools import combinations

from tilewright.sheets.layout import SheetLayout, heading_key
from tilewright.sheets.results.columns import ColumnInfo
from tilewright.sheets.results.headings import game_role

Columns = list[ColumnInfo]
Details = Mapping[str, Columns]  # per-player columns such as ratings, keyed by field
_USUAL_SEATS = {"own": 0, "other": 1, "home": 0, "away": 1, "winner": 0, "loser": 1}
_OPPOSITES = ({"own", "other"}, {"home", "away"}, {"winner", "loser"})
_TWO_PLAYERS = (*_OPPOSITES, {"winner", "other"}, {"", "other"})


def assign_seats(layout: SheetLayout, names: Columns, scores: Columns, details: Details) -> None:
    """Mark each column of names, scores and details as the player's (seat 0) or opponent's (1)."""
    opponents = [col for col in names if col.side == "other" or (col.game and not col.side)]
    if len(names) > 2 and len(opponents) == len(names) - 1:
        _assign_player_row(layout, names, opponents, scores, details)
        return
    count = _count_games_across(names, scores)
    for n in range(count):
        own = {field: _share(columns, n, count) for field, columns in details.items()}
        _assign_pair(layout, _share(names, n, count), _share(scores, n, count), own)


def _assign_pair(layout: SheetLayout, names: Columns, scores: Columns, details: Details) -> None:
    pair, scores = _choose_players(layout, names), _choose_scores(layout, scores)
    if len(scores) == 1 and {col.side for col in pair} <= {"", "home", "away"}:
        pair.sort()  # two scores in one cell follow the order of the names
    is_opponent_alone = [col.side for col in pair] == ["other"]
    for col, role in zip(pair, ("first", "second")[is_opponent_alone:], strict=False):
        layout.roles[col.at] = role
    if len(pair) == len(scores) == 2 and not _are_winner_and_loser(layout, pair, scores):
        _give_to_players(layout, pair, scores, ("score", "against"))
    else:
        scores.sort(key=lambda col: _USUAL_SEATS.get(col.side, 0))
        for col, role in zip(scores, ("score", "against"), strict=False):
            layout.roles[col.at] = role
        if len(pair) == 2 and len(scores) == 1 and not _belongs_to_first(pair, scores[0]):
            _doubt_owner(layout, pair, scores)
    for field, columns in details.items():
        if len(pair) == len(columns) == 2:
            _give_to_players(layout, pair, columns, (field, f"their {field}"))
        elif pair and len(columns) == 1:
            [col], seat = columns, _named_seat(pair, columns[0])
            is_beside_second = field != "bingos" and pair[-1].at == col.at - 1 and len(pair) == 2
            is_theirs = is_beside_second if seat is None else seat == 1
            layout.roles[col.at] = f"their {field}" if is_theirs else field


def _are_winner_and_loser(layout: SheetLayout, pair: Columns, scores: Columns) -> bool:
    """Say whether the scores are the winner's and the loser's, and another column says who won."""
    roles = [role[0] for heading in layout.headings if (role := game_role(heading))]
    says_who_won = "result" in (*layout.roles, *roles)
    names_winner = not {"winner", "loser"}.isdisjoint(col.side for col in pair)
    return says_who_won and not names_winner and {col.side for col in scores} == {"winner", "loser"}


def _choose_players(layout: SheetLayout, names: Columns) -> Columns:
    """Choose the two columns of names, with the player before the opponent."""
    if len(names) > 2:
        pairs = [list(pair) for pair in combinations(names[:20], 2) if _are_opposite(*pair)]
        pairs = [x for x in pairs if all(col.content != "empty" for col in x)] or pairs
        pairs = [x for x in pairs if all(col.side != "winner" for col in x)] or pairs
        pairs = [x for x in pairs if _are_worded_alike(layout, x)] or pairs
        if len(pairs) != 1 or any(col.number > 2 for col in names):
            layout.doubt([col.at for col in names], "could hold the two players")
        chosen = pairs[0] if pairs else names[:2]
        for col in names:
            if col.side == "winner" and col not in chosen:
                layout.roles[col.at] = "result"
        names = chosen
    return sorted(names, key=lambda col: (_USUAL_SEATS.get(col.side, 0.5), col.number, col.at))


def _are_worded_alike(layout: SheetLayout, pair: Columns) -> bool:
    return len({heading_key(layout.heading(col.at))[:-1] for col in pair}) == 1


def _are_opposite(left: ColumnInfo, right: ColumnInfo) -> bool:
    if left.side == right.side:
        return {left.number, right.number} == {1, 2}
    return {left.side, right.side} in _TWO_PLAYERS


def _choose_scores(layout: SheetLayout, scores: Columns) -> Columns:
    with_sides = [col for col in scores if col.side or col.number]
    if len(scores) > 2 and len(with_sides) == 2:
        return with_sides
    if len(scores) > 2:
        layout.doubt([col.at for col in scores], "could hold the two scores")
    return scores[:: max(len(scores) // 2, 1)][:2]


def _belongs_to_first(pair: Columns, score: ColumnInfo) -> bool:
    """Say whether a row's only score, or the first of two in one cell, is the first player's."""
    return score.side in ("own", pair[0].side) if score.side else pair[0].at < pair[1].at


def _give_to_players(
    layout: SheetLayout, pair: Columns, columns: Columns, roles: tuple[str, str]
) -> None:
    """Decide which of two columns, such as two scores, is whose. If unsure, have the user say.

    A heading such as "Home score" decides. Otherwise the columns follow the order of the names,
    unless their headings suggest the reverse. `pair` is the two columns of names.
    """
    left, right = columns
    if left.number == right.number:  # the number is then the game's, as in For 1 and Against 1
        left, right = left._replace(number=0), right._replace(number=0)
    seats = (_named_seat(pair, col) for col in (left, right))
    named = {seat ^ n for n, seat in enumerate(seats) if seat is not None}
    if (left.side, left.number) == (right.side, right.number):
        named = set()
    seat = min(named) if len(named) == 1 else int(pair[0].at > pair[1].at)
    if len(named) > 1 or not (named or _are_in_order(layout, pair, [left, right], seat)):
        _doubt_owner(layout, pair, columns)
    layout.roles[left.at], layout.roles[right.at] = roles[seat], roles[1 - seat]


def _are_in_order(layout: SheetLayout, pair: Columns, columns: Columns, seat: int) -> bool:
    """Say whether it is safe to assume that two columns are in the same order as the two names."""
    left, right = columns
    if {"winner", "loser"} & {left.side, right.side}:
        return False  # either player may have won
    if left.number and right.number:
        is_reversed = left.number > right.number
        hints = {int(is_reversed), seat ^ is_reversed}  # if 1 means the player, or the first name
    elif left.side != right.side:
        hints = {_USUAL_SEATS[col.side] ^ n for n, col in enumerate(columns) if col.side}
    else:
        hints = set()
    is_name = [col in pair for col in sorted(pair + columns)]
    if is_name[0] != is_name[1]:  # each column stands beside its own player's name
        return seat in hints or not hints
    is_understood = all(col.is_understood or col.number for col in pair + columns)
    return hints <= {seat} and (is_understood or not layout.headings)


def _named_seat(pair: Columns, column: ColumnInfo) -> int | None:
    """Return which name column (0 or 1) a heading refers to, as "Home score" refers to "Home"."""
    sides, numbers = [col.side for col in pair], [col.number for col in pair]
    if column.side and sides.count(column.side) == 1:
        return sides.index(column.side)
    if column.number and numbers.count(column.number) == 1:
        return numbers.index(column.number)
    facing = [seat for seat, side in enumerate(sides) if {side, column.side} in _OPPOSITES]
    return 1 - facing[0] if len(facing) == 1 and len(pair) == 2 else None


def _doubt_owner(layout: SheetLayout, pair: Columns, columns: Columns) -> None:
    left, right = (layout.column_name(name.at) for name in sorted(pair))
    cause = f"could belong to the player in {left} or {right}"
    layout.doubt([columns[0].at], cause, also=[col.at for col in pair + columns])


def _assign_player_row(
    layout: SheetLayout, names: Columns, opponents: Columns, scores: Columns, details: Details
) -> None:
    """Identify the columns of a table in which each row has one player and all of their games."""
    count = len(opponents)
    if len(numbered := [col for col in scores if col.game or col.number]) in (count, 2 * count):
        scores = numbered  # the others are totals
    has_own = any(col.side == "own" for col in scores)
    against = [col for col in scores if col.side == "other"]
    against = against or [col for col in scores if has_own and not col.side]
    own = [col for col in scores if col not in against]
    groups = {"second": opponents, "score": own, "against": against}
    numbers = {tuple(col.game or col.number for col in group) for group in groups.values()}
    are_in_step = len(list(filter(any, numbers))) <= 1
    if scores and not (len(own) == count and len(against) in (0, count) and are_in_step):
        cause = "could be a player's or an opponent's score in any of the games across the row"
        layout.doubt([col.at for col in scores], cause)
    groups["first"] = [col for col in names if col not in opponents]
    for field, columns in details.items():
        for role in (field, f"their {field}"):
            group = [col for col in columns if (col.side == "other") == (role != field)]
            is_shared = len(group) == 1 and role in ("surname", "rating")
            groups[role] = group if len(group) == count or is_shared else []
    for role, group in groups.items():
        layout.assign(role, (col.at for col in group))


def _count_games_across(names: Columns, scores: Columns) -> int:
    """Count the times that a game's headings are repeated across the row."""
    count, sides = len(names) // 2, [col.side or col.number for col in names]
    is_repeated = count > 1 and sides == sides[:2] * count and len(scores) in (count, 2 * count)
    return count if is_repeated else 1


def _share(columns: Columns, number: int, count: int) -> Columns:
    """Split the columns into `count` equal parts and return part `number`, or [] if uneven."""
    size, rest = divmod(len(columns), count)
    return [] if rest else columns[number * size : (number + 1) * size]
