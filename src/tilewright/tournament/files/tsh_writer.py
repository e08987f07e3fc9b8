"""Writes an event for tsh to go on with, or for NASPA to rate."""

import re
import unicodedata

from tilewright.errors import InputError, quoted
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.files.literals import Setting, Value, read_setting
from tilewright.tournament.files.t_file import t_lines
from tilewright.tournament.files.tsh_settings import PRIZE_KINDS, RATING_SYSTEMS, REALM_SYSTEMS
from tilewright.tournament.pairing.schedule import METHODS
from tilewright.tournament.pieces import Division
from tilewright.tournament.prizes import title
from tilewright.wording import listed

_WITHOUT_ACCENTS = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "’": "'", "‘": "'", "–": "-"}
    | dict(zip("øØłŁđĐı", "oOlLdDi", strict=True))
)
_NO_LIMIT = 99


def file_name(stem: str, ending: str) -> str:
    """Windows takes some names for devices, whatever their ending."""
    name = stem.lower() + ending
    return f"_{name}" if re.match(r"(con|prn|aux|nul|com\d|lpt\d)\.", name) else name


def division_file(event: Event, division: Division, notes: list[str]) -> bytes:
    text = _text(t_lines(event, division))
    _note_losses(event, notes)
    if not _is_latin(text):
        notes.append("Some names need UTF-8. Give tsh the setting tfile_encoding = 'utf8'.")
    return text.encode("latin-1" if _is_latin(text) else "utf-8")


def folder(event: Event, notes: list[str]) -> dict[str, bytes]:
    labels = _labels(event)
    texts = {file_name(labels[x.id], ".t"): _text(t_lines(event, x)) for x in event.all_divisions()}
    latin = all(map(_is_latin, texts.values()))
    lines = _config(event, notes) + [str(Setting("tfile_encoding", "", "utf8"))] * (not latin)
    config = _text(lines)
    files = {name: text.encode("latin-1" if latin else "utf-8") for name, text in texts.items()}
    return {"config.tsh": config.encode("ascii" if config.isascii() else "utf-8-sig"), **files}


def archive(event: Event, notes: list[str]) -> bytes:
    lines, labels = ["# tsh archive file", *_config(event, notes, secrets=False)], _labels(event)
    for division in event.all_divisions():
        marker = f"_file name={file_name(labels[division.id], '.t')}"
        lines += (f"#begin{marker}", *t_lines(event, division), f"#end{marker}")
    text = _text(lines)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def submission(event: Event, notes: list[str]) -> bytes:
    """NASPA's plain form, which is ASCII."""
    lines, labels = list[str](), _labels(event)
    for division in event.all_divisions():
        field = event.field(division)
        if len(field) < 4:
            notes.append(f"Division {division.name} has under four players, and may be refused.")
        lines += (f"#division {labels[division.id]}", "#ratingcheck off")
        for player, line in zip(field, t_lines(event, division, plain=True), strict=True):
            name = _ascii(player.name)
            if not name.isascii():
                raise InputError(
                    f"a NASPA submission is ASCII, and cannot hold {quoted(player.name)}. Rename "
                    "them as they are on NASPA's list"
                )
            if name != player.name:
                notes.append(f"{player.name} is written as {name}, since a submission is ASCII.")
            lines.append(name + line.removeprefix(player.name))
    if plain := [player.name for player in event.players.values() if "," not in player.name]:
        notes.append(f"NASPA writes names as Surname, Given. Check {listed(plain, 2)}.")
    return _text(lines).encode("ascii")


def _config(event: Event, notes: list[str], *, secrets: bool = True) -> list[str]:
    settings, labels, divisions = event.settings, _labels(event), event.all_divisions()
    systems = {ours: theirs for theirs, ours in reversed(RATING_SYSTEMS.items())}
    values: dict[str, Value | None] = {
        "event_name": settings.name,
        "event_date": f"{date:%B} {date.day}, {date.year}" if (date := settings.date) else None,
        "max_rounds": max(len(one.schedule) + one.final for one in divisions) or None,
        "rating_system": systems.get(settings.rating_system),
        "bye_spread": settings.bye_spread,
        "all_byes_tie": int(settings.bye_is_tie) or None,
        "spread_cap": [cap or 9999 for cap in settings.spread_caps] or None,
        "sum_before_spread": int(settings.ranking == "score") or None,
        "gibson": int(settings.gibson),
        "gibson_spread": [*settings.gibson_margins],
        "exagony": int(settings.teams_apart) or None,
        "team_rank_count_cap": settings.team_counts or None,
    }
    kept = [x for line in settings.tsh_lines if (x := read_setting(line.removeprefix("config")))]
    kept = [x for x in kept if x.key != "tfile_encoding" and (secrets or "password" not in x.key)]
    realm = next((str(x.value).lower() for x in kept if x.key == "realm"), None)
    if realm and REALM_SYSTEMS.get(realm, "naspa") == settings.rating_system:
        del values["rating_system"]  # tsh's own for the realm stands
    values = {"track_firsts": 1, "assign_firsts": 1} | values
    values = {key: value for key, value in values.items() if key not in {one.key for one in kept}}
    lines = [f"division {labels[one.id]} {file_name(labels[one.id], '.t')}" for one in divisions]
    lines += map(str, kept)
    lines += (str(Setting(key, "", value)) for key, value in values.items() if value is not None)
    for division in divisions:
        lines += _division_lines(event, division, labels[division.id], notes)
    if settings.ranking not in ("spread", "score"):
        notes.append("tsh will rank by wins and spread, and not as this event does.")
    _note_losses(event, notes)
    return lines


def _division_lines(event: Event, division: Division, label: str, notes: list[str]) -> list[str]:
    lines, unplanned = [], list[str]()
    if division.schedule:
        lines.append(str(Setting("max_div_rounds", label, len(division.schedule) + division.final)))
    if division.bands:
        lines.append(str(Setting("prize_bands", label, [*division.bands])))
    for round in range(stage.next_to_pair(event, division), len(division.schedule) + 1):
        step = division.schedule[round - 1]
        if command := {"swiss": "ns", "koth": "koth"}.get(step.method):
            source = max(round - 1 - step.lag, 0)
            limit = _NO_LIMIT * (command == "koth") if step.repeats is None else step.repeats
            lines.append(f"autopair {label} {source} {round} {command} {limit} {source} {label}")
        elif step.method != "manual":
            unplanned.append(f"{round} ({METHODS[step.method][0]})")
    if unplanned:
        notes.append(
            f"In division {division.name}, tsh is given no plan for round {listed(unplanned)}."
        )
    kinds = {ours: theirs for theirs, ours in PRIZE_KINDS.items()} | {"class": "rank"}
    for prize in division.prizes:
        if prize.kind not in kinds or " " in prize.band:
            notes.append(f"tsh is not given the prize for {title(prize).lower()}.")
            continue
        award = re.sub("['\"]", "", prize.award)
        award = award if re.fullmatch(r"\S+", award) else f"'{award}'"
        band = f" class={prize.band}" * (prize.kind == "class")
        lines.append(f"prize {kinds[prize.kind]} {prize.place} {label} {award}{band}")
    return lines


def _note_losses(event: Event, notes: list[str]) -> None:
    games = [game for seats in event.rounds.values() for game in seats.values()]
    players, settings = event.players.values(), event.settings
    losses = {
        "high words": any(game.words for game in games),
        "fixed boards": any(player.board for player in players),
        "absences that are planned for later rounds": any(
            max(absence.start - 2, (absence.back or 0) - 1) > len(event.card(player.id))
            or (absence.back is None and absence.start > len(event.card(player.id)) + 1)
            for player in players
            for absence in player.absences
        ),
        "a win, loss or tie with no opponent and no spread": any(
            (game.kind == "drawn" and not settings.bye_is_tie)
            or (game.kind in ("bye", "forfeit") and not game.scores[0])
            for game in games
            if game.scores
        ),
    }
    if lost := [what for what, has in losses.items() if has]:
        notes.append(f"tsh's files have no place for {listed(lost)}.")
    if any(division.final for division in event.divisions.values()):
        notes.append("tsh will count the games of a final as ordinary rounds.")


def _labels(event: Event) -> dict[int, str]:
    """A division's name in tsh is one word, and so is its file's."""
    names = {x.id: re.sub(r"\W", "", _ascii(x.name), flags=re.ASCII) for x in event.all_divisions()}
    if all(names.values()) and len({name.lower() for name in names.values()}) == len(names):
        return names
    return {id: f"D{number}" for number, id in enumerate(names, 1)}


def _ascii(name: str) -> str:
    parts = unicodedata.normalize("NFKD", name.translate(_WITHOUT_ACCENTS))
    return "".join(letter for letter in parts if not unicodedata.combining(letter))


def _is_latin(text: str) -> bool:
    return max(text, default="a") <= "\xff"


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
