"""Runs a club night for its organisers: attendance, pairings and results."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sqlalchemy import select

from tilewright.club import bingos, pairing, results
from tilewright.club.club import Club
from tilewright.club.members import MemberResolver
from tilewright.club.models import Attendance, ClubChange, ClubResult, ClubState, day_number
from tilewright.club.statistics import DateRange
from tilewright.errors import InputError
from tilewright.sheets.dates import parse_game_date
from tilewright.site.analysis.review_queue import ReviewQueue
from tilewright.site.analysis.review_schemas import ReviewRequest
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.clubs.schemas import (
    AttendanceUpdate,
    AttendeeView,
    ClubPairingRequest,
    ClubResultBatch,
    ClubResultCreate,
    ClubResultUpdate,
    ClubResultView,
    NightNotes,
    NightView,
    OnlineGameOffer,
)
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError, RateLimitError
from tilewright.site.core.people import Person
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import require_finished
from tilewright.site.play.tables import games, seats


class NightService:
    def __init__(
        self,
        database: Database,
        directory: ClubDirectory,
        tables: GameRepository,
        reviews: ReviewQueue,
    ) -> None:
        self._database, self._directory = database, directory
        self._tables, self._reviews = tables, reviews

    def view(self, person: Person, club: str, date: str) -> NightView:
        return self._view(self._directory.open(person, club), date)

    def attend(self, person: Person, club: str, date: str, asked: AttendanceUpdate) -> NightView:
        def make(found: Club) -> ClubChange:
            is_first_night = all(day >= day_number(date) for day in found.stats.days[:1])
            is_visitor = not is_first_night if asked.visitor is None else asked.visitor
            resolver = MemberResolver(found.state, new := ClubChange())
            id = resolver.find_or_add(asked.name, visitor=is_visitor)
            tonight = pairing.NightState(found.state.apply(new), date)
            who = tonight.state.person_id(id)
            if asked.state != "absent":
                visit = tonight.visits.get(who, Attendance(id))._replace(left=asked.state == "left")
                return ClubChange(new.members, nights=tonight.with_visits(visit).nights)
            if tonight.games_of(who):
                name = tonight.state.name(id)
                raise InputError(f"{name} has a game tonight, so mark them as having left instead")
            night = tonight.state.night(date)
            others = tuple(x for x in night.visits if tonight.state.person_id(x.member) != who)
            return ClubChange(nights=[night._replace(visits=others)])

        return self._change(person, club, date, make)

    def pair(self, person: Person, club: str, date: str, asked: ClubPairingRequest) -> NightView:
        def make(found: Club) -> ClubChange:
            if asked.players:
                one, other = (found.state.member(id).id for id in asked.players)
                return pairing.start_games(found.stats, date, [(one, other)])
            ratings = found.ratings.as_of(day_number(date) - 1)
            return pairing.pair_free(
                found.stats, date, ratings, asked.method, asked.odd, asked.odd_one
            )

        return self._change(person, club, date, make)

    def enter(self, person: Person, club: str, date: str, asked: ClubResultBatch) -> NightView:
        def make(found: Club) -> ClubChange:
            inputs = [_result_input(game) for game in asked.games]
            return results.enter_results(found.state, date, inputs, asked.request_id, asked.numbers)

        return self._change(person, club, date, make)

    def set_notes(self, person: Person, club: str, date: str, asked: NightNotes) -> NightView:
        def make(found: Club) -> ClubChange:
            return ClubChange(nights=[found.state.night(date)._replace(**vars(asked))])

        return self._change(person, club, date, make)

    def change_result(
        self, person: Person, club: str, id: int, asked: ClubResultUpdate
    ) -> NightView:
        def make(found: Club) -> ClubChange:
            before = found.state.result(id)
            if before.version != asked.version:
                raise ConflictError(_describe_conflict(found.state, before))
            if asked.deleted:
                return results.delete_result(before)
            if asked.deleted is False:
                if not asked.card:
                    return results.restore_result(before)
                before = before._replace(state="")
            if not (asked.card or asked.record):
                raise InputError("give a card, a record, or whether it is deleted")
            state, change = found.state, ClubChange(results=[before])
            if asked.card:
                date = parse_game_date(str(asked.date or before.date), "ymd")
                # A pairing keeps its starter unless the request names one, even as null.
                sets_starter = bool(before.scores) or "starter" in asked.card.model_fields_set
                typed = _result_input(asked.card, sets_starter=sets_starter)
                change = results.correct_result(state, before, date, typed)
            if asked.record:
                table = require_finished(self._tables.get(asked.record))
                state, [game] = state.apply(ClubChange(change.members)), change.results
                game = results.attach_record(state, game, table.game, table.id, table.revision)
                change.results = [game]
            return change

        date = self._directory.open(person, club).state.result(id).date
        view = self._change(person, club, date, make)
        self._queue_review(person, asked.record)
        return view

    def enter_online(self, person: Person, club: str, date: str, game: str) -> NightView:
        def make(found: Club) -> ClubChange:
            if not (players := self._online_games(found, date).get(game)):
                raise ConflictError("that game is not between members, or is entered already")
            state, table = found.state, self._tables.get(game)
            paired = (x for x in pairing.NightState(state, date).games if not x.scores)
            waiting = (x for x in paired if set(map(state.person_id, x.players)) == set(players))
            new = pairing.new_result(state, state.next_result_id(), date, players)
            blank = results.in_seat_order(state, next(waiting, new), players)
            entered = results.attach_record(
                state, blank, table.game, game, table.revision, swapped=False
            )
            return ClubChange(results=[entered])

        view = self._change(person, club, date, make)
        self._queue_review(person, game)
        return view

    def _queue_review(self, person: Person, game: str | None) -> None:
        """Queue an attached record's review, for its count of mistakes. A rate limit only skips
        that."""
        with suppress(RateLimitError):
            self._reviews.queue(person, [game] if game else [], ReviewRequest())

    def _change(
        self, person: Person, club: str, date: str, make: Callable[[Club], ClubChange]
    ) -> NightView:
        return self._view(self._directory.change(person, club, make), date)

    def _online_games(self, club: Club, date: str) -> dict[str, tuple[int, int]]:
        """Find the games that two members played on the site that day, unless already entered."""
        state = club.state
        claimed = {x.account: x.id for x in state.people.values() if x.account}
        ended = games.c.date == date, ~games.c.live, games.c.how != "cancelled"
        seated = (
            select(seats.c.game, seats.c.person)
            .join(games)
            .where(seats.c.person.in_(claimed), *ended)
        )
        found = defaultdict(list)
        with self._database.reading() as db:
            for game, account in db.execute(seated.order_by(seats.c.made, seats.c.seat)):
                found[game].append(claimed[account])
        entered = {result.record.game for result in state.results_on(date) if result.record}
        return {
            x: (two[0], two[1])
            for x, two in found.items()
            if len(set(two)) == 2 and x not in entered and len(self._tables.get(x).seats) == 2
        }

    def _view(self, club: Club, date: str) -> NightView:
        state, tonight = club.state, pairing.NightState(club.state, date)
        day, night, free = day_number(date), state.night(date), set(tonight.free)
        totals, ended = club.stats.totals(DateRange(day, day)), tonight.finished_count
        present = []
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
                OnlineGameOffer(game=game, told=" against ".join(map(state.name, players)))
                for game, players in self._online_games(club, date).items()
            ],
        )


def _describe_conflict(state: ClubState, game: ClubResult) -> str:
    done = "deleted this game, which was" if game.state else "entered this game as"
    return f"someone else has just {done} {results.describe_result(state, game)}, on {game.date}"


def _result_input(game: ClubResultCreate, *, sets_starter: bool = False) -> results.ResultInput:
    """Convert a request's result. A detail that is null keeps the value that the game has."""
    details = game.model_dump(exclude={"names", "scores", "bingos"}, exclude_none=True)
    if sets_starter:
        details["starter"] = game.starter
    return results.ResultInput(game.names, game.scores, game.bingos, details)


def _result_view(state: ClubState, game: ClubResult) -> ClubResultView:
    derived: dict[str, Any] = {
        "names": tuple(map(state.name, game.players)),
        "bingos": tuple(bingos.format_bingos(game.bingos, seat) for seat in (0, 1)),
        "record": game.record and game.record.game,
        "deleted": game.state == "deleted",
    }
    # It is not validated, since an imported note may be longer than a typed one can be.
    return ClubResultView.model_construct(**game._asdict() | derived)
