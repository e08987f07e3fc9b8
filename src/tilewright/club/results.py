"""Works out the changes that enter, correct, delete and restore a club's results."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tilewright.club.bingos import BingoChecker, format_bingos, keep_mark_sources, parse_bingos
from tilewright.club.game_stats import count_game_stats, list_bingos
from tilewright.club.members import MemberResolver
from tilewright.club.models import AttachedRecord, Bingo, ClubChange, ClubResult, ClubState
from tilewright.club.pairing import NightState, new_result
from tilewright.errors import AmbiguousError, InputError, MalformedError, error_source
from tilewright.game.game import Game
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.names import name_words

MAX_RESULTS = 500_000
MIN_SCORE, MAX_SCORE = -500, 2500
_MAX_DEDUCTED = 100  # the most that overtime and leftover tiles are assumed to take off a score


class ResultInput(NamedTuple):
    """A game as someone typed it, before its names and bingos have been read."""

    names: tuple[str, str]
    scores: tuple[int, int]
    bingos: tuple[str, str] = ("", "")
    details: Mapping[str, Any] = {}  # new values for any other fields of `ClubResult`


def check_scores(scores: Sequence[int]) -> None:
    for score in scores:
        if not MIN_SCORE <= score <= MAX_SCORE:
            raise MalformedError(f"{score:,} cannot be a score")


def check_room(state: ClubState, count: int) -> None:
    """Refuse to add `count` games if the club would then have too many."""
    if len(state.results) + count > MAX_RESULTS:
        raise InputError(f"a club has at most {MAX_RESULTS:,} games")


def enter_results(
    state: ClubState,
    date: str,
    inputs: Sequence[ResultInput],
    request: str = "",
    numbers: Sequence[int] = (),
) -> ClubChange:
    """Enter a batch of results, each of which completes its players' pairing if they have one.

    An error names a game by its place in the batch, or by its number in `numbers`.
    """
    change, checker = ClubChange(), BingoChecker(state.settings)
    if request and any(game.request == request for game in state.results_on(date)):
        return change
    check_room(state, len(inputs))
    resolver = MemberResolver(state, change, games=(typed.names for typed in inputs))
    first_id = state.next_result_id()
    playing = NightState(state, date).in_progress
    for at, typed in enumerate(inputs):
        number = numbers[at] if at < len(numbers) else at + 1
        with error_source(f"Game {number}" if len(inputs) > 1 else None):
            players = resolver.find_or_add(typed.names[0]), resolver.find_or_add(typed.names[1])
            known = state.apply(ClubChange(change.members)) if change.members else state
            pair = set(map(known.person_id, players))
            if game := next((x for x in playing if known.people_in(x) == pair), None):
                playing.remove(game)
                blank = in_seat_order(known, game, players)._replace(players=players)
            else:
                blank = new_result(known, first_id + at, date, players)
            change.results.append(_fill_in(known, blank._replace(request=request), typed, checker))
    return change


def correct_result(
    state: ClubState, before: ClubResult, date: str, typed: ResultInput
) -> ClubChange:
    """Correct a result by hand, noting its original form so that an import still recognises it."""
    change = ClubChange()
    resolver = MemberResolver(state, change, games=[typed.names])
    first, second = map(resolver.find_or_add, typed.names)
    state = state.apply(ClubChange(change.members))
    # The game keeps a merged member's own id, so that undoing the merge gives it back to them.
    own = {state.person_id(player): player for player in before.players}
    players = own.get(state.person_id(first), first), own.get(state.person_id(second), second)
    after = in_seat_order(state, before, players)._replace(date=date, players=players, double_of=0)
    if set(players) != set(before.players):
        after = after._replace(record=None, division=new_result(state, 0, date, players).division)
    after = _fill_in(state, after, typed, BingoChecker(state.settings))
    if before.scores and not before.original and after.entry != before.entry:
        after = after._replace(original=before.entry)
    change.results.append(after)
    return change


def in_seat_order(state: ClubState, game: ClubResult, players: tuple[int, int]) -> ClubResult:
    """Return a game with its seats in the order of `players`, and with their member ids."""
    people, wanted = (list(map(state.person_id, pair)) for pair in (game.players, players))
    if people[0] == wanted[1] or people[1] == wanted[0]:
        record = game.record
        game = game._replace(
            players=game.players[::-1],
            scores=game.scores and game.scores[::-1],
            starter=None if game.starter is None else 1 - game.starter,
            sheets=game.sheets[::-1],
            bingos=tuple(bingo._replace(seat=1 - bingo.seat) for bingo in game.bingos),
            record=record and record._replace(swapped=not record.swapped, facts=record.facts[::-1]),
        )
    ids = dict(zip(wanted, players, strict=True))
    one, other = (ids.get(state.person_id(player), player) for player in game.players)
    return game._replace(players=(one, other))


def report_own_result(
    state: ClubState, game: ClubResult, scores: Sequence[int], typed: Sequence[str]
) -> ClubChange:
    """Enter a result sent by a player. If it has scores already, only missing bingos are added."""
    check_scores(scores)
    given = {bingo.seat for bingo in game.bingos}
    bingos = [x for seat in (0, 1) if seat not in given for x in parse_bingos(typed[seat], seat)]
    _check_bingos(bingos, scores)
    if game.scores and (game.record or not bingos):
        return ClubChange()
    marked = game.bingos + BingoChecker(state.settings).marked(bingos, game.word_list)
    return ClubChange(results=[_edit(game, scores=game.scores or tuple(scores), bingos=marked)])


def describe_result(state: ClubState, game: ClubResult) -> str:
    names = list(map(state.name, game.players))
    if not game.scores:
        return " against ".join(names)
    return ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))


def delete_result(before: ClubResult) -> ClubChange:
    """Delete a result. A pairing that has no scores is removed for good, and cannot be restored."""
    gone = before._replace(state="deleted" if before.scores else "void")
    return ClubChange(results=[gone._replace(version=before.version + 1, double_of=0)])


def restore_result(before: ClubResult) -> ClubChange:
    return ClubChange(results=[before._replace(state="", version=before.version + 1, double_of=0)])


def attach_record(
    state: ClubState,
    before: ClubResult,
    game: Game,
    id: str,
    revision: int = 0,
    swapped: bool | None = None,
) -> ClubResult:
    """Attach a game record to a result, copying who started, the bingos and any missing scores."""
    if len(game.players) != 2:
        raise InputError("this is not a record of a game for two")
    swapped = _is_swapped(state, before, game) if swapped is None else swapped
    won = _scores_for_winner(game)
    scores = before.scores or (won[swapped], won[not swapped])
    check_scores(scores)
    is_raised = not before.scores and won != game.scores
    note = before.note or ("won from behind, without being played out" if is_raised else "")
    record = AttachedRecord(id, swapped, ({}, {}), revision=revision)
    after = _edit(before, scores=scores, note=note, record=record)
    return read_record(after, game, BingoChecker(state.settings))


def read_record(result: ClubResult, game: Game, checker: BingoChecker) -> ClubResult:
    """Update a result's word list, starter, bingos and statistics from its attached record."""
    assert result.record
    swapped, word_list = result.record.swapped, game._state.started.lexicon or result.word_list
    typed = {(x.seat, x.text): x for x in result.bingos if x.marked_by == "hand"}
    seated = (bingo._replace(seat=bingo.seat ^ swapped) for bingo in list_bingos(game))
    bingos = (typed.get((x.seat, x.text), x)._replace(score=x.score) for x in seated)
    result = result._replace(
        starter=(game.turns[0].player if game.turns else 0) ^ swapped,
        word_list=word_list,
        bingos=checker.marked(bingos, word_list),
    )
    return recount_stats(result, game, checker)


def recount_stats(result: ClubResult, game: Game, checker: BingoChecker) -> ClubResult:
    """Count the statistics of a result's attached record again, with the result's word list."""
    assert result.record
    lexicon, swapped = checker.lexicon_of(result.word_list), result.record.swapped
    digest, started = lexicon.digest if lexicon else "", game._state.started
    if started.refereed and registry.same_name(started.lexicon, result.word_list):
        # A game played on this site is judged by the exact version of the list it was played with.
        lexicon = Lexicon._by_digest(started.lexicon, started.digest, game.rules.tiles) or lexicon
    facts = count_game_stats(game, lexicon)
    record = result.record._replace(facts=(facts[swapped], facts[not swapped]), digest=digest)
    return result._replace(record=record)


def _scores_for_winner(game: Game) -> tuple[int, ...]:
    """Return a game's scores, raised if need be so that its winner leads by one point.

    A club tells the winner by the scores alone, but a player can resign while ahead.
    """
    scores = list(game.scores)
    if len(game.winners) == 1:
        [winner] = game.winners
        scores[winner] = max(scores[winner], scores[1 - winner] + 1)
    return tuple(scores)


def _is_swapped(state: ClubState, result: ClubResult, game: Game) -> bool:
    """Say whether a record's seats are the reverse of the result's, going by scores and names."""
    ours = [set(name_words(state.name(player))) for player in result.players]
    theirs = [set(name_words(name)) for name in game.players]
    fits = [
        3 * sum(result.scores[n] == game.scores[n ^ swap] for n in (0, 1) if result.scores)
        + sum(len(ours[n] & theirs[n ^ swap]) for n in (0, 1))
        for swap in (0, 1)
    ]
    if fits[0] == fits[1]:
        sides = " and ".join(f"{x} ({y})" for x, y in zip(game.players, game.scores, strict=True))
        doubt = "Neither its names nor its scores say who is who"
        raise AmbiguousError(f"this record is of {sides}. {doubt}")
    return fits[1] > fits[0]


def _check_bingos(bingos: Sequence[Bingo], scores: Sequence[int]) -> None:
    for seat, score in enumerate(scores):
        points = sum(bingo.score for bingo in bingos if bingo.seat == seat)
        if points > max(score, 0) + _MAX_DEDUCTED:
            listed = f"{points} for bingos ({format_bingos(bingos, seat)})"
            raise MalformedError(f"{listed} is more than that player's score, {score}")


def _fill_in(
    state: ClubState, game: ClubResult, typed: ResultInput, checker: BingoChecker
) -> ClubResult:
    """Validate the typed scores and bingos, and return the game updated with them."""
    if state.person_id(game.players[0]) == state.person_id(game.players[1]):
        raise MalformedError(f"{state.name(game.players[0])} is on both sides")
    check_scores(typed.scores)
    bingos = [bingo for seat in (0, 1) for bingo in parse_bingos(typed.bingos[seat], seat)]
    bingos = keep_mark_sources(bingos, game.bingos)
    # Unchanged bingos are not checked, since they may have come unchecked from a spreadsheet.
    if {bingo[:3] for bingo in bingos} != {bingo[:3] for bingo in game.bingos}:
        _check_bingos(bingos, typed.scores)
    game = game._replace(scores=typed.scores, **typed.details)
    return _edit(game, bingos=checker.marked(bingos, game.word_list))


def _edit(game: ClubResult, **changes: Any) -> ClubResult:  # noqa: ANN401
    """Return a game with these changes, marked as edited by hand so undoing an import keeps it."""
    return game._replace(**changes, version=game.version + 1, replaced=())
