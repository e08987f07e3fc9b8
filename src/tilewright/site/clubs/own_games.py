"""Lets a member claim their record, see their own games at a night, and send their results."""

import datetime
from dataclasses import dataclass

from tilewright.club import results
from tilewright.club.bingos import format_bingos
from tilewright.club.club import Club
from tilewright.club.members import claim_record
from tilewright.club.models import ClubChange, ClubResult, ClubState
from tilewright.club.pairing import NightState
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.clubs.schemas import OwnClubGame, OwnClubNight, OwnClubResult
from tilewright.site.core import rate_limits
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person


@dataclass(eq=False)
class OwnGameService:
    _repository: ClubRepository
    _directory: ClubDirectory
    _limits: rate_limits.RateLimiter

    def claim(self, person: Person, club: str, id: int) -> None:
        """Ask to link this account to a club member. An organiser's request is granted at once."""
        is_granted = self._directory.view(person, club).organiser
        self._limits.spend(rate_limits.RESULTS_SENT, person)
        self._repository.change(club, lambda x: claim_record(x.state, id, person.id, is_granted))

    def view(self, person: Person, club: str) -> OwnClubNight:
        return _view(self._repository.get(club).state, person)

    def opponents(self, person: Person, club: str) -> list[str]:
        """List a person's opponents in tonight's games that have no result yet."""
        state = self._repository.get(club).state
        games = _view(state, person).games if state.member_with_account(person.id) else []
        return [game.opponent for game in games if not game.scores]

    def send(self, person: Person, club: str, id: int, body: OwnClubResult) -> OwnClubNight:
        """Enter the result of a person's own game. Only an organiser can change it later."""

        def make(found: Club) -> ClubChange:
            state, own = found.state, _require_member(found.state, person)
            game, night = state.result(id), _current_night(state, own)
            if not night or game not in night.games_of(own):
                raise ForbiddenError("you can send the result only of your own game tonight")
            step = _seat_step(state, game, own)
            if game.scores and game.scores[::step] != body.scores:
                raise ConflictError(
                    f"this game has been entered as {results.describe_result(state, game)}. "
                    "If that is wrong, tell an organiser"
                )
            return results.report_own_result(state, game, body.scores[::step], body.bingos[::step])

        self._limits.spend(rate_limits.RESULTS_SENT, person)
        return _view(self._repository.change(club, make).state, person)


def _require_member(state: ClubState, person: Person) -> int:
    if not (record := state.member_with_account(person.id)):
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
    """Return 1 if the member is the game's first player, or -1: a slice step to put them first."""
    return 1 if state.person_id(game.players[0]) == member else -1


def _view(state: ClubState, person: Person) -> OwnClubNight:
    own = _require_member(state, person)
    night, games = _current_night(state, own), []
    for game in night.games_of(own) if night else ():
        seat, other = (0, 1)[:: _seat_step(state, game, own)]
        view = OwnClubGame(
            id=game.id,
            opponent=state.name(game.players[other]),
            starts=None if game.starter is None else game.starter == seat,
            scores=game.scores and (game.scores[seat], game.scores[other]),
            bingos=(format_bingos(game.bingos, seat), format_bingos(game.bingos, other)),
        )
        games.append(view)
    date, sitting_out = (night.date, own in night.sitting_out) if night else (None, False)
    return OwnClubNight(name=state.name(own), date=date, sitting_out=sitting_out, games=games)
