"""Lets a member see their own games at a club night, and send their results."""

import datetime

from tilewright.club import results
from tilewright.club.bingos import format_bingos
from tilewright.club.club import Club
from tilewright.club.models import ClubChange, ClubResult, ClubState
from tilewright.club.pairing import NightState
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.clubs.roster import claimed_member
from tilewright.site.clubs.schemas import OwnClubGame, OwnClubNight, OwnClubResult
from tilewright.site.core import rate_limits
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person


class OwnGameService:
    def __init__(self, repository: ClubRepository, allowed: rate_limits.RateLimiter) -> None:
        self._repository, self._limits = repository, allowed

    def view(self, person: Person, club: str) -> OwnClubNight:
        return _view(self._repository.get(club).state, person)

    def opponents(self, person: Person, club: str) -> list[str]:
        """List a person's opponents in tonight's games that have no result yet."""
        state = self._repository.get(club).state
        games = _view(state, person).games if claimed_member(state, person) else []
        return [game.opponent for game in games if not game.scores]

    def send(self, person: Person, club: str, id: int, asked: OwnClubResult) -> OwnClubNight:
        """Enter the result of a person's own game. Only an organiser can change it later."""

        def make(found: Club) -> ClubChange:
            state, own = found.state, _require_member(found.state, person)
            game, night = state.result(id), _current_night(state, own)
            if not night or game not in night.games_of(own):
                raise ForbiddenError("you can send the result only of your own game tonight")
            step = _seat_step(state, game, own)
            if game.scores and game.scores[::step] != asked.scores:
                raise ConflictError(
                    f"this game has been entered as {results.describe_result(state, game)}. "
                    "If that is wrong, tell an organiser"
                )
            return results.report_own_result(
                state, game, asked.scores[::step], asked.bingos[::step]
            )

        self._limits.spend(rate_limits.RESULTS_SENT, person)
        return _view(self._repository.change(club, make).state, person)


def _require_member(state: ClubState, person: Person) -> int:
    if not (record := claimed_member(state, person)):
        raise ForbiddenError(
            "claim your record in this club first, from its page, and have an organiser confirm it"
        )
    return record.id


def _current_night(state: ClubState, member: int) -> NightState | None:
    """Find the night that a member is at, within a day of today's date.

    A night can run past midnight, and the club's time zone need not be the server's.
    """
    today = datetime.date.today()
    nights = [NightState(state, str(today + datetime.timedelta(days))) for days in (0, 1, -1)]
    there = [night for night in nights if member in night.visits]
    playing = (x for x in there if any(not game.scores for game in x.games_of(member)))
    return next(playing, there[0] if there else None)


def _seat_step(state: ClubState, game: ClubResult, member: int) -> int:
    """Return the slice step, 1 or -1, that puts this member's side of a game's pairs first."""
    return 1 if state.person_id(game.players[0]) == member else -1


def _view(state: ClubState, person: Person) -> OwnClubNight:
    own = _require_member(state, person)
    night, games = _current_night(state, own), []
    for game in night.games_of(own) if night else ():
        seat, other = (0, 1)[:: _seat_step(state, game, own)]
        games.append(
            OwnClubGame(
                id=game.id,
                opponent=state.name(game.players[other]),
                starts=None if game.starter is None else game.starter == seat,
                scores=game.scores and (game.scores[seat], game.scores[other]),
                bingos=(format_bingos(game.bingos, seat), format_bingos(game.bingos, other)),
            )
        )
    return OwnClubNight(
        name=state.name(own),
        date=night.date if night else None,
        sitting_out=night is not None and own in night.sitting_out,
        games=games,
    )
