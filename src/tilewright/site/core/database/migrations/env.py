"""Alembic runs this inside the one transaction that `upgrade.py` has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
