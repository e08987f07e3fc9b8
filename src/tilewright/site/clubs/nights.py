"""Running a night: who is here, who plays whom, and the results."""

import datetime
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import AfterValidator, Field
from sqlalchemy import select

from tilewright.club import bingos, pairing, results
from tilewright.club.members import MemberResolver
from tilewright.club.models import Attendance, ClubChange, ClubResult, ClubState, day_number
from tilewright.club.pages.common import Club
from tilewright.club.statistics import DateRange
from tilewright.errors import InputError
from tilewright.sheets.dates import parse_game_date
from tilewright.site.analysis.review_queue import ReviewQueue
from tilewright.site.analysis.review_schemas import ReviewRequest
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError, RateLimitError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import Label, RequestModel, View, clean_paragraphs
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import require_finished
from tilewright.site.play.tables import games, seats

Bingos = Annotated[str, Field(max_length=600, description="As (C)ANISTER 74, QUiXOTE 101.")]


class ClubResultCreate(RequestModel):
    """A name that the club does not have is a new member."""

    names: tuple[Label, Label]
    scores: tuple[int, int]
    bingos: tuple[Bingos, Bingos] = ("", "")
    starter: Literal[0, 1] | None = None
    word_list: Annotated[Label | None, Field(description="Null for the club's own.")] = None
    counts: bool = True
    sheets: Annotated[tuple[bool, bool] | None, Field(description="Who had a word sheet.")] = None
    note: Label = ""


class ClubResultBatch(RequestModel):
    games: Annotated[list[ClubResultCreate], Field(min_length=1, max_length=500)]
    request_id: Annotated[Label, Field(description="Sent again, it is taken once.")] = ""


class ClubResultUpdate(RequestModel):
    """With a `card` it is corrected. `version` is the one that you saw."""

    version: int
    card: ClubResultCreate | None = None
    date: datetime.date | None = None
    deleted: bool | None = None
    record: Annotated[Label | None, Field(description="A finished game of this site.")] = None


class AttendanceUpdate(RequestModel):
    """By default a new name is a visitor, unless this is the club's first night."""

    name: Label
    state: Literal["here", "left", "absent"] = "here"
    visitor: Annotated[bool | None, Field(description="Whether a new name is one.")] = None


class ClubPairingRequest(RequestModel):
    method: pairing.ClubPairingMethod = "strength"
    odd: pairing.OddPlayerRule = "sit-out"
    odd_one: Annotated[int | None, Field(description="Who sits out, or takes two boards.")] = None
    players: Annotated[tuple[int, int] | None, Field(description="One game, by hand.")] = None


class NightNotes(RequestModel):
    word: Label = ""
    phony: Label = ""
    note: Annotated[str, Field(max_length=2000), AfterValidator(clean_paragraphs)] = ""


class AttendeeView(View):
    id: int
    name: str
    state: Literal["free", "playing", "sitting-out", "left"]
    wins: float
    losses: float
    spread: int


class ClubResultView(View):
    id: int
    version: int
    names: tuple[str, str]
    scores: Annotated[tuple[int, int] | None, Field(description="Null while it is being played.")]
    bingos: tuple[str, str]
    starter: int | None
    word_list: str
    counts: bool
    sheets: tuple[bool, bool]
    note: str
    record: str | None
    deleted: bool


class OnlineGameOffer(View):
    game: str
    told: str


class NightView(View):
    date: str
    present: list[AttendeeView]
    games: list[ClubResultView]
    notes: NightNotes
    played_here: Annotated[
        list[OnlineGameOffer], Field(description="By two members, and not entered.")
    ]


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
            is_first_night = all(day >= day_number(date) for day in found.ledger.days[:1])
            is_visitor = not is_first_night if asked.visitor is None else asked.visitor
            id = MemberResolver(found.book, new := ClubChange()).id_of(
                asked.name, visitor=is_visitor
            )
            tonight = pairing.NightState(found.book.after(new), date)
            who = tonight.book.who(id)
            if asked.state != "absent":
                visit = tonight.visits.get(who, Attendance(id))._replace(left=asked.state == "left")
                return ClubChange(new.members, nights=tonight.with_visits(visit).nights)
            if any(who in map(tonight.book.who, game.players) for game in tonight.games):
                raise InputError(
                    f"{tonight.book.name(id)} has a game tonight. Say that they have left"
                )
            night = tonight.book.night(date)
            others = tuple(x for x in night.visits if tonight.book.who(x.member) != who)
            return ClubChange(nights=[night._replace(visits=others)])

        return self._change(person, club, date, make)

    def pair(self, person: Person, club: str, date: str, asked: ClubPairingRequest) -> NightView:
        def make(found: Club) -> ClubChange:
            if asked.players:
                one, other = (found.book.member(id).id for id in asked.players)
                return pairing.start_games(found.ledger, date, [(one, other)])
            ratings = found.ratings.after(day_number(date) - 1)
            return pairing.pair_free(
                found.ledger, date, ratings, asked.method, asked.odd, asked.odd_one
            )

        return self._change(person, club, date, make)

    def enter(self, person: Person, club: str, date: str, asked: ClubResultBatch) -> NightView:
        cards = [results.ResultInput(**vars(card)) for card in asked.games]
        return self._change(
            person,
            club,
            date,
            lambda x: results.enter_results(x.book, date, cards, asked.request_id),
        )

    def note(self, person: Person, club: str, date: str, asked: NightNotes) -> NightView:
        return self._change(
            person,
            club,
            date,
            lambda x: ClubChange(nights=[x.book.night(date)._replace(**vars(asked))]),
        )

    def change_result(
        self, person: Person, club: str, id: int, asked: ClubResultUpdate
    ) -> NightView:
        def make(found: Club) -> ClubChange:
            before = found.book.result(id)
            if before.version != asked.version:
                raise ConflictError(_clash(found.book, before))
            if asked.deleted is False and asked.card:
                before = before._replace(state="")
            elif asked.deleted is not None:
                return (
                    results.delete_result(before)
                    if asked.deleted
                    else results.restore_result(before)
                )
            if not (asked.card or asked.record):
                raise InputError("give a card, a record, or whether it is deleted")
            book, change = found.book, ClubChange(results=[before])
            if asked.card:
                date = parse_game_date(str(asked.date or before.date), "ymd")
                keeps_starter = not (before.scores or "starter" in asked.card.model_fields_set)
                card = results.ResultInput(**vars(asked.card))
                change = results.correct_result(
                    book, before, date, card, keeps_starter=keeps_starter
                )
            if asked.record:
                table = require_finished(self._tables.get(asked.record))
                book, [game] = book.after(ClubChange(change.members)), change.results
                change.results = [
                    results.attach_record(book, game, table.game, table.id, table.revision)
                ]
            return change

        date = self._directory.open(person, club).book.result(id).date
        view = self._change(person, club, date, make)
        self._review(person, asked.record)
        return view

    def add_played_here(self, person: Person, club: str, date: str, game: str) -> NightView:
        def make(found: Club) -> ClubChange:
            if not (players := self._played_here(found, date).get(game)):
                raise ConflictError("that is not a game of two members that waits to be entered")
            book, table = found.book, self._tables.get(game)
            paired = (x for x in pairing.NightState(book, date).games if not x.scores)
            waiting = (x for x in paired if set(map(book.who, x.players)) == set(players))
            new = pairing.new_result(book, max(book.results, default=0) + 1, date, players)
            blank = results.in_seat_order(book, next(waiting, new), players)
            entered = results.attach_record(
                book, blank, table.game, game, table.revision, swapped=False
            )
            return ClubChange(results=[entered])

        view = self._change(person, club, date, make)
        self._review(person, game)
        return view

    def _review(self, person: Person, game: str | None) -> None:
        """For its mistakes a turn, which are not worth refusing the record for."""
        with suppress(RateLimitError):
            self._reviews.queue(person, [game] if game else [], ReviewRequest())

    def _change(
        self, person: Person, club: str, date: str, make: Callable[[Club], ClubChange]
    ) -> NightView:
        return self._view(self._directory.change(person, club, make), date)

    def _played_here(self, club: Club, date: str) -> dict[str, tuple[int, int]]:
        book = club.book
        claimed = {x.account: x.id for x in book.people.values() if x.account}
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
        entered = {one.record.game for one in book.on(date) if one.record}
        return {
            x: (two[0], two[1])
            for x, two in found.items()
            if len(set(two)) == 2 and x not in entered and len(self._tables.get(x).seats) == 2
        }

    def _view(self, club: Club, date: str) -> NightView:
        book, tonight = club.book, pairing.NightState(club.book, date)
        totals, free = (
            club.ledger.totals(DateRange(day_number(date), day_number(date))),
            set(tonight.free),
        )
        ended, night = sum(bool(game.scores) for game in tonight.games), book.night(date)
        present = []
        for id, visit in tonight.visits.items():
            own, resting = totals.get(id), "sitting-out" if visit.waiting == ended else "free"
            state = "left" if visit.left else resting if id in free else "playing"
            record = {x: getattr(own, x, 0) for x in ("wins", "losses", "spread")}
            present.append(
                AttendeeView.model_validate(
                    {"id": id, "name": book.name(id), "state": state} | record
                )
            )
        return NightView(
            date=date,
            present=sorted(present, key=lambda one: one.name.casefold()),
            games=[_game_view(club, one) for one in book.on(date)],
            notes=NightNotes.model_construct(word=night.word, phony=night.phony, note=night.note),
            played_here=[
                OnlineGameOffer(game=game, told=" against ".join(map(book.name, players)))
                for game, players in self._played_here(club, date).items()
            ],
        )


def _clash(book: ClubState, game: ClubResult) -> str:
    done = "deleted this game, which was" if game.state else "entered this game as"
    return f"someone else has just {done} {results.describe_result(book, game)}, on {game.date}"


def _game_view(club: Club, game: ClubResult) -> ClubResultView:
    told = {
        "names": [club.book.name(player) for player in game.players],
        "bingos": [bingos.format_bingos(game.bingos, seat) for seat in (0, 1)],
        "record": game.record and game.record.game,
        "deleted": game.state == "deleted",
    }
    return ClubResultView.model_validate(game._asdict() | told)
