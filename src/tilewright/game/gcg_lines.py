"""Splits a GCG file into its heading and its lines of play, without yet making sense of them."""

import codecs
import re
from dataclasses import dataclass, field
from typing import Literal

from tilewright.errors import MalformedError, quoted
from tilewright.files.text import decode
from tilewright.game.events import Player
from tilewright.game.position import MOST_PLAYERS

MOST_LINES_OF_PLAY = 5000
DETAILS = ("title", "description", "id")
_SETTINGS = ("lexicon", "game-type", "board-layout", "tile-distribution", "tile", *DETAILS)
_IGNORED = ("character-encoding", "tile-set", "game-board", "style", "-")
_LONGEST_EVENT = 2000

Kind = Literal["play", "pass", "exchange", "withdrawal", "challenge", "time", "tiles"]
_RACK = r"(?:(?P<rack>[^\s()\d+-][^\s()]*+) )?"
_SCORE = r"(?P<score>\+-[0-9]{1,9}|[-+]?[0-9]{1,9})"
_TOTAL = r"(?: (?P<total>[-+]?[0-9]{1,9}))?(?: [^\s\d+-].*)?"
_SQUARE = r"(?P<square>[0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2})"
_BODIES: dict[Kind, str] = {
    "play": rf"{_SQUARE} (?P<tiles>\S+) {_SCORE}",
    "withdrawal": rf"-- {_SCORE}",
    "pass": rf"-(?: {_SCORE})?",
    "exchange": rf"-(?P<tiles>[^\s-]+)(?: {_SCORE})?",
    "challenge": rf"\(challenge\) {_SCORE}",
    "time": rf"\(time\) {_SCORE}",
    "tiles": rf"\((?P<tiles>[^\s()]*)\) {_SCORE}",
}
_FORMS = [(kind, re.compile(_RACK + body + _TOTAL, re.I)) for kind, body in _BODIES.items()]


@dataclass
class Action:
    """A line that starts with `>`."""

    line: int
    nickname: str
    kind: Kind
    rack: str
    square: str
    tiles: str
    score: int | None
    total: int | None
    negative: bool  # tells a deduction of 0 from a bonus of 0
    notes: list[str] = field(default_factory=list)


@dataclass
class RackLine:
    line: int
    seat: int | None  # None for the player on turn
    rack: str


@dataclass
class Record:
    players: dict[int, Player] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    longer_tiles: list[str] = field(default_factory=list)
    opening_notes: list[str] = field(default_factory=list)
    lines: list[Action | RackLine] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)


def split_gcg(content: bytes) -> Record:
    text = decode(content, "a GCG file", _declared_encoding(content))
    record = Record()
    notes = record.opening_notes
    note: list[str] = []
    lines = text.rstrip().split("\n")
    for number, raw in enumerate(lines, 1):
        line = raw.strip()
        pragma = re.match(r"#(\S*+)\s*+(.*)", line, re.S)
        name = pragma[1].lower() if pragma else ""
        known = name in ("note", "incomplete", *_SETTINGS, *_IGNORED) or re.fullmatch(
            r"(player|rack)\d", name
        )
        if name == "note" and pragma and re.fullmatch(r"#lexicon \S+", pragma[2]):
            record.settings.setdefault("lexicon", pragma[2].split()[1])
            continue
        is_action = line.startswith(">") and (not note or _looks_like_a_move(record, line))
        if not is_action and not pragma and _looks_like_a_move(record, line):
            raise MalformedError(f"{quoted(line)} looks like a move, but lacks its >", line=number)
        if note and not known and not is_action:
            note.append(raw.rstrip())
            continue
        if note:
            notes.append("\n".join(note).rstrip())
        note = [pragma[2]] if pragma and name == "note" else []
        if is_action:
            if action := _action(record, number, line, last=number == len(lines)):
                record.lines.append(action)
                notes = action.notes
        elif pragma and known:
            _pragma(record, number, name, pragma[2])
        elif line and not pragma:
            record.warnings.append(
                (number, f"{quoted(line)} is not part of a game, and was skipped")
            )
        if len(record.lines) + len(record.warnings) + len(notes) > MOST_LINES_OF_PLAY:
            raise MalformedError(
                f"a game may have at most {MOST_LINES_OF_PLAY:,} lines", line=number
            )
    if note:
        notes.append("\n".join(note).rstrip())
    if not record.players and not any(isinstance(line, Action) for line in record.lines):
        raise MalformedError("this is not a GCG file: it has no #player1 line and no moves")
    return record


def _declared_encoding(content: bytes) -> str | None:
    """It matters only if the file is not UTF-8: editors save it so without changing this line."""
    found = re.match(rb"\s*+#character-encoding[ \t]+([\w-]{1,30})", content, re.IGNORECASE)
    try:
        name = codecs.lookup(found[1].decode()).name if found else ""
    except LookupError:
        return None
    return name if name.startswith(("iso8859", "cp", "mac", "koi")) else None


def _pragma(record: Record, number: int, name: str, value: str) -> None:
    if name == "tile":
        record.longer_tiles += value.split()[:1]
    elif name in _SETTINGS:
        record.settings[name] = " ".join(value.split())
    elif name == "incomplete" and value:
        record.lines.append(RackLine(number, None, value))
    elif name.startswith(("player", "rack")):
        seat = int(name[-1]) - 1
        if not 0 <= seat < MOST_PLAYERS:
            raise MalformedError(f"players are numbered 1 to {MOST_PLAYERS}", line=number)
        if name.startswith("rack"):
            record.lines.append(RackLine(number, seat, value))
            return
        if not value:
            raise MalformedError(f"#{name} needs a nickname and a name", line=number)
        nickname, *rest = value.split()
        player = Player(nickname, " ".join(rest) or nickname)
        if record.players.setdefault(seat, player) != player:
            raise MalformedError(
                f"a second #{name}: is there more than one game here?", line=number
            )


def _looks_like_a_move(record: Record, line: str) -> bool:
    """Also a damaged one, which must not vanish into the note before it."""
    body = line[:_LONGEST_EVENT].removeprefix(">").lstrip()
    _, rest = _split_nickname(record, f">{body}")
    if line.startswith(">") and any(form.fullmatch(rest) for _, form in _FORMS):
        return True
    for player in record.players.values():
        if body.startswith(player.nickname):
            rest = " ".join(body.removeprefix(player.nickname).removeprefix(":").split())
            if body.startswith(f"{player.nickname}:") and line[0] == ">" and re.search(r"\d", rest):
                return True
            if re.search(r"[-+]\d+ -?\d+$", rest) and any(f.fullmatch(rest) for _, f in _FORMS):
                return True
    return False


def _split_nickname(record: Record, line: str) -> tuple[str, str]:
    body = line[1:].lstrip()
    nicknames = sorted(
        (player.nickname for player in record.players.values()), key=len, reverse=True
    )
    nickname = next((n for n in nicknames if body.startswith(f"{n}:")), body.partition(":")[0])
    return nickname.strip(), " ".join(body[len(nickname) + 1 :].split())


def _action(record: Record, number: int, line: str, *, last: bool) -> Action | None:
    nickname, rest = _split_nickname(record, line)
    rest = rest.replace("\u2212", "-").replace("\u2013", "-")
    for kind, form in _FORMS if len(line) <= _LONGEST_EVENT and nickname else ():
        if found := form.fullmatch(rest):
            parts = found.groupdict()
            score, total = parts["score"], parts["total"]
            if kind in ("pass", "exchange") and score and not total and score[0] != "+":
                score, total = None, score  # these may give a total and no score
            return Action(
                number,
                nickname,
                kind,
                "" if (parts["rack"] or "") == "UNKNOWN" else parts["rack"] or "",
                parts.get("square") or "",
                parts.get("tiles") or "",
                int(score.removeprefix("+")) if score else None,
                int(total) if total else None,
                "-" in (score or ""),
            )
    if last and "@-" in line:  # one converter ends its logs this way
        record.warnings.append((number, "the last line is garbled, and was skipped"))
        return None
    raise MalformedError(
        f"{quoted(line)} is not a move. A play reads like >ann: ACHIRST 8G CAT +10 10", line=number
    )
