"""Entering, correcting, deleting and restoring results."""

from collections.abc import Sequence
from dataclasses import dataclass

from tilewright.club.bingos import Checker, read_bingos, written
from tilewright.club.book import MOST_RESULTS, Bingo, Book, Change, Recorded, Result
from tilewright.club.members import Register
from tilewright.club.pairing import new_game
from tilewright.club.records import facts_of
from tilewright.errors import AmbiguousError, InputError, MalformedError, located
from tilewright.game.game import Game
from tilewright.names import name_words

LEAST_SCORE, MOST_SCORE = -500, 2500
_MOST_DEDUCTED = 100  # from a score, for overtime and leftover tiles


@dataclass(frozen=True)
class Card:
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
        if not LEAST_SCORE <= score <= MOST_SCORE:
            raise MalformedError(f"{score:,} cannot be a score")


def enter(book: Book, date: str, cards: Sequence[Card], request: str = "") -> Change:
    """All of them or none. A card for a game that is being played is that game's result."""
    change, checker = Change(), Checker(book.settings)
    if request and any(one.request == request for one in book.on(date)):
        return change
    if len(book.results) + len(cards) > MOST_RESULTS:
        raise InputError(f"a club has at most {MOST_RESULTS:,} games")
    register, following = Register(book, change), max(book.results, default=0) + 1
    playing = [one for one in book.on(date) if not (one.scores or one.state)]
    for number, card in enumerate(cards, 1):
        with located(f"Game {number}" if len(cards) > 1 else None):
            players = register.id_of(card.names[0]), register.id_of(card.names[1])
            known = book.after(Change(change.members)) if change.members else book
            pair = set(map(known.who, players))
            game = next((x for x in playing if set(map(known.who, x.players)) == pair), None)
            blank = new_game(known, following + number - 1, date, players)
            if game:
                playing.remove(game)
                blank = blank._replace(id=game.id, version=game.version)
            change.results.append(_filled(known, blank._replace(request=request), card, checker))
    return change


def correct(book: Book, before: Result, date: str, card: Card) -> Change:
    change = Change()
    register = Register(book, change)
    typed = register.id_of(card.names[0]), register.id_of(card.names[1])
    book = book.after(Change(change.members))
    # A merged member keeps their game, so that undoing the merge gives it back.
    own = {book.who(player): player for player in before.players}
    players = own.get(book.who(typed[0]), typed[0]), own.get(book.who(typed[1]), typed[1])
    original = before.original or (before.scores and (before.date, *before.players, *before.scores))
    after = before._replace(date=date, players=players, original=original)
    if players != before.players:
        after = after._replace(record=None, division=new_game(book, 0, date, players).division)
    change.results.append(_filled(book, after, card, Checker(book.settings)))
    return change


def report(book: Book, game: Result, scores: Sequence[int], typed: Sequence[str]) -> Change:
    """From one of its players. The second to send it adds only bingos that the first left out."""
    check_scores(scores)
    given = {one.seat for one in game.bingos}
    bingos = [x for seat in (0, 1) if seat not in given for x in read_bingos(typed[seat], seat)]
    _check_bingos(bingos, scores)
    if game.scores and (game.record or not bingos):
        return Change()
    after = game._replace(
        scores=game.scores or (scores[0], scores[1]),
        bingos=game.bingos + Checker(book.settings).marked(bingos, game.word_list),
        version=game.version + 1,
    )
    return Change(results=[after])


def told(book: Book, game: Result) -> str:
    names = list(map(book.name, game.players))
    if not game.scores:
        return " against ".join(names)
    return ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))


def delete(before: Result) -> Change:
    """A game with no result is only a pairing, and leaves nothing to restore."""
    gone = before._replace(state="deleted" if before.scores else "void")
    return Change(results=[gone._replace(version=before.version + 1)])


def restore(before: Result) -> Change:
    return Change(results=[before._replace(state="", version=before.version + 1)])


def attach(book: Book, before: Result, game: Game, id: str, swapped: bool | None = None) -> Result:
    """The record gives the starter, the bingos and any missing scores."""
    if len(game.players) != 2:
        raise InputError("this is not a record of a game for two")
    swapped = _is_swapped(book, before, game) if swapped is None else swapped
    checker = Checker(book.settings)
    word_list = game._state.started.lexicon or before.word_list
    facts, bingos = facts_of(game, checker.lexicon(word_list))
    seated = (one._replace(seat=one.seat ^ swapped) for one in bingos)
    won = _as_won(game)
    scores = before.scores or (won[swapped], won[not swapped])
    check_scores(scores)
    is_raised = not before.scores and won != game.scores
    return before._replace(
        scores=scores,
        note=before.note or "won from behind, without being played out" * is_raised,
        starter=(game.turns[0].player if game.turns else 0) ^ swapped,
        word_list=word_list,
        bingos=checker.marked(seated, word_list),
        record=Recorded(id, swapped, (facts[swapped], facts[not swapped])),
        version=before.version + 1,
    )


def _as_won(game: Game) -> tuple[int, ...]:
    """A club's winner is told by the scores, so someone who resigns while ahead loses by one."""
    least = [game.scores[1 - seat] + 1 for seat in (0, 1)]
    return tuple(
        max(score, least[seat]) if game.winners == (seat,) else score
        for seat, score in enumerate(game.scores)
    )


def _is_swapped(book: Book, result: Result, game: Game) -> bool:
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
                f"{points} for bingos ({written(bingos, seat)}) "
                f"is more than that player's score, {score}"
            )


def _filled(book: Book, game: Result, card: Card, checker: Checker) -> Result:
    if book.who(game.players[0]) == book.who(game.players[1]):
        raise MalformedError(f"{book.name(game.players[0])} is on both sides")
    check_scores(card.scores)
    bingos = [one for seat in (0, 1) for one in read_bingos(card.bingos[seat], seat)]
    if checker.marked(bingos, game.word_list) != game.bingos:  # a sheet's may stand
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
    )
