"""Clubs made of invented games, and their pages as plain values."""

import datetime
import json
from dataclasses import replace
from pathlib import Path

from hypothesis import strategies as st
from sqlalchemy import insert, update

from tilewright.club import results
from tilewright.club.club import Club
from tilewright.club.files.importer import plan_import
from tilewright.club.files.reader import read_history
from tilewright.club.models import ClubChange, ClubSettings, ClubState
from tilewright.club.pages import contents
from tilewright.rating.systems import SYSTEMS
from tilewright.sheets.options import LayoutCorrection, ReadOptions
from tilewright.site.clubs.tables import club_entries, clubs

NAMES = ["Ada Quill", "Bo Marsh", "Cy Okoro", "Di Tern", "Léa Moreau", "Flo Gant", "Gus Hale"]
DATES = [str(datetime.date(2029, 8, 31) + datetime.timedelta(x)) for x in (0, 1, 8, 123, 366, 800)]
BINGOS = ["RETA(I)NS 74", "QUiXOTE 91", "BLORTED 100", "STAINER"]
_SCORES = st.integers(298, 302) | st.integers(-20, 700) | st.just(0)
_BINGOS = st.lists(st.sampled_from(BINGOS), max_size=3).map(", ".join)


def _with_room_for_bingos(card):
    """A low score keeps only its first."""
    typed = zip(card.bingos, card.scores, strict=True)
    return card._replace(bingos=tuple(x if y >= 200 else x.split(",")[0] for x, y in typed))


_DETAILS = st.fixed_dictionaries(
    {
        "starter": st.sampled_from([None, 0, 1]),
        "counts": st.sampled_from([True, True, True, False]),
        "sheets": st.tuples(st.booleans(), st.booleans()),
        "note": st.sampled_from(["", "", "=1+1", 'a "close", game']),
    },
    optional={"word_list": st.just("Collins")},
)
INPUTS = st.builds(
    results.ResultInput,
    names=st.permutations(NAMES[:5]).map(lambda names: tuple(names[:2])),
    scores=st.tuples(_SCORES, _SCORES),
    bingos=st.tuples(_BINGOS, _BINGOS),
    details=_DETAILS,
).map(_with_room_for_bingos)
GAMES = st.lists(st.tuples(st.sampled_from(DATES), INPUTS), min_size=1, max_size=25)
SETTINGS = st.builds(
    ClubSettings,
    season_start=st.sampled_from([1, 9, 12]),
    minimum=st.integers(0, 4),
    games_counted=st.integers(0, 2),
    word_list=st.just("open"),
    system=st.sampled_from(sorted(SYSTEMS)),
    newcomer_rating=st.sampled_from([0, 1200]),
    rating_by_list=st.booleans(),
)


def state_of(games, settings=None):
    state = ClubState(settings or ClubSettings(word_list="open"))
    for date, card in games:
        state = state.apply(results.enter_results(state, date, [card]))
    return state


def typed_result(first, score, second, against, bingos=("", ""), **details):
    return results.ResultInput((first, second), (score, against), bingos, details)


def with_settings(state, **changes):
    return state.apply(ClubChange(settings=replace(state.settings, **changes)))


def read(content, columns=None, **told):
    corrections = (LayoutCorrection(tuple(columns.items()), complete=True),) if columns else ()
    content = content.encode() if isinstance(content, str) else content
    return read_history(content, ReadOptions(corrections=corrections, **told))


def imported(content, state=None, similar_rows="auto", **told):
    """The state afterwards, what was read, and what was made of it."""
    state = state or ClubState(ClubSettings(word_list="open"))
    history = read(content, **told)
    if history.doubt:
        raise history.doubt
    plan = plan_import(state, history, similar_rows)
    return state.apply(plan.change), history, plan


def rows_of_release(name):
    """Return the kind and entry of each row that version 0.1.0 stored for a club."""
    text = (Path(__file__).parent / "data" / "clubs" / f"{name}-0.1.0.jsonl").read_text("utf-8")
    return [(kind, json.dumps(entry)) for kind, entry in map(json.loads, text.splitlines())]


def store_rows_of_release(database, club, name):
    rows = [
        {"kind": kind, "entry": entry, "key": str(next(iter(json.loads(entry).values())))}
        for kind, entry in rows_of_release(name)
    ]
    with database.writing() as db:
        db.execute(insert(club_entries).values(club=club, revision=1), rows)
        db.execute(update(clubs).where(clubs.c.id == club).values(revision=1))


def id_of(state, name):
    return next(one.id for one in state.members.values() if one.name == name and not one.void)


def shown(state, name):
    """By title: a table as a list of rows by heading, and figures as a dictionary."""
    club = state if isinstance(state, Club) else Club(state)
    found = {}
    for part in contents.build_page(club, contents.resolve_page_name(club, name)).sections:
        if part.kind == "table":
            headings = [heading.lstrip("~>") for heading in part.headings]
            rows = ([getattr(cell, "text", cell) for cell in row] for row in part.rows)
            found[part.title] = [dict(zip(headings, row, strict=True)) for row in rows]
        elif part.kind == "figures":
            found[part.title or "figures"] = dict(part.pairs)
    return found
