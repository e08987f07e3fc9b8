"""Opens and closes the word judge's stations, rules on their challenges, and keeps the log."""

import time
from typing import Any

from sqlalchemy import ColumnElement, Row, func, insert, select, true, update

from tilewright.errors import NotFoundError
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.sheets.writer import csv_bytes
from tilewright.site.accounts.passwords import hash_password, verify_password
from tilewright.site.core import word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import new_id, to_datetime
from tilewright.site.judge.schemas import JudgeLog, Judgement, LoggedChallenge, StationRead
from tilewright.site.judge.tables import challenges, stations
from tilewright.study.judge_rules import parse_challenge
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.tileset import TileSet

MIN_STATION_PASSWORD_LENGTH = 4


class JudgeStations:
    """The word judge's stations. Each keeps the exact word list that it was opened with."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def open(self, person: int, name: str, lexicon: Lexicon, password: str) -> StationRead:
        stored = hash_password(password, MIN_STATION_PASSWORD_LENGTH) if password else None
        registry.keep_words(lexicon._data)
        len(lexicon)  # builds the word graph now, so that the first challenge is quick
        new = insert(stations).values(id=new_id(), person=person, name=name or "Word judge")
        new = new.values(word_list=lexicon.name, digest=lexicon.digest, password=stored)
        new = new.values(tiles=lexicon._tiles.to_dict(), open=True, made=time.time())
        with self._database.writing() as db:
            return _view(db.execute(new.returning(stations)).one())

    def get(self, station: str) -> StationRead:
        return _view(self._row(station))

    def alphabet(self, station: str) -> Alphabet:
        return TileSet.from_dict(self._row(station).tiles).alphabet

    def judge(self, station: str, count: int, typed: str) -> Judgement:
        """Rule on the typed words, and log the challenge before returning the verdict."""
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
        if stored and not verify_password(password, stored):
            raise ForbiddenError("that is not this station's password")

    def leave(self, station: str, password: str) -> None:
        self.check_password(station, password)
        self.close(station, None)

    def close(self, station: str, person: int | None) -> None:
        """Close a station without its password. If `person` is given, they must have opened it."""
        own = update(stations).where(stations.c.id == station, _opened_by(person))
        with self._database.writing() as db:
            if not db.execute(own.values(open=False)).rowcount:
                raise NotFoundError("you have no such station")

    def log(self, person: int | None, word_list: str | None, count: int | None) -> JudgeLog:
        """Return a person's open stations and latest challenges, or everyone's for None."""
        wanted = [_opened_by(person)]
        if word_list:
            wanted.append(func.lower(stations.c.word_list) == word_list.lower())
        columns = *challenges.c["words", "acceptable", "made"], stations.c.word_list
        logged = select(*columns, stations.c.name.label("station"))
        logged = logged.join_from(challenges, stations).where(*wanted)
        running = select(stations).where(*wanted, stations.c.open).order_by(stations.c.made.desc())
        with self._database.reading() as db:
            rows = db.execute(logged.order_by(challenges.c.id.desc()).limit(count)).all()
            total = db.execute(select(func.count()).select_from(logged.subquery())).scalar_one()
            open_stations = list(map(_view, db.execute(running.limit(100))))
        read = (x._asdict() | {"words": x.words.split(), "made": to_datetime(x.made)} for x in rows)
        found = list(map(LoggedChallenge.model_validate, read))
        return JudgeLog(stations=open_stations, challenges=found, total=total)

    def _row(self, station: str) -> Row[Any]:
        if row := self._database.first(select(stations).filter_by(id=station, open=True), {}):
            return row
        raise NotFoundError("this station has been closed")


def station_owner_filter(person: Person) -> int | None:
    """Return the id whose stations a person may manage, or None for the owner, who manages all."""
    return None if person.owner else person.id


def log_csv(log: JudgeLog) -> bytes:
    rows = (
        (f"{x.made:%Y-%m-%d %H:%M:%S}", x.station, x.word_list, " ".join(x.words), verdict_text(x))
        for x in reversed(log.challenges)
    )
    return csv_bytes([("Time (UTC)", "Station", "Word list", "Words", "Verdict"), *rows])


def word_list_title(word_list: str) -> str:
    """Label the bundled list as unofficial, so that a director does not use it by mistake."""
    return f"{word_list} (unofficial)" if word_list == registry.BUNDLED else word_list


def verdict_text(judgement: Judgement) -> str:
    return "acceptable" if judgement.acceptable else "not acceptable"


def _opened_by(person: int | None) -> ColumnElement[bool]:
    return true() if person is None else stations.c.person == person


def _view(row: Row[Any]) -> StationRead:
    shown = {"locked": bool(row.password), "open": row.open, "made": to_datetime(row.made)}
    return StationRead(id=row.id, name=row.name, word_list=row.word_list, **shown)
