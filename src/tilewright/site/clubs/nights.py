"""Runs a club night for its organisers: attendance, pairings and results."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from tilewright.club import bingos, pairing, results
from tilewright.club.club import Club, MakeChange
from tilewright.club.members import MemberResolver
from tilewright.club.models import Attendance, ClubChange, ClubResult, ClubState, day_number
from tilewright.club.results import ResultInput
from tilewright.club.statistics import one_night
from tilewright.errors import InputError
from tilewright.sheets.dates import parse_game_date
from tilewright.site.analysis.review_queue import ReviewQueue
from tilewright.site.analysis.review_schemas import ReviewRequest
from tilewright.site.clubs import schemas
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.clubs.schemas import AttendeeView, ClubResultUpdate, NightNotes, NightView
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError, RateLimitError
from tilewright.site.core.people import Person
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import require_finished
from tilewright.site.play.tables import games, seats


def attend(club: Club, date: str, body: schemas.AttendanceUpdate) -> ClubChange:
    """Mark someone as here, left or absent at a night, adding a new name to the club."""
    is_first_night = all(day >= day_number(date) for day in club.stats.days[:1])
    is_visitor = not is_first_night if body.visitor is None else body.visitor
    resolver = MemberResolver(club.state, new := ClubChange())
    id = resolver.find_or_add(body.name, visitor=is_visitor)
    state = club.state.apply(new)
    tonight, person = pairing.NightState(state, date), state.person_id(id)
    if body.state != "absent":
        visit = tonight.visits.get(person, Attendance(id))._replace(left=body.state == "left")
        return ClubChange(new.members, nights=tonight.with_visits(visit).nights)
    if tonight.games_of(person):
        name = state.name(id)
        raise InputError(f"{name} has a game tonight, so mark them as having left instead")
    others = tuple(x for x in state.night(date).visits if state.person_id(x.member) != person)
    return ClubChange(nights=[state.night(date)._replace(visits=others)])


def pair(club: Club, date: str, body: schemas.ClubPairingRequest) -> ClubChange:
    if body.players:
        first, second = (club.state.member(id).id for id in body.players)
        return pairing.start_games(club.stats, date, [(first, second)])
    ratings = club.ratings.as_of(day_number(date) - 1)
    return pairing.pair_free(club.stats, date, ratings, body.method, body.odd, body.odd_one)


def enter(club: Club, date: str, body: schemas.ClubResultBatch) -> ClubChange:
    inputs = [_result_input(game) for game in body.games]
    return results.enter_results(club.state, date, inputs, body.request_id, body.numbers)


def set_notes(club: Club, date: str, body: NightNotes) -> ClubChange:
    return ClubChange(nights=[club.state.night(date)._replace(**vars(body))])


@dataclass(eq=False)
class NightService:
    """Shows and updates a club night, and links its results to games stored on the site."""

    _database: Database
    _directory: ClubDirectory
    _games: GameRepository
    _reviews: ReviewQueue

    def view(self, club: Club, date: str) -> NightView:
        state, tonight = club.state, pairing.NightState(club.state, date)
        totals, ended = club.stats.totals(one_night(date)), tonight.finished_count
        night, free, present = state.night(date), set(tonight.free), []
        for id, visit in tonight.visits.items():
            resting = "sitting-out" if visit.waiting == ended else "free"
            row = {x: getattr(totals.get(id), x, 0) for x in ("wins", "losses", "spread")}
            row["state"] = "left" if visit.left else resting if id in free else "playing"
            present.append(AttendeeView.model_validate({"id": id, "name": state.name(id), **row}))
        return NightView(
            date=date,
            present=sorted(present, key=lambda x: x.name.casefold()),
            games=[_result_view(state, game) for game in state.results_on(date)],
            notes=NightNotes.model_construct(word=night.word, phony=night.phony, note=night.note),
            played_here=[
                schemas.OnlineGameOffer(game=game, told=" against ".join(map(state.name, players)))
                for game, players in self._online_games(state, date).items()
            ],
        )

    def change(self, person: Person, club: str, date: str, make: MakeChange) -> NightView:
        return self.view(self._directory.change(person, club, make), date)

    def change_result(
        self, person: Person, club: str, id: int, body: ClubResultUpdate
    ) -> NightView:
        date = self._directory.open(person, club).state.result(id).date
        view = self.change(person, club, date, lambda x: self._update_result(x.state, id, body))
        self._queue_review(person, body.record)
        return view

    def enter_online(self, person: Person, club: str, date: str, game: str) -> NightView:
        view = self.change(person, club, date, lambda x: self._enter_online(x.state, date, game))
        self._queue_review(person, game)
        return view

    def _update_result(self, state: ClubState, id: int, body: ClubResultUpdate) -> ClubChange:
        before = state.result(id)
        if before.version != body.version:
            raise ConflictError(_describe_conflict(state, before))
        if body.deleted:
            return results.delete_result(before)
        if body.deleted is False:
            if not body.card:
                return results.restore_result(before)
            before = before._replace(state="")
        if not (body.card or body.record):
            raise InputError("give a card, a record, or whether it is deleted")
        change = ClubChange(results=[before])
        if body.card:
            date = parse_game_date(str(body.date or before.date), "ymd")
            # A pairing keeps its starter unless the request names one, even as null.
            sets_starter = bool(before.scores) or "starter" in body.card.model_fields_set
            typed = _result_input(body.card, sets_starter=sets_starter)
            change = results.correct_result(state, before, date, typed)
        if body.record:
            live = require_finished(self._games.get(body.record))
            state, [game] = state.apply(ClubChange(change.members)), change.results
            change.results = [results.attach_record(state, game, live.game, live.id, live.revision)]
        return change

    def _enter_online(self, state: ClubState, date: str, game: str) -> ClubChange:
        if not (players := self._online_games(state, date).get(game)):
            raise ConflictError("that game is not between members, or is entered already")
        playing = pairing.NightState(state, date).in_progress
        paired = (x for x in playing if state.people_in(x) == set(players))
        new = pairing.new_result(state, state.next_result_id(), date, players)
        blank = results.in_seat_order(state, next(paired, new), players)
        live = self._games.get(game)
        entered = results.attach_record(state, blank, live.game, game, live.revision, swapped=False)
        return ClubChange(results=[entered])

    def _queue_review(self, person: Person, game: str | None) -> None:
        """Queue a game's review, to count its mistakes. If rate-limited, skip the review."""
        with suppress(RateLimitError):
            self._reviews.queue(person, [game] if game else [], ReviewRequest())

    def _online_games(self, state: ClubState, date: str) -> dict[str, tuple[int, int]]:
        """Find the games that two members played on the site that day, unless already entered."""
        claimed = {x.account: x.id for x in state.people.values() if x.account}
        ended = games.c.date == date, ~games.c.live, games.c.how != "cancelled"
        seated = select(seats.c.game, seats.c.person).join(games)
        seated = seated.where(seats.c.person.in_(claimed), *ended)
        found = defaultdict(list)
        with self._database.reading() as db:
            for game, account in db.execute(seated.order_by(seats.c.made, seats.c.seat)):
                found[game].append(claimed[account])
        entered = {result.record.game for result in state.results_on(date) if result.record}
        return {
            x: (two[0], two[1])
            for x, two in found.items()
            if len(set(two)) == 2 and x not in entered and len(self._games.get(x).seats) == 2
        }


def _describe_conflict(state: ClubState, game: ClubResult) -> str:
    done = "deleted this game, which was" if game.state else "entered this game as"
    return f"someone else has just {done} {results.describe_result(state, game)}, on {game.date}"


def _result_input(game: schemas.ClubResultCreate, sets_starter: bool = False) -> ResultInput:
    """Convert an API result to a `ResultInput`, leaving out null fields so they stay unchanged."""
    details = game.model_dump(exclude={"names", "scores", "bingos"}, exclude_none=True)
    if sets_starter:
        details["starter"] = game.starter
    return ResultInput(game.names, game.scores, game.bingos, details)


def _result_view(state: ClubState, game: ClubResult) -> schemas.ClubResultView:
    derived: dict[str, Any] = {
        "names": tuple(map(state.name, game.players)),
        "bingos": tuple(bingos.format_bingos(game.bingos, seat) for seat in (0, 1)),
        "record": game.record and game.record.game,
        "deleted": game.state == "deleted",
    }
    # It is not validated, since an imported note may be longer than a typed one can be.
    return schemas.ClubResultView.model_construct(**game._asdict() | derived)
