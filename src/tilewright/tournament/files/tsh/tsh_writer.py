"""Exports an event as tsh's files, or as a submission for NASPA to rate."""

import re
import unicodedata

from tilewright.errors import InputError, quoted
from tilewright.files.code_pages import WESTERN
from tilewright.files.file_names import avoid_device_name
from tilewright.files.text import codec_name
from tilewright.tournament.event import Event
from tilewright.tournament.files.tsh import config_writer
from tilewright.tournament.files.tsh.perl_values import ConfigSetting
from tilewright.tournament.files.tsh.realms import python_encoding
from tilewright.tournament.files.tsh.t_file import t_lines
from tilewright.tournament.models import Division
from tilewright.wording import join_names

_WITHOUT_ACCENTS = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "’": "'", "‘": "'", "–": "-"}
    | dict(zip("øØłŁđĐı", "oOlLdDi", strict=True))
)


def file_name(stem: str, ending: str) -> str:
    """Make a file name, avoiding those such as `con.t` that Windows reserves for devices."""
    return avoid_device_name(stem.lower() + ending)


def division_file(event: Event, division: Division, notes: list[str]) -> bytes:
    """Write one `.t` file, in the encoding that the event's own `config.tsh` makes tsh expect."""
    text = _text(t_lines(event, division))
    config_writer.note_misread_byes(event, notes)
    expected = python_encoding(config_writer.kept_value(event, "tfile_encoding") or "isolatin1")
    try:
        content = text.encode(codec := codec_name(expected))
    except (UnicodeEncodeError, InputError):
        notes.append("Some names need UTF-8. Give tsh the setting tfile_encoding = 'utf8'.")
        return text.encode()
    if not text.isascii() and codec not in ("utf-8", *WESTERN):
        notes.append(
            f"The file is in {codec}, as the event's config.tsh expects. To read it away from "
            "that file, name this encoding."
        )
    return content


def event_folder(event: Event, notes: list[str]) -> dict[str, bytes]:
    labels = _labels(event)
    texts = {file_name(labels[x.id], ".t"): _text(t_lines(event, x)) for x in event.all_divisions()}
    lines = _config(event, notes)
    is_ascii = all(map(str.isascii, texts.values()))
    if config_writer.kept_value(event, "tfile_encoding") or not is_ascii:
        lines.append(str(ConfigSetting("tfile_encoding", "", "utf8")))
    files = {name: text.encode() for name, text in texts.items()}
    return {"config.tsh": _marked_if_unicode(_text(lines)), **files}


def archive(event: Event, notes: list[str]) -> bytes:
    lines, labels = ["# tsh archive file", *_config(event, notes)], _labels(event)
    for division in event.all_divisions():
        marker = f"_file name={file_name(labels[division.id], '.t')}"
        lines += (f"#begin{marker}", *t_lines(event, division), f"#end{marker}")
    return _marked_if_unicode(_text(lines))


def naspa_submission(event: Event, notes: list[str]) -> bytes:
    """Write the plain ASCII file that NASPA takes for rating."""
    lines, labels, names = list[str](), _labels(event), _ascii_names(event, notes)
    for division in event.all_divisions():
        field = event.field(division)
        lines += (f"#division {labels[division.id]}", "#ratingcheck off")
        for player, line in zip(field, t_lines(event, division, plain=True), strict=True):
            lines.append(names[player.id] + line.removeprefix(player.name))
    if small := [x.name for x in event.all_divisions() if len(event.field(x)) < 4]:
        notes.append(f"A division of under four players may be refused: {join_names(small)}.")
    if plain := [player.name for player in event.players.values() if "," not in player.name]:
        notes.append(f"NASPA writes names as Surname, Given. Check {join_names(plain, 2)}.")
    config_writer.note_misread_byes(event, notes)
    return _text(lines).encode("ascii")


def _ascii_names(event: Event, notes: list[str]) -> dict[int, str]:
    names = {player.id: _ascii(player.name) for player in event.players.values()}
    holders: dict[str, int] = {}
    for id, name in names.items():
        if not name.isascii() or holders.setdefault(name.lower(), id) != id:
            fault = "cannot tell another player from" if name.isascii() else "cannot hold"
            raise InputError(
                f"a NASPA submission is ASCII, and {fault} {quoted(event.players[id].name)}. "
                "Rename them as they are on NASPA's list"
            )
    respelled = [player for player in event.players.values() if names[player.id] != player.name]
    if changed := [f"{player.name} is written as {names[player.id]}" for player in respelled]:
        notes.append(f"A submission is ASCII, so {join_names(changed, 3)}.")
    return names


def _config(event: Event, notes: list[str]) -> list[str]:
    labels = _labels(event)
    declared = [f"division {label} {file_name(label, '.t')}" for label in labels.values()]
    return declared + config_writer.config_lines(event, labels, notes)


def _marked_if_unicode(text: str) -> bytes:
    """Encode a config, with the byte-order mark that tsh needs if it is not ASCII."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _labels(event: Event) -> dict[int, str]:
    """Return each division's name in tsh, which must be one word and also names its file."""
    names = {x.id: re.sub(r"\W", "", _ascii(x.name), flags=re.ASCII) for x in event.all_divisions()}
    if all(names.values()) and len({name.lower() for name in names.values()}) == len(names):
        return names
    return {id: f"D{number}" for number, id in enumerate(names, 1)}


def _ascii(name: str) -> str:
    parts = unicodedata.normalize("NFKD", name.translate(_WITHOUT_ACCENTS))
    return "".join(letter for letter in parts if not unicodedata.combining(letter))


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
