"""Gives each person on a rating list an id.

Until now a list grouped its players by name each time it was worked out. This stores that grouping,
so that no figure changes. It has its own copy of the rules, since the program's will change.
"""

import hashlib
import json
import re
import unicodedata
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_lists = sa.table(
    "rating_lists", sa.column("id"), sa.column("start", sa.JSON), sa.column("events", sa.JSON)
)
_events = sa.table("events", sa.column("id"), sa.column("date"), sa.column("made"))
_actions = sa.table("actions", sa.column("event"), sa.column("number"), sa.column("line", sa.Text))


def upgrade() -> None:
    people = op.create_table(
        "rated_people",
        sa.Column("list", sa.Text(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("page", sa.Text(), nullable=False),
        sa.Column("membership", sa.Text(), nullable=False),
        sa.Column("aliases", sa.JSON(), nullable=False),
        sa.Column("apart_from", sa.JSON(), nullable=False),
        sa.Column("merged_into", sa.Integer(), nullable=True),
        sa.Column("merge_order", sa.Integer(), nullable=False),
        sa.Column("overrides", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["list"], ["rating_lists.id"], name="rated_people_list", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("list", "id", name="rated_people_key"),
    )
    players = op.create_table(
        "rated_players",
        sa.Column("list", sa.Text(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("player", sa.Integer(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("membership", sa.Text(), nullable=False),
        sa.Column("filled_as", sa.Integer(), nullable=True),
        sa.Column("doubt", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["list"], ["rating_lists.id"], name="rated_players_list", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["event"], ["events.id"], name="rated_players_event", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("list", "event", "player", name="rated_players_key"),
    )
    db = op.get_bind()
    for row in db.execute(sa.select(_lists)).all():
        grouping = _Grouping(row.id)
        start: dict[str, list[object]] = {
            str(grouping.person_named(name)): [name, "", [], None, *figures]
            for name, figures in row.start.items()
        }
        events = db.execute(sa.select(_events).where(_events.c.id.in_(row.events)))
        for event in sorted(events, key=lambda one: (not one.date, one.date or "", one.made)):
            grouping.add_event(event.id, _players_of(db, event.id))
        db.execute(sa.update(_lists).where(_lists.c.id == row.id).values(start=start))
        for table, rows in ((people, grouping.people), (players, grouping.players)):
            if rows:
                db.execute(sa.insert(table), rows)


class _Grouping:
    def __init__(self, list_id: str) -> None:
        self.people: list[dict[str, Any]] = []
        self.players: list[dict[str, Any]] = []
        self._list = list_id
        self._ids: dict[str, int] = {}
        self._numbers: dict[int, str] = {}

    def person_named(self, name: str) -> int:
        if (key := _person_key(name)) not in self._ids:
            self._ids[key] = self._new_person(name)
        return self._ids[key]

    def add_event(self, event: str, players: list[dict[str, Any]]) -> None:
        """Link each player to a person, and flag any name that seems to cover two people."""
        divisions: dict[int, int] = {}
        for player in players:
            name, membership = player["name"], player.get("membership", "")
            person, doubt = self.person_named(name), ""
            if divisions.get(person) == player["division"]:  # such a list could not be shown
                person = self._new_person(name, f"-{len(self.people) + 1}")
            elif person in divisions:
                doubt = "twice"
            number = _membership_key(membership)
            if number and not doubt and self._numbers.setdefault(person, number) != number:
                doubt = "number"
            divisions[person] = player["division"]
            self.players.append(
                {"list": self._list, "event": event, "player": player["id"], "person": person}
                | {"name": name, "membership": membership, "filled_as": None, "doubt": doubt}
            )

    def _new_person(self, name: str, page_ending: str = "") -> int:
        page = f"player-{hashlib.sha256(_person_key(name).encode()).hexdigest()[:12]}{page_ending}"
        self.people.append(
            {"list": self._list, "id": len(self.people) + 1, "name": name, "page": page}
            | {"membership": "", "aliases": [], "apart_from": []}
            | {"merged_into": None, "merge_order": 0, "overrides": []}
        )
        return len(self.people)


def _players_of(db: sa.Connection, event: str) -> list[dict[str, Any]]:
    """Replay an event's stored actions, and return its players by division."""
    players: dict[int, dict[str, Any]] = {}
    lines = sa.select(_actions.c.line).where(
        _actions.c.event == event, _actions.c.line.contains('"players":[{')
    )
    for action in map(json.loads, db.scalars(lines.order_by(_actions.c.number))):
        for player in action.get("removed", {}).get("players", ()):
            players.pop(player["id"], None)
        for player in action.get("added", {}).get("players", ()):
            players[player["id"]] = player
    return sorted(players.values(), key=lambda player: (player["division"], player["id"]))


def _person_key(name: str) -> str:
    surname, comma, given = name.partition(",")
    name = f"{given.strip()} {surname.strip()}".strip() if comma else name
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def _membership_key(membership: str) -> str:
    key = re.sub(r"(?<!\d)0+", "", re.sub(r"[\W_]", "", membership.casefold()))
    return key if any(map(str.isdigit, key)) else ""
