"""Splits GCG text into games, and parses each game's pragmas (`#`) and lines of play (`>`)."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tilewright.errors import MalformedError, quoted
from tilewright.game.events import Player
from tilewright.game.gcg.marks import OPENING_NOTE, OPENING_NOTE_GOES_ON, SEAL
from tilewright.game.records.models import (
    DETAILS,
    MAX_GAMES_PER_FILE,
    MAX_LINES_OF_PLAY,
    GameRecord,
    RackLine,
    RecordedAction,
    RecordedActionKind,
)
from tilewright.game.rules import MAX_PLAYERS
from tilewright.game.state import MAX_EVENTS

MAX_FILE_LINES = 100_000
_SETTINGS = ("lexicon", "game-type", "board-layout", "tile-distribution", "tile", *DETAILS)
_IGNORED = ("character-encoding", "tile-set", "game-board", "style", "-")
_SEATS = {f"{word}{number}" for word in ("player", "rack") for number in range(10)}
_KNOWN = {"note", "incomplete", *_SETTINGS, *_IGNORED, *_SEATS}
_MAX_ACTION_LENGTH = 2000
_PRAGMA = re.compile(r"#(\S*+)\s*+(.*)", re.S)
# Matches where two files were concatenated without a line break between them.
_JOINED_FILES = re.compile(
    r"^((?:>|#rack\d )[^#\n]{1,200}+)(?=#(?:character-encoding|player1) )", re.MULTILINE
)

_RACK = r"(?:(?P<rack>[^\s()\d+-][^\s()]*+) )?"
_SCORE = r"(?P<score>\+-[0-9]{1,9}|[-+]?[0-9]{1,9})"
_TOTAL = r"(?: (?P<total>[-+]?[0-9]{1,9}))?(?: [^\s\d+-].*)?"
_SQUARE = r"(?P<square>[0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2})"
_BODIES: dict[RecordedActionKind, str] = {
    "play": rf"{_SQUARE} (?P<tiles>\S+) {_SCORE}",
    "withdrawal": rf"-- {_SCORE}",
    "pass": rf"-(?: {_SCORE})?",
    "exchange": rf"-(?P<tiles>[^\s-]+)(?: {_SCORE})?",
    "challenge": rf"\(challenge\) {_SCORE}",
    "time": rf"\(time\) {_SCORE}",
    "tiles": rf"\((?P<tiles>[^\s()]*)\) {_SCORE}",
}
_FORMS = [(kind, re.compile(_RACK + body + _TOTAL, re.I)) for kind, body in _BODIES.items()]


def split_games(text: str) -> list[tuple[int, str]]:
    """Return the text of each game, with the number of its first line."""
    if text.count("\n") > MAX_FILE_LINES:
        raise MalformedError(f"a GCG file may have at most {MAX_FILE_LINES:,} lines")
    lines = _JOINED_FILES.sub("\\1\n", text).split("\n")
    starts = [0]
    for start in _later_game_starts(lines):
        starts.append(start)
        if len(starts) > MAX_GAMES_PER_FILE:
            raise MalformedError(f"a file may hold at most {MAX_GAMES_PER_FILE:,} games")
    return [
        (start + 1, "\n".join(lines[start:end]).rstrip() + "\n")
        for start, end in pairwise([*starts, len(lines)])
    ]


def has_moves(text: str) -> bool:
    return re.search(r"^[ \t]*+>", text, re.MULTILINE) is not None


def is_stray_heading(text: str) -> bool:
    """Say whether GCG text has no moves and fewer than two `#player` lines, and so is no game."""
    return not has_moves(text) and text.lower().count("#player") < 2


def _later_game_starts(lines: list[str]) -> Iterator[int]:
    """Yield the index of the first line of each game after the first.

    A new game begins where a line such as `#player1` recurs after a move, or with a different name.
    The pragmas just above that line, such as `#title`, belong to the new game.
    """
    players: dict[str, list[str]] = {}
    has_begun, heading = False, None
    for at, line in enumerate(lines):
        name, *words = line.split(None, 2) or [""]
        name = name.lower()
        if name.startswith("#player") and name[1:] in _SEATS:
            if name in players and (has_begun or players[name] != words):
                yield at if heading is None else heading
                players, has_begun = {}, False
            players[name], heading = words, None
        elif name == "#character-encoding":
            heading = at
        elif name.startswith("#") and name[1:] in (*_SETTINGS, *_IGNORED):
            heading = at if heading is None and has_begun else heading
        elif name and name != "#incomplete":
            has_begun, heading = has_begun or name.startswith(">"), None


def parse_gcg(text: str, first_line: int = 1) -> GameRecord:
    """Parse one game's GCG. Tilewright's special `#note` lines are left as ordinary notes."""
    record = GameRecord()
    notes, note, note_count = record.opening_notes, list[str](), 0
    lines = text.rstrip().split("\n")
    last_line, has_seal = first_line + len(lines) - 1, f"{OPENING_NOTE} {SEAL} " in text
    for number, raw in enumerate(lines, first_line):
        line = raw.strip()
        name, value = _parse_pragma(line, has_seal)
        if name is None and line and not line.startswith(">") and _looks_like_a_move(record, line):
            raise MalformedError(f"{quoted(line)} looks like a move, but lacks its >", line=number)
        is_action = line.startswith(">") and (not note or _looks_like_a_move(record, line))
        if note and name not in _KNOWN and not is_action:
            note.append(value if name == OPENING_NOTE_GOES_ON else raw.rstrip())
            continue
        if note:
            notes.append("\n".join(note).rstrip())
        note = [value] if name == "note" else []
        note_count += len(note)
        if is_action:
            if action := _parse_action_line(record, number, line, last=number == last_line):
                record.lines.append(action)
                notes = action.notes
        elif name in _KNOWN:
            _apply_pragma(record, number, name, value)
        elif line and name is None:
            warning = f"{quoted(line)} is not part of a game, and was skipped"
            record.warnings.append((number, warning))
        if len(record.lines) + len(record.warnings) > MAX_LINES_OF_PLAY:
            cause = f"a game may have at most {MAX_LINES_OF_PLAY:,} lines of play"
            raise MalformedError(cause, line=number)
        if len(record.lines) + note_count > MAX_EVENTS:
            raise MalformedError(f"a game may have at most {MAX_EVENTS:,} events", line=number)
    if note:
        notes.append("\n".join(note).rstrip())
    if not record.players and not record.actions:
        raise MalformedError("this is not a GCG file: it has no #player1 line and no moves")
    return record


def parse_action(number: int, nickname: str, text: str) -> RecordedAction | None:
    """Parse what follows the nickname on a `>` line. Return None if it is not a move or score."""
    text = text.replace("\u2212", "-").replace("\u2013", "-")
    for kind, form in _FORMS if len(text) <= _MAX_ACTION_LENGTH else ():
        if found := form.fullmatch(text):
            parts = found.groupdict()
            score, total = parts["score"], parts["total"]
            if kind in ("pass", "exchange") and score and not total and score[0] != "+":
                score, total = None, score  # a pass or exchange may give only its total
            return RecordedAction(
                number,
                nickname,
                kind,
                "" if parts["rack"] == "UNKNOWN" else parts["rack"] or "",
                parts.get("square") or "",
                parts.get("tiles") or "",
                int(score.removeprefix("+")) if score else None,
                int(total) if total else None,
                "-" in (score or ""),
            )
    return None


def _parse_pragma(line: str, has_seal: bool) -> tuple[str | None, str]:
    """Return a pragma's name and value. A `#description` that holds a note counts as a note."""
    if not (found := _PRAGMA.match(line)):
        return None, ""
    name, value = found[1].lower(), found[2]
    if has_seal and name == "description":
        mark, _, rest = value.partition(" ")
        if mark in (OPENING_NOTE, OPENING_NOTE_GOES_ON):
            return "note" if mark == OPENING_NOTE else mark, rest
    return name, value


def _apply_pragma(record: GameRecord, number: int, name: str, value: str) -> None:
    if name == "tile":
        record.longer_tiles += value.split()[:1]
    elif name in _SETTINGS:
        record.settings[name] = " ".join(value.split())
    elif name == "incomplete" and value:
        record.lines.append(RackLine(number, None, value))
    elif name.startswith(("player", "rack")):
        seat = int(name[-1]) - 1
        if not 0 <= seat < MAX_PLAYERS:
            raise MalformedError(f"players are numbered 1 to {MAX_PLAYERS}", line=number)
        if name.startswith("rack"):
            record.lines.append(RackLine(number, seat, value))
            return
        if not value:
            raise MalformedError(f"#{name} needs a nickname and a name", line=number)
        nickname, *rest = value.split()
        record.players[seat] = Player(nickname, " ".join(rest) or nickname)


def _looks_like_a_move(record: GameRecord, line: str) -> bool:
    """Say whether a line is a move, even a damaged one, and not more of the note above it."""
    body = line[:_MAX_ACTION_LENGTH].removeprefix(">").lstrip()
    if line.startswith(">"):
        _, rest = _split_nickname(record, f">{body}")
        if any(form.fullmatch(rest) for _, form in _FORMS):
            return True
    for player in record.players.values():
        if body.startswith(player.nickname):
            rest = " ".join(body.removeprefix(player.nickname).removeprefix(":").split())
            if body.startswith(f"{player.nickname}:") and line[0] == ">" and re.search(r"\d", rest):
                return True
            if re.search(r"[-+]\d+ -?\d+$", rest) and any(f.fullmatch(rest) for _, f in _FORMS):
                return True
    return False


def _split_nickname(record: GameRecord, line: str) -> tuple[str, str]:
    body = line[1:].lstrip()
    known = (p.nickname for p in record.players.values() if body.startswith(f"{p.nickname}:"))
    nickname = max(known, key=len, default=body.partition(":")[0])
    return nickname.strip(), " ".join(body[len(nickname) + 1 :].split())


def _parse_action_line(
    record: GameRecord, number: int, line: str, *, last: bool
) -> RecordedAction | None:
    nickname, rest = _split_nickname(record, line)
    if nickname and (action := parse_action(number, nickname, rest)):
        return action
    if last and "@-" in line:  # a known converter ends its files with a garbled line
        record.warnings.append((number, "the last line is garbled, and was skipped"))
        return None
    raise MalformedError(
        f"{quoted(line)} is not a move. A play reads like >ann: ACHIRST 8G CAT +10 10", line=number
    )
