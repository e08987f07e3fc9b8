"""The word judge's stations, and their log. A station keeps the exact list that it opened with."""

import time
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, func, insert, select, true, update

from tilewright.errors import NotFoundError
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.sheets.writer import csv_bytes
from tilewright.site.accounts import passwords
from tilewright.site.core import word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import View, new_id, to_datetime
from tilewright.site.judge.tables import challenges, stations
from tilewright.study.judge_rules import parse_challenge
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.tileset import TileSet

MIN_STATION_PASSWORD_LENGTH = 4


class StationRead(View):
    id: str
    name: str
    word_list: str
    locked: bool
    open: bool
    made: datetime


class Judgement(View):
    """One verdict for the whole play, and nothing about any one word."""

    words: list[str]
    acceptable: bool
    word_list: str


class LoggedChallenge(Judgement):
    station: str
    made: datetime


class JudgeLog(View):
    stations: list[StationRead]
    challenges: list[LoggedChallenge]
    total: int


class JudgeStations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def open(self, person: int, name: str, lexicon: Lexicon, password: str) -> StationRead:
        stored = (
            passwords.hash_password(password, MIN_STATION_PASSWORD_LENGTH) if password else None
        )
        registry.keep_words(lexicon._data)
        len(lexicon)  # builds its graph now, and not at the first challenge
        values = {"word_list": lexicon.name, "digest": lexicon.digest, "password": stored}
        added = insert(stations).values(
            id=new_id(),
            person=person,
            name=name or "Word judge",
            tiles=lexicon._tiles.to_dict(),
            open=True,
            made=time.time(),
            **values,
        )
        with self._database.writing() as db:
            return _view(db.execute(added.returning(stations)).one())

    def view(self, station: str) -> StationRead:
        return _view(self._row(station))

    def alphabet(self, station: str) -> Alphabet:
        return TileSet.from_dict(self._row(station).tiles).alphabet

    def judge(self, station: str, count: int, typed: str) -> Judgement:
        row, words = self._row(station), parse_challenge(count, typed)
        lexicon = word_lists.load_by_digest(row.word_list, row.digest, TileSet.from_dict(row.tiles))
        acceptable, words = lexicon.judge(*words), list(map(lexicon._alphabet.spelling, words))
        values = {"station": station, "words": " ".join(words), "acceptable": acceptable}
        with self._database.writing() as db:
            db.execute(insert(challenges).values(made=time.time(), **values))
        return Judgement(words=words, acceptable=acceptable, word_list=row.word_list)

    def is_opened_by(self, station: str, person: Person) -> bool:
        return bool(self._row(station).person == person.id)

    def check_password(self, station: str, password: str) -> None:
        stored = self._row(station).password
        if stored and not passwords.verify_password(password, stored):
            raise ForbiddenError("that is not this station's password")

    def leave(self, station: str, password: str) -> None:
        self.check_password(station, password)
        self.close(station, None)

    def close(self, station: str, person: int | None) -> None:
        """Whoever opened it needs no password, from another device."""
        own = update(stations).where(stations.c.id == station, _of(person))
        with self._database.writing() as db:
            if not db.execute(own.values(open=False)).rowcount:
                raise NotFoundError("you have no such station")

    def log(self, person: int | None, word_list: str | None, count: int | None) -> JudgeLog:
        """The latest first. With no person, of every station."""
        wanted = [
            _of(person),
            *[func.lower(stations.c.word_list) == (word_list or "").lower()] * bool(word_list),
        ]
        joined = challenges.join(stations)
        logged = select(challenges, stations.c.name, stations.c.word_list).select_from(joined)
        with self._database.reading() as db:
            rows = db.execute(
                logged.where(*wanted).order_by(challenges.c.id.desc()).limit(count)
            ).all()
            total = db.execute(select(func.count()).select_from(joined).where(*wanted)).scalar_one()
            opened = (
                select(stations).where(*wanted, stations.c.open).order_by(stations.c.made.desc())
            )
            running = list(map(_view, db.execute(opened.limit(100))))
        found = [
            LoggedChallenge(
                words=row.words.split(),
                acceptable=row.acceptable,
                word_list=row.word_list,
                station=row.name,
                made=to_datetime(row.made),
            )
            for row in rows
        ]
        return JudgeLog(stations=running, challenges=found, total=total)

    def _row(self, station: str) -> Row[Any]:
        row = self._database.first(
            select(stations).where(stations.c.id == station, stations.c.open), {}
        )
        if row is None:
            raise NotFoundError("this station has been closed")
        return row


def station_owner_filter(person: Person) -> int | None:
    """Whose stations they may close and read the log of. The owner's are everyone's."""
    return None if person.owner else person.id


def log_csv(log: JudgeLog) -> bytes:
    rows = (
        (f"{x.made:%Y-%m-%d %H:%M:%S}", x.station, x.word_list, " ".join(x.words), verdict_text(x))
        for x in reversed(log.challenges)
    )
    return csv_bytes([("Time (UTC)", "Station", "Word list", "Words", "Verdict"), *rows])


def word_list_title(word_list: str) -> str:
    """A director in a hurry must not take the bundled list for a tournament's."""
    return word_list + " (unofficial)" * (word_list == registry.BUNDLED)


def verdict_text(judgement: Judgement) -> str:
    return "acceptable" if judgement.acceptable else "not acceptable"


def _of(person: int | None) -> ColumnElement[bool]:
    return true() if person is None else stations.c.person == person


def _view(row: Row[Any]) -> StationRead:
    return StationRead(
        id=row.id,
        name=row.name,
        word_list=row.word_list,
        locked=bool(row.password),
        open=row.open,
        made=to_datetime(row.made),
    )
