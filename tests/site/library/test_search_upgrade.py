"""Search text from before players were found by their seats loses its guests' names."""

import shutil
from contextlib import closing

from sqlalchemy import insert, select

from tilewright.site.core.database import upgrade
from tilewright.site.play.tables import games

DATABASES = ["sqlite"]


def test_a_guests_old_name_leaves_the_search_text(tmp_path):
    earlier = shutil.copytree(upgrade._MIGRATIONS, tmp_path / "migrations")
    [ours] = (earlier / "versions").glob("*_review_inputs.py")
    for file in (earlier / "versions").glob("0*.py"):
        if file.name >= ours.name:
            file.unlink()
    row = {"id": "g", "head": "", "version": 1, "revision": 1, "made": 0, "live": False}
    row |= {"lexicon": "open", "date": "", "search": "guest 12 bo guest zap"}
    with closing(upgrade.open_sqlite(tmp_path / "site.db", earlier)) as old, old.writing() as db:
        db.execute(insert(games), row)
    with closing(upgrade.open_sqlite(tmp_path / "site.db")) as new, new.reading() as db:
        assert db.scalar(select(games.c.search)) == "bo guest zap"
