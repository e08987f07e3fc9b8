"""Deletes the passwords that earlier versions stored when they imported tsh's files."""

import json

import sqlalchemy as sa
from alembic import op

from tilewright.tournament.passwords import lines_without_passwords

revision = "0015"
down_revision = "0014"

_FIELDS = {"settings": "tsh_lines", "players": "tags"}


def upgrade() -> None:
    db = op.get_bind()
    if db.dialect.name == "sqlite":
        db.execute(sa.text("PRAGMA secure_delete = ON"))  # or they would stay in the free pages
    actions = sa.table("actions", sa.column("event"), sa.column("number"), sa.column("line"))
    from_tsh = sa.or_(*(actions.c.line.contains(f'"{name}"') for name in _FIELDS.values()))
    for event, number, line in db.execute(sa.select(actions).where(from_tsh)).all():
        try:
            action = json.loads(line)
        except ValueError:
            continue  # A damaged event must not keep the rest of the site from opening.
        for entities in (action.get("removed", {}), action.get("added", {})):
            for kind, name in _FIELDS.items():
                for entity in (x for x in entities.get(kind, ()) if name in x):
                    entity[name] = list(lines_without_passwords(entity[name]))
        if action != json.loads(line):
            row = sa.update(actions).where(actions.c.event == event, actions.c.number == number)
            db.execute(row.values(line=json.dumps(action, separators=(",", ":"))))
