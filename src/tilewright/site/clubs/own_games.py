"""A member's own games on a night, whose results they can send."""

import datetime
from typing import Annotated

from pydantic import Field

from tilewright.club import bingos, results
from tilewright.club.models import ClubChange, ClubResult, ClubState
from tilewright.club.pages.common import Club
from tilewright.club.pairing import NightState
from tilewright.site.clubs.nights import Bingos
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.clubs.roster import claimed_member
from tilewright.site.core import rate_limits
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import RequestModel, View


class OwnClubResult(RequestModel):
    """Yours come first, and then your opponent's."""

    scores: tuple[int, int]
    bingos: tuple[Bingos, Bingos] = ("", "")


class OwnClubGame(View):
    id: int
    opponent: str
    starts: Annotated[bool | None, Field(description="Whether you do; null if it is not known.")]
    scores: Annotated[tuple[int, int] | None, Field(description="Yours first, once entered.")]
    bingos: tuple[str, str]


class OwnClubNight(View):
    name: str
    date: Annotated[str | None, Field(description="Null if you are at no night.")]
    sitting_out: bool
    games: list[OwnClubGame]


class OwnGameService:
    def __init__(self, books: ClubRepository, allowed: rate_limits.RateLimiter) -> None:
        self._books, self._limits = books, allowed

    def view(self, person: Person, club: str) -> OwnClubNight:
        return _view(self._books.get(club).book, person)

    def opponents(self, person: Person, club: str) -> list[str]:
        """In the games that wait for a result."""
        book = self._books.get(club).book
        games = _view(book, person).games if claimed_member(book, person) else []
        return [game.opponent for game in games if not game.scores]

    def send(self, person: Person, club: str, id: int, asked: OwnClubResult) -> OwnClubNight:
        """It counts at once. Only an organiser can change it afterwards."""

        def make(found: Club) -> ClubChange:
            book, own = found.book, _own(found.book, person)
            game, night = book.result(id), _night_of(book, own)
            if not night or game not in night.games_of(own):
                raise ForbiddenError("you can send the result only of your own game tonight")
            step = _step(book, game, own)
            if game.scores and game.scores[::step] != asked.scores:
                raise ConflictError(
                    f"this game has been entered as {results.describe_result(book, game)}. "
                    "If that is wrong, tell an organiser"
                )
            return results.report_own_result(book, game, asked.scores[::step], asked.bingos[::step])

        self._limits.spend(rate_limits.RESULTS_SENT, person)
        return _view(self._books.change(club, make).book, person)


def _own(book: ClubState, person: Person) -> int:
    if not (record := claimed_member(book, person)):
        raise ForbiddenError(
            "claim your record in this club first, from its page, and have an organiser confirm it"
        )
    return record.id


def _night_of(book: ClubState, member: int) -> NightState | None:
    """A night runs past midnight, and the club's time zone need not be the server's."""
    today = datetime.date.today()
    nights = [NightState(book, str(today + datetime.timedelta(days))) for days in (0, 1, -1)]
    there = [night for night in nights if member in night.visits]
    playing = (x for x in there if any(not game.scores for game in x.games_of(member)))
    return next(playing, there[0] if there else None)


def _step(book: ClubState, game: ClubResult, member: int) -> int:
    """Through a pair, so that this member's comes first."""
    return 1 if book.who(game.players[0]) == member else -1


def _view(book: ClubState, person: Person) -> OwnClubNight:
    own = _own(book, person)
    night, games = _night_of(book, own), []
    for game in night.games_of(own) if night else ():
        seat, other = (0, 1)[:: _step(book, game, own)]
        games.append(
            OwnClubGame(
                id=game.id,
                opponent=book.name(game.players[other]),
                starts=None if game.starter is None else game.starter == seat,
                scores=game.scores and (game.scores[seat], game.scores[other]),
                bingos=(
                    bingos.format_bingos(game.bingos, seat),
                    bingos.format_bingos(game.bingos, other),
                ),
            )
        )
    return OwnClubNight(
        name=book.name(own),
        date=night.date if night else None,
        sitting_out=night is not None and own in night.sitting_out,
        games=games,
    )
