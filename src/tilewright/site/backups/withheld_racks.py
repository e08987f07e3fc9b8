"""Keeps other players' secrets out of a backup that an owner downloads, and puts them back.

Encryption would not help, since an owner who can restore a backup can also decrypt it. So the
racks, notepads and unsent e-mails stay in the data folder, and the backup's games get random racks.
`restore` puts the true ones back if it finds them. On another computer it cannot, and the games go
on, unrated, with the random racks.

The live boards of other people's events lose their racks and their links in the same way.
"""

import gzip
import json
import logging
import re
import secrets
import sqlite3
import time
import zlib
from contextlib import closing
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.errors import InputError
from tilewright.files.disk import write_own_file
from tilewright.game import events as ev
from tilewright.game.hidden_tiles import without_hidden_tiles
from tilewright.game.redeal import redeal_hidden_tiles
from tilewright.game.saved_games import event_to_dict, game_from_dict
from tilewright.game.score_sheets.writer import score_sheet_rows
from tilewright.game.state import initial_state

FOLDER = "withheld"
_NOTE = "This game was restored from a backup without its hidden racks, so those were drawn again."
_UNRATED = "It is no longer rated."
_UPDATES = {
    "steps": "UPDATE steps SET events = ? WHERE game = ? AND number = ?",
    "notepads": "UPDATE seats SET notepad = ? WHERE game = ? AND seat = ?",
    "letters": "UPDATE outbox SET letter = ?, due = ? WHERE id = ?",
    "live sheets": """UPDATE live_board_versions SET "rows" = ?, record = ?, advice = ?
        WHERE event = ? AND pairing = ? AND number = ?""",
    "live keys": "UPDATE live_settings SET annotator_key = ?, commentator_key = ? WHERE event = ?",
}
_ADD_CHAT = "INSERT INTO remarks (game, person, room, text, made) VALUES (?, ?, 'players', ?, ?)"
_OTHERS_SEATS = """SELECT notepad, game, seat FROM seats JOIN games ON games.id = seats.game
    WHERE live AND person IS NOT ?"""
_OTHERS_EVENT = "event NOT IN (SELECT event FROM passes WHERE role = 'director' AND person = ?)"
_LIVE_SHEETS = f"""SELECT "rows", record, advice, event, pairing, number FROM live_board_versions
    JOIN live_boards USING (event, pairing) WHERE NOT is_over AND {_OTHERS_EVENT}"""
_LIVE_KEYS = f"""SELECT annotator_key, commentator_key, event FROM live_settings
    WHERE annotator_key NOTNULL AND {_OTHERS_EVENT}"""
_log = logging.getLogger("tilewright")


class Withheld(NamedTuple):
    """The secrets that were taken out of a backup, and the file where a restore looks for them."""

    path: Path
    content: bytes

    def store(self) -> None:
        self.path.parent.mkdir(mode=0o700, exist_ok=True)
        write_own_file(self.path, self.content)


def withhold(copy: Path, reader: int, folder: Path) -> Withheld | None:
    """Remove from a database copy the racks, notepads and e-mails that `reader` may not see."""
    with closing(sqlite3.connect(copy)) as db:
        notepads = db.execute(_OTHERS_SEATS, [reader]).fetchall()
        letters = db.execute("SELECT letter, due, id FROM outbox WHERE letter NOTNULL").fetchall()
        sheets, keys = (db.execute(x, [reader]).fetchall() for x in (_LIVE_SHEETS, _LIVE_KEYS))
        if not (notepads or letters or sheets or keys):
            return None
        hidden: dict[str, list[int]] = {}
        for _, game, seat in notepads:
            hidden.setdefault(game, []).append(seat)
        steps = [step for game, seats in hidden.items() for step in _redeal(db, game, seats)]
        db.executemany(_UPDATES["notepads"], [("", game, seat) for _, game, seat in notepads])
        db.executemany(_UPDATES["letters"], [(None, None, id) for _, _, id in letters])
        db.executemany(_UPDATES["live sheets"], [(*_public_sheet(x[1]), *x[3:]) for x in sheets])
        db.executemany(_UPDATES["live keys"], [(None, None, event) for _, _, event in keys])
        live = {"live sheets": sheets, "live keys": keys}
        kept = json.dumps({"steps": steps, "notepads": notepads, "letters": letters, **live})
        content = gzip.compress(kept.encode(), mtime=0)
        path = _path_for(content, folder)
        about = json.dumps({"file": path.name, "reader": reader, "games": list(hidden)})
        db.execute("INSERT INTO settings VALUES ('withheld', ?)", [about])
        db.commit()
        db.execute("VACUUM")  # or the racks would still be in the file's free pages
    return Withheld(path, content)


def put_back(copy: Path, folder: Path) -> None:
    """Put the withheld secrets back into a restored database, if the data folder has them.

    Otherwise make the affected games unrated, and say so in their chat.
    """
    with closing(sqlite3.connect(copy)) as db, db:
        row = db.execute("SELECT value FROM settings WHERE name = 'withheld'").fetchone()
        if row is None:
            return
        db.execute("DELETE FROM settings WHERE name = 'withheld'")
        about = json.loads(row[0])
        if kept := _read(folder, about["file"]):
            for part, rows in kept.items():
                db.executemany(_UPDATES[part], rows)
        elif about["games"]:
            for game in about["games"]:
                unrated = db.execute("UPDATE games SET rated = 0 WHERE id = ? AND rated", [game])
                text = f"{_NOTE} {_UNRATED}" if unrated.rowcount else _NOTE
                db.execute(_ADD_CHAT, [game, about["reader"], text, time.time()])
            _log.warning(
                "This backup was downloaded from Settings, and the racks of its games in progress "
                "stayed with the site, so those games go on, unrated, with racks drawn again. If "
                f"you still have the site's `{FOLDER}` folder, copy it into {folder} and restore "
                "again."
            )


def _path_for(content: bytes, folder: Path) -> Path:
    """Return the file for these secrets, which is an existing one if it has the same content.

    Its name is random, since a digest in the backup would let a reader test guesses at a rack.
    """
    for path in (folder / FOLDER).glob("*.json.gz"):
        if path.stat().st_size == len(content) and path.read_bytes() == content:
            return path
    return folder / FOLDER / f"{secrets.token_hex(8)}.json.gz"


def _read(folder: Path, name: str) -> Any:  # noqa: ANN401
    if not re.fullmatch(r"\w+\.json\.gz", name):
        return None
    try:
        return json.loads(gzip.decompress((folder / FOLDER / name).read_bytes()))
    except (FileNotFoundError, gzip.BadGzipFile, zlib.error, EOFError):
        return None


def _public_sheet(saved_game: str) -> tuple[str, str, None]:
    """Return a live board's rows, record and advice, as they would be had no rack been typed."""
    state, events = game_from_dict(record := json.loads(saved_game))
    public = without_hidden_tiles(events)
    rows = score_sheet_rows(initial_state(state.started).after(*public))
    record["events"] = list(map(event_to_dict, public))
    return json.dumps(list(map(asdict, rows))), json.dumps(record), None


def _redeal(db: sqlite3.Connection, game: str, seats: list[int]) -> list[tuple[str, str, int]]:
    """Replace these seats' racks with random tiles, and return the original rows of `steps`."""
    query = "SELECT events, game, number FROM steps WHERE game = ? ORDER BY number"
    steps = db.execute(query, [game]).fetchall()
    [head] = db.execute("SELECT head FROM games WHERE id = ?", [game]).fetchone()
    listed = [json.loads(events) for events, _, _ in steps]
    record = json.loads(head) | {"events": list(chain.from_iterable(listed))}
    try:
        state, events = game_from_dict(record)
    except InputError:
        return []  # nobody can play a damaged game, and it must not cost the others their backup
    replaced = redeal_hidden_tiles(state, events, seats, secrets.SystemRandom())
    replaced[-1].append(ev.Noted(_NOTE))
    remaining = iter(replaced)
    for (_, _, number), step in zip(steps, listed, strict=True):
        new = [event_to_dict(event) for some in islice(remaining, len(step)) for event in some]
        db.execute(_UPDATES["steps"], [json.dumps(new), game, number])
    return steps
