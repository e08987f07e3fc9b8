"""Entering, correcting, deleting and restoring results."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilewright.club.bingos import BingoChecker, format_bingos, keep_mark_sources, parse_bingos
from tilewright.club.game_stats import count_game_stats, list_bingos
from tilewright.club.members import MemberResolver
from tilewright.club.models import (
    MAX_RESULTS,
    AttachedRecord,
    Bingo,
    ClubChange,
    ClubResult,
    ClubState,
)
from tilewright.club.pairing import new_result
from tilewright.errors import AmbiguousError, InputError, MalformedError, error_source
from tilewright.game.game import Game
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.names import name_words

MIN_SCORE, MAX_SCORE = -500, 2500
_MOST_DEDUCTED = 100  # from a score, for overtime and leftover tiles


@dataclass(frozen=True)
class ResultInput:
    """A game as its players wrote it down."""

    names: tuple[str, str]
    scores: tuple[int, int]
    bingos: tuple[str, str] = ("", "")
    starter: int | None = None
    word_list: str | None = None  # none for the club's own
    counts: bool = True
    sheets: tuple[bool, bool] | None = None
    note: str = ""


def check_scores(scores: Sequence[int]) -> None:
    for score in scores:
        if not MIN_SCORE <= score <= MAX_SCORE:
            raise MalformedError(f"{score:,} cannot be a score")


def enter_results(
    book: ClubState, date: str, cards: Sequence[ResultInput], request: str = ""
) -> ClubChange:
    """All of them or none. A card for a game that is being played is that game's result."""
    change, checker = ClubChange(), BingoChecker(book.settings)
    if request and any(one.request == request for one in book.on(date)):
        return change
    if len(book.results) + len(cards) > MAX_RESULTS:
        raise InputError(f"a club has at most {MAX_RESULTS:,} games")
    register = MemberResolver(book, change, games=(card.names for card in cards))
    following = max(book.results, default=0) + 1
    playing = [one for one in book.on(date) if not (one.scores or one.state)]
    for number, card in enumerate(cards, 1):
        with error_source(f"Game {number}" if len(cards) > 1 else None):
            players = register.id_of(card.names[0]), register.id_of(card.names[1])
            known = book.after(ClubChange(change.members)) if change.members else book
            pair = set(map(known.who, players))
            game = next((x for x in playing if set(map(known.who, x.players)) == pair), None)
            if game:
                playing.remove(game)
                blank = in_seat_order(known, game, players)._replace(players=players)
            else:
                blank = new_result(known, following + number - 1, date, players)
            if card.starter is None:
                card = replace(card, starter=blank.starter)
            change.results.append(_filled(known, blank._replace(request=request), card, checker))
    return change


def correct_result(
    book: ClubState,
    before: ClubResult,
    date: str,
    card: ResultInput,
    *,
    keeps_starter: bool = False,
) -> ClubChange:
    change = ClubChange()
    register = MemberResolver(book, change, games=[card.names])
    typed = register.id_of(card.names[0]), register.id_of(card.names[1])
    book = book.after(ClubChange(change.members))
    # A merged member keeps their game, so that undoing the merge gives it back.
    own = {book.who(player): player for player in before.players}
    players = own.get(book.who(typed[0]), typed[0]), own.get(book.who(typed[1]), typed[1])
    after = in_seat_order(book, before, players)._replace(date=date, players=players, double_of=0)
    if set(players) != set(before.players):
        after = after._replace(record=None, division=new_result(book, 0, date, players).division)
    card = replace(card, starter=after.starter) if keeps_starter else card
    after = _filled(book, after, card, BingoChecker(book.settings))
    if before.scores and not before.original and after.entry != before.entry:
        after = after._replace(original=before.entry)
    change.results.append(after)
    return change


def in_seat_order(book: ClubState, game: ClubResult, players: tuple[int, int]) -> ClubResult:
    """Turn a game about if these players have it the other way, and give it their very ids."""
    people, wanted = (list(map(book.who, pair)) for pair in (game.players, players))
    if people[0] == wanted[1] or people[1] == wanted[0]:
        record = game.record
        game = game._replace(
            players=game.players[::-1],
            scores=game.scores and game.scores[::-1],
            starter=None if game.starter is None else 1 - game.starter,
            sheets=game.sheets[::-1],
            bingos=tuple(one._replace(seat=1 - one.seat) for one in game.bingos),
            record=record and record._replace(swapped=not record.swapped, facts=record.facts[::-1]),
        )
    ids = dict(zip(wanted, players, strict=True))
    one, other = (ids.get(book.who(player), player) for player in game.players)
    return game._replace(players=(one, other))


def report_own_result(
    book: ClubState, game: ClubResult, scores: Sequence[int], typed: Sequence[str]
) -> ClubChange:
    """From one of its players. The second to send it adds only bingos that the first left out."""
    check_scores(scores)
    given = {one.seat for one in game.bingos}
    bingos = [x for seat in (0, 1) if seat not in given for x in parse_bingos(typed[seat], seat)]
    _check_bingos(bingos, scores)
    if game.scores and (game.record or not bingos):
        return ClubChange()
    after = game._replace(
        scores=game.scores or (scores[0], scores[1]),
        bingos=game.bingos + BingoChecker(book.settings).marked(bingos, game.word_list),
        version=game.version + 1,
        replaced=(),
    )
    return ClubChange(results=[after])


def describe_result(book: ClubState, game: ClubResult) -> str:
    names = list(map(book.name, game.players))
    if not game.scores:
        return " against ".join(names)
    return ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))


def delete_result(before: ClubResult) -> ClubChange:
    """A game with no result is only a pairing, and leaves nothing to restore."""
    gone = before._replace(state="deleted" if before.scores else "void")
    return ClubChange(results=[gone._replace(version=before.version + 1, double_of=0)])


def restore_result(before: ClubResult) -> ClubChange:
    return ClubChange(results=[before._replace(state="", version=before.version + 1, double_of=0)])


def attach_record(
    book: ClubState,
    before: ClubResult,
    game: Game,
    id: str,
    revision: int = 0,
    swapped: bool | None = None,
) -> ClubResult:
    """The record gives the starter, the bingos and any missing scores."""
    if len(game.players) != 2:
        raise InputError("this is not a record of a game for two")
    swapped = _is_swapped(book, before, game) if swapped is None else swapped
    won = _as_won(game)
    scores = before.scores or (won[swapped], won[not swapped])
    check_scores(scores)
    is_raised = not before.scores and won != game.scores
    after = before._replace(
        scores=scores,
        note=before.note or ("won from behind, without being played out" if is_raised else ""),
        record=AttachedRecord(id, swapped, ({}, {}), revision=revision),
        version=before.version + 1,
        replaced=(),
    )
    return read_record(after, game, BingoChecker(book.settings))


def read_record(result: ClubResult, game: Game, checker: BingoChecker) -> ClubResult:
    """Take the word list, the starter, the bingos and the facts from a result's record."""
    assert result.record
    swapped, word_list = result.record.swapped, game._state.started.lexicon or result.word_list
    typed = {(x.seat, x.text): x for x in result.bingos if x.marked_by == "hand"}
    seated = (one._replace(seat=one.seat ^ swapped) for one in list_bingos(game))
    bingos = (typed.get((x.seat, x.text), x)._replace(score=x.score) for x in seated)
    result = result._replace(
        starter=(game.turns[0].player if game.turns else 0) ^ swapped,
        word_list=word_list,
        bingos=checker.marked(bingos, word_list),
    )
    return recount_stats(result, game, checker)


def recount_stats(result: ClubResult, game: Game, checker: BingoChecker) -> ClubResult:
    """Work out the facts of a result's record, by the result's word list."""
    assert result.record
    lexicon, swapped = checker.lexicon_of(result.word_list), result.record.swapped
    digest, started = lexicon.digest if lexicon else "", game._state.started
    if started.refereed and registry.same_name(started.lexicon, result.word_list):
        # A game that was played here keeps the very words that it was played with.
        lexicon = Lexicon._by_digest(started.lexicon, started.digest, game.rules.tiles) or lexicon
    facts = count_game_stats(game, lexicon)
    record = result.record._replace(facts=(facts[swapped], facts[not swapped]), digest=digest)
    return result._replace(record=record)


def _as_won(game: Game) -> tuple[int, ...]:
    """A club's winner is told by the scores, so someone who resigns while ahead loses by one."""
    least = [game.scores[1 - seat] + 1 for seat in (0, 1)]
    return tuple(
        max(score, least[seat]) if game.winners == (seat,) else score
        for seat, score in enumerate(game.scores)
    )


def _is_swapped(book: ClubState, result: ClubResult, game: Game) -> bool:
    ours, theirs = (
        [set(name_words(name)) for name in names]
        for names in (map(book.name, result.players), game.players)
    )
    fits = [
        3 * sum(result.scores[n] == game.scores[n ^ swap] for n in (0, 1) if result.scores)
        + sum(len(ours[n] & theirs[n ^ swap]) for n in (0, 1))
        for swap in (0, 1)
    ]
    if fits[0] == fits[1]:
        told = " and ".join(f"{x} ({y})" for x, y in zip(game.players, game.scores, strict=True))
        raise AmbiguousError(
            f"this record is of {told}. Neither its names nor its scores say who is who"
        )
    return fits[1] > fits[0]


def _check_bingos(bingos: Sequence[Bingo], scores: Sequence[int]) -> None:
    for seat, score in enumerate(scores):
        points = sum(one.score for one in bingos if one.seat == seat)
        if points > max(score, 0) + _MOST_DEDUCTED:
            raise MalformedError(
                f"{points} for bingos ({format_bingos(bingos, seat)}) "
                f"is more than that player's score, {score}"
            )


def _filled(
    book: ClubState, game: ClubResult, card: ResultInput, checker: BingoChecker
) -> ClubResult:
    if book.who(game.players[0]) == book.who(game.players[1]):
        raise MalformedError(f"{book.name(game.players[0])} is on both sides")
    check_scores(card.scores)
    bingos = [one for seat in (0, 1) for one in parse_bingos(card.bingos[seat], seat)]
    bingos = keep_mark_sources(bingos, game.bingos)
    if {one[:3] for one in bingos} != {one[:3] for one in game.bingos}:  # a sheet's may stand
        _check_bingos(bingos, card.scores)
    word_list = game.word_list if card.word_list is None else card.word_list
    return game._replace(
        scores=card.scores,
        starter=card.starter,
        word_list=word_list,
        counts=card.counts,
        sheets=card.sheets or game.sheets,
        bingos=checker.marked(bingos, word_list),
        note=card.note,
        version=game.version + 1,
        replaced=(),
    )
