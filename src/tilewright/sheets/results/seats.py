"""Decides which player each name, score and rating in a row belongs to."""

from collections.abc import Mapping
from itertools import combinations

from tilewright.sheets.layout import Layout, heading_key
from tilewright.sheets.results.columns import Column
from tilewright.sheets.results.headings import game_role

Details = Mapping[str, list[Column]]  # the columns that each player has one of, by their field
_USUAL_SEATS = {"own": 0, "other": 1, "home": 0, "away": 1, "winner": 0, "loser": 1}
_OPPOSITES = ({"own", "other"}, {"home", "away"}, {"winner", "loser"})
_TWO_PLAYERS = (*_OPPOSITES, {"winner", "other"}, {"", "other"})


def assign_seats(
    layout: Layout, names: list[Column], scores: list[Column], details: Details
) -> None:
    opponents = [one for one in names if one.side == "other" or (one.game and not one.side)]
    if len(names) > 2 and len(opponents) == len(names) - 1:
        _one_player_across(layout, names, opponents, scores, details)
        return
    count = _games_side_by_side(names, scores)
    for n in range(count):
        own = {field: _share(columns, n, count) for field, columns in details.items()}
        _one_game(layout, _share(names, n, count), _share(scores, n, count), own)


def _one_game(layout: Layout, names: list[Column], scores: list[Column], details: Details) -> None:
    pair, scores = _two_players(layout, names), _two_scores(layout, scores)
    if len(scores) == 1 and {one.side for one in pair} <= {"", "home", "away"}:
        pair.sort()  # two scores in one cell follow the order of the names
    is_opponent_alone = [one.side for one in pair] == ["other"]
    for one, role in zip(pair, ("first", "second")[is_opponent_alone:], strict=False):
        layout.roles[one.at] = role
    if len(pair) == len(scores) == 2 and not _go_by_result(layout, pair, scores):
        _give_to_players(layout, pair, scores, ("score", "against"))
    else:
        scores.sort(key=lambda one: _USUAL_SEATS.get(one.side, 0))
        for one, role in zip(scores, ("score", "against"), strict=False):
            layout.roles[one.at] = role
        if len(pair) == 2 and len(scores) == 1 and not _is_first_players(pair, scores[0]):
            _ask_whose(layout, pair, scores)
    for field, columns in details.items():
        if len(pair) == len(columns) == 2:
            _give_to_players(layout, pair, columns, (field, f"their {field}"))
        elif pair and len(columns) == 1:
            [one], seat = columns, _named_seat(pair, columns[0])
            is_beside_second = field != "bingos" and pair[-1].at == one.at - 1 and len(pair) == 2
            is_theirs = is_beside_second if seat is None else seat == 1
            layout.roles[one.at] = f"their {field}" if is_theirs else field


def _go_by_result(layout: Layout, pair: list[Column], scores: list[Column]) -> bool:
    """Say whether the scores are the winner's and the loser's, and another column says who won."""
    roles = [role[0] for heading in layout.headings if (role := game_role(heading))]
    is_told = "result" in (*layout.roles, *roles)
    names_winner = not {"winner", "loser"}.isdisjoint(one.side for one in pair)
    return is_told and not names_winner and {one.side for one in scores} == {"winner", "loser"}


def _two_players(layout: Layout, names: list[Column]) -> list[Column]:
    """Choose the two columns of names, with the player before the opponent."""
    if len(names) > 2:
        pairs = [list(pair) for pair in combinations(names[:20], 2) if _are_opposite(*pair)]
        pairs = [x for x in pairs if all(one.content != "empty" for one in x)] or pairs
        pairs = [x for x in pairs if all(one.side != "winner" for one in x)] or pairs
        pairs = [x for x in pairs if _are_worded_alike(layout, x)] or pairs
        if len(pairs) != 1 or any(one.number > 2 for one in names):
            layout.doubt([one.at for one in names], "could hold the two players")
        chosen = pairs[0] if pairs else names[:2]
        for one in names:
            if one.side == "winner" and one not in chosen:
                layout.roles[one.at] = "result"
        names = chosen
    return sorted(names, key=lambda one: (_USUAL_SEATS.get(one.side, 0.5), one.number, one.at))


def _are_worded_alike(layout: Layout, pair: list[Column]) -> bool:
    return len({heading_key(layout.heading(one.at))[:-1] for one in pair}) == 1


def _are_opposite(one: Column, other: Column) -> bool:
    if one.side == other.side:
        return {one.number, other.number} == {1, 2}
    return {one.side, other.side} in _TWO_PLAYERS


def _two_scores(layout: Layout, scores: list[Column]) -> list[Column]:
    with_sides = [one for one in scores if one.side or one.number]
    if len(scores) > 2 and len(with_sides) == 2:
        return with_sides
    if len(scores) > 2:
        layout.doubt([one.at for one in scores], "could hold the two scores")
    return scores[:: max(len(scores) // 2, 1)][:2]


def _is_first_players(pair: list[Column], score: Column) -> bool:
    """Say whether a row's only score, or the first of two in one cell, is plainly its player's."""
    return score.side in ("own", pair[0].side) if score.side else pair[0].at < pair[1].at


def _give_to_players(
    layout: Layout, pair: list[Column], columns: list[Column], roles: tuple[str, str]
) -> None:
    """Decide which of two columns belongs to which player, or doubt it.

    A heading that names a player's side settles it. Otherwise they go by their places, unless the
    headings suggest the reverse. Each seat below is that of the left-hand column.
    """
    left, right = columns
    if left.number == right.number:  # it is then the game's, as in For 1 and Against 1
        left, right = left._replace(number=0), right._replace(number=0)
    seats = (_named_seat(pair, one) for one in (left, right))
    named = {seat ^ n for n, seat in enumerate(seats) if seat is not None}
    if (left.side, left.number) == (right.side, right.number):
        named = set()
    seat = min(named) if len(named) == 1 else int(pair[0].at > pair[1].at)
    if len(named) > 1 or not (named or _goes_by_place(layout, pair, [left, right], seat)):
        _ask_whose(layout, pair, columns)
    layout.roles[left.at], layout.roles[right.at] = roles[seat], roles[1 - seat]


def _goes_by_place(layout: Layout, pair: list[Column], columns: list[Column], seat: int) -> bool:
    """Say whether it is safe to give two columns to the players in the order that they stand."""
    left, right = columns
    if {"winner", "loser"} & {left.side, right.side}:
        return False  # either player may have won
    if left.number and right.number:
        is_reversed = left.number > right.number
        hints = {int(is_reversed), seat ^ is_reversed}  # if 1 means the player, or the first name
    elif left.side != right.side:
        hints = {_USUAL_SEATS[one.side] ^ n for n, one in enumerate(columns) if one.side}
    else:
        hints = set()
    is_name = [one in pair for one in sorted(pair + columns)]
    if is_name[0] != is_name[1]:  # each stands beside a name of its own
        return seat in hints or not hints
    is_understood = all(one.is_understood or one.number for one in pair + columns)
    return hints <= {seat} and (is_understood or not layout.headings)


def _named_seat(pair: list[Column], column: Column) -> int | None:
    """Return the seat of the player whom a heading names, as Home score names Home."""
    sides, numbers = [one.side for one in pair], [one.number for one in pair]
    if column.side and sides.count(column.side) == 1:
        return sides.index(column.side)
    if column.number and numbers.count(column.number) == 1:
        return numbers.index(column.number)
    facing = [seat for seat, side in enumerate(sides) if {side, column.side} in _OPPOSITES]
    return 1 - facing[0] if len(facing) == 1 and len(pair) == 2 else None


def _ask_whose(layout: Layout, pair: list[Column], columns: list[Column]) -> None:
    one, other = (layout.column_name(name.at) for name in sorted(pair))
    layout.doubt(
        [columns[0].at],
        f"could belong to the player in {one} or {other}",
        also=[column.at for column in pair + columns],
    )


def _one_player_across(
    layout: Layout,
    names: list[Column],
    opponents: list[Column],
    scores: list[Column],
    details: Details,
) -> None:
    """Lay out a row for each player, with an opponent and the scores for each of their games."""
    count = len(opponents)
    if len(numbered := [one for one in scores if one.game or one.number]) in (count, 2 * count):
        scores = numbered  # the others are totals
    has_own = any(one.side == "own" for one in scores)
    against = [one for one in scores if one.side == "other"]
    against = against or [one for one in scores if has_own and not one.side]
    own = [one for one in scores if one not in against]
    groups = {"second": opponents, "score": own, "against": against}
    numbers = {tuple(one.game or one.number for one in group) for group in groups.values()}
    are_in_step = len(list(filter(any, numbers))) <= 1
    if scores and not (len(own) == count and len(against) in (0, count) and are_in_step):
        cause = "could be a player's or an opponent's score in any of the games across the row"
        layout.doubt([one.at for one in scores], cause)
    groups["first"] = [one for one in names if one not in opponents]
    for field, columns in details.items():
        for role in (field, f"their {field}"):
            group = [one for one in columns if (one.side == "other") == (role != field)]
            is_shared = len(group) == 1 and role in ("surname", "rating")
            groups[role] = group if len(group) == count or is_shared else []
    for role, group in groups.items():
        for one in group:
            layout.roles[one.at] = role


def _games_side_by_side(names: list[Column], scores: list[Column]) -> int:
    """Count the times that a game's headings are repeated across the row."""
    count, sides = len(names) // 2, [one.side or one.number for one in names]
    is_repeated = count > 1 and sides == sides[:2] * count and len(scores) in (count, 2 * count)
    return count if is_repeated else 1


def _share(columns: list[Column], number: int, count: int) -> list[Column]:
    """Return one of `count` equal shares of the columns, or none if they do not divide so."""
    size, rest = divmod(len(columns), count)
    return [] if rest else columns[number * size : (number + 1) * size]
