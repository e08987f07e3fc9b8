"""Marks are the special `#note` lines in which Tilewright records what GCG has no line for.

A user's note must never be taken for a mark. So the writer escapes any note that looks like one,
and ends its marks with a seal, which is a checksum of the record. Version 0.1.0 did neither, and a
file may have been edited since it was written. In those files a note counts as a mark only where
the writer could have put it, and only if the moves agree with it.
"""

import re
import zlib
from collections.abc import Iterable

from tilewright.game.records.models import RecordedAction

LOST_TURN = "#unsuccessful-challenge"  # Woogles writes this one too
RACK_UNKNOWN = "#rack-unknown"
CHALLENGE_PENALTY = "#challenge-penalty"
DIRECTOR = "#director"
LEXICON = "#lexicon"
NAME = "#name"
RACK = "#rack"
LEFT = "#left"
ENDED = "#ended"
STAND_IN = "#stand-in"
EXACT = "#exact"
SEAL = "#tilewright"
# MAGPIE refuses a note before the first move, so such a note is written as a description.
OPENING_NOTE, OPENING_NOTE_GOES_ON = "#note", "#-"

# MAGPIE and Macondo also find a pragma or a move in the middle of a note.
_WORDS = (
    "unsuccessful-challenge|challenge-penalty|director|name|left|ended|stand-in|exact|note|-"
    "|player|title|description|id|rack|character-encoding|lexicon|game-type|tile|board-layout"
)
_PRAGMA = re.compile(rf"(#)(\\*+(?:{_WORDS}))")
_MOVE = re.compile(r"(?<!\S)([^\s>]*+>\S*:)(\\*+\s)")
_SEALED_MARKS = (STAND_IN, EXACT, RACK, LEFT, ENDED)


def escape(text: str) -> str:
    """Add a backslash wherever a user's text looks like a move, a pragma or a Tilewright note."""
    return _MOVE.sub(r"\1\\\2", _PRAGMA.sub(r"\1\\\2", text))


def unescape(text: str) -> str:
    def without_backslash(found: re.Match[str]) -> str:
        return found[1] + found[2].removeprefix("\\")

    return _PRAGMA.sub(without_backslash, _MOVE.sub(without_backslash, text))


def compute_seal(opening_notes: Iterable[str], actions: Iterable[RecordedAction]) -> str:
    """Return the note with a record's checksum, which ignores names, spacing and users' notes."""
    parts = [note for note in opening_notes if note.startswith(_SEALED_MARKS)]
    for action in actions:
        fields = action.kind, action.rack, action.square, action.tiles, action.score, action.total
        parts += map(str, fields)
        parts += (note for note in action.notes if note.startswith(_SEALED_MARKS))
    return f"{SEAL} {zlib.crc32(' '.join(parts).encode()):08x}"


def is_seal(note: str) -> bool:
    return bool(re.fullmatch(rf"{SEAL} [0-9a-f]{{8}}", note))
