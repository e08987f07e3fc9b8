"""Published sites, and the removal of passwords that were imported from tsh."""

from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from tilewright.errors import InputError
from tilewright.site.core.settings import write_setting
from tilewright.tournament.action_log import decode_action, encode_action

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "publications",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("protocol", sa.Text(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("port", sa.Integer(), nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("folder", sa.Text(), nullable=False),
        sa.Column("password", sa.Text(), nullable=False),
        sa.Column("host_key", sa.Text(), nullable=False),
        sa.Column("automatic", sa.Boolean(), nullable=False),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.Column("requested", sa.Integer(), nullable=False),
        sa.Column("served", sa.Integer(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("files_digest", sa.Text(), nullable=False),
        sa.Column("succeeded", sa.Double(), nullable=True),
        sa.Column("sent", sa.Integer(), nullable=False),
        sa.Column("waiting", sa.Integer(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("worker", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("kind", "subject", name="publications_key"),
    )
    _remove_tsh_passwords()


def _remove_tsh_passwords() -> None:
    """Store each action that has tsh's own settings or fields again. Reading it drops passwords."""
    db = op.get_bind()
    actions = sa.table("actions", sa.column("event"), sa.column("number"), sa.column("line"))
    suspects = actions.c.line.like('%"tsh_lines"%') | actions.c.line.like('%"tags"%')
    for event, number, line in db.execute(sa.select(actions).where(suspects)).all():
        with suppress(InputError):
            if (clean := encode_action(decode_action(line))) != line:
                db.execute(
                    sa.update(actions).filter_by(event=event, number=number).values(line=clean)
                )
                write_setting(db, "has_held_passwords", True)
