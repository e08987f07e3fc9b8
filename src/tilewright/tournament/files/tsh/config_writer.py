"""Writes a `config.tsh` that makes tsh rank, rate and pair an event as Tilewright does."""

import re
from typing import TypeVar

from tilewright.tournament import ratings
from tilewright.tournament.event import Event
from tilewright.tournament.files.tsh import realms
from tilewright.tournament.files.tsh.pairing_rules import PAIRING_RULES
from tilewright.tournament.files.tsh.perl_values import ConfigSetting, PerlValue, read_settings
from tilewright.tournament.files.tsh.realms import is_on
from tilewright.tournament.files.tsh.schedule_writer import autopair_lines, schedule_values
from tilewright.tournament.files.tsh.settings import PRIZE_KINDS
from tilewright.tournament.models import Division, EventSettings
from tilewright.tournament.prizes import prize_title
from tilewright.wording import join_names

T = TypeVar("T")
_NO_CAP = 9999
_ALWAYS_WRITTEN = ("bye_spread", "gibson")  # other settings are left out while they are off


def kept_value(event: Event, key: str, division: str = "") -> PerlValue | None:
    """Return a setting from the event's imported `config.tsh`, or else its tsh realm's default."""
    values = {(setting.key, setting.division.upper()): setting.value for setting in _kept(event)}
    usual = realms.realm_settings(values.get(("realm", ""), realms.DEFAULT_REALM))
    return values.get((key, division.upper()), usual.get(key))


def config_lines(event: Event, labels: dict[int, str], notes: list[str]) -> list[str]:
    """Return the lines of a `config.tsh`, except those for its divisions' files and encoding."""
    values = _values(event, notes) | _pairing_values(event, notes) | schedule_values(event, notes)
    replaced = {key for key, value in values.items() if value is not None}
    replaced |= {"tfile_encoding", "division_rating_system"}
    kept = [setting for setting in _kept(event) if setting.key not in replaced]
    realm = realms.realm_settings(kept_value(event, "realm") or realms.DEFAULT_REALM)
    lines = list(map(str, kept))
    lines += (
        str(ConfigSetting(key, "", value))
        for key, value in values.items()
        if value is not None and (is_on(value) or key in _ALWAYS_WRITTEN or key in realm)
    )
    for division in event.all_divisions():
        lines += _division_lines(event, division, labels[division.id], notes)
    return lines


def note_misread_byes(
    event: Event, notes: list[str], *, all_byes_tie: bool = False, zero_byes_tie: bool = False
) -> None:
    """Add a note naming the byes and forfeits that tsh would count differently from us."""
    misread = []
    for game in event.all_games():
        if game.kind != "game" and game.scores:
            zero = zero_byes_tie or bool(game.penalties)
            if game.kind != realms.kind_in_tsh(game.scores[0], all_byes_tie, zero):
                misread.append(f"{event.names(game)} in round {game.round}")
    if misread:
        notes.append(
            "A round with no opponent is judged there by its spread alone, so the win, loss or "
            f"tie will differ for {join_names(misread, 2)}."
        )


def _kept(event: Event) -> list[ConfigSetting]:
    lines = (line.removeprefix("config") for line in event.settings.tsh_lines)
    return [setting for line in lines for setting in read_settings(line) or ()]


def _values(event: Event, notes: list[str]) -> dict[str, PerlValue | None]:
    settings, date = event.settings, event.settings.date
    alone = [game for game in event.all_games() if game.kind != "game" and game.scores]
    without = {game.kind for game in alone if game.scores[0] == 0}
    of_divisions = [event.settings_for(id) for id in event.divisions]
    caps = _shared([x.spread_caps for x in of_divisions], settings.spread_caps, "spread cap", notes)
    spread = _shared([x.bye_spread for x in of_divisions], settings.bye_spread, "bye spread", notes)
    every = settings.bye_is_tie and spread > 0
    zero = not settings.bye_is_unplayed and (
        without == {"drawn"}
        or (settings.bye_is_tie and not spread)
        or ("unplayed" not in without and is_on(kept_value(event, "zero_byes_tie")))
    )
    if not (spread or zero or settings.bye_is_unplayed):
        notes.append("In tsh, a bye with no spread is neither a win nor a loss.")
    note_misread_byes(event, notes, all_byes_tie=every, zero_byes_tie=zero)
    if settings.ranking == "score" and alone and not settings.byes_in_total:
        notes.append("tsh adds the spread of a bye to a total score, so its standings may differ.")
    return {
        "event_name": settings.name,
        "event_date": f"{date:%B} {date.day}, {date.year}" if date else None,
        "max_rounds": max(len(x.schedule) + x.final for x in event.divisions.values()) or None,
        "rating_system": _system(settings.rating_system, kept_value(event, "rating_system"), notes),
        "bye_spread": 0 if settings.bye_is_unplayed else spread,
        "all_byes_tie": int(every),
        "zero_byes_tie": int(zero),
        "spread_cap": [cap or _NO_CAP for cap in caps] if any(caps) else 0,
        "sum_before_spread": int(settings.ranking == "score"),
        "gibson": "strict" if settings.gibson and settings.gibson_repeats else int(settings.gibson),
        "gibson_spread": [*settings.gibson_margins],
        "exagony": int(settings.teams_apart) or [*settings.teams_apart_rounds] or 0,
        "team_rank_count_cap": settings.team_counts or None,
    }


def _shared(of_divisions: list[T], usual: T, what: str, notes: list[str]) -> T:
    """Return a setting that tsh has only for the whole event, noting if the divisions differ."""
    if len(set(of_divisions)) == 1:
        return of_divisions[0]
    notes.append(
        f"tsh has one {what} for all the divisions, and is given the event's. So a division that "
        "has its own may get other standings there."
    )
    return usual


def _pairing_values(event: Event, notes: list[str]) -> dict[str, PerlValue | None]:
    """Return tsh's settings for our rules of pairing.

    Version 0.1.0 kept such settings without following them. They stand until ours is changed.
    """
    values, kept = dict[str, PerlValue | None](), {x.key for x in _kept(event) if not x.division}
    for rule in PAIRING_RULES:
        ours = rule.write(event.settings)
        if kept.isdisjoint(rule.keys) or ours != rule.write(EventSettings()):
            values |= zip(rule.keys, ours, strict=True)
    if event.settings.bye_among > 1 and event.settings.bye_order != "lowest":
        notes.append("When the bye is kept to the last few players, tsh takes the lowest first.")
    return values


def _system(ours: str, brought: PerlValue | None, notes: list[str]) -> PerlValue | None:
    """Return tsh's name for a rating system, preferring the name that the event came with."""
    if is_on(brought) and realms.nearest_system(brought or "") == ours:
        return brought
    theirs = next((name for name, same in realms.RATING_SYSTEMS.items() if same == ours), None)
    if theirs is None and (note := f"tsh has no rating system like {ours}.") not in notes:
        notes.append(note)
    return theirs


def _division_lines(event: Event, division: Division, label: str, notes: list[str]) -> list[str]:
    values: dict[str, PerlValue | None] = {
        "max_div_rounds": len(division.schedule) + division.final,
        "prize_bands": [*division.bands],
    }
    brought = kept_value(event, "division_rating_system", division.name)
    if brought or division.rating_system:
        system = ratings.system_name(event, division)
        values["division_rating_system"] = _system(system, brought, notes)
    lines = [str(ConfigSetting(key, label, value)) for key, value in values.items() if value]
    return lines + autopair_lines(event, division, label, notes) + _prizes(division, label, notes)


def _prizes(division: Division, label: str, notes: list[str]) -> list[str]:
    kinds = {ours: theirs for theirs, ours in PRIZE_KINDS.items()} | {"class": "rank"}
    lines, lost = [], []
    for prize in division.prizes:
        if prize.kind not in kinds or " " in prize.band:
            lost.append(prize_title(prize).lower())
            continue
        award = re.sub("['\"]", "", prize.award)
        award = award if re.fullmatch(r"\S+", award) else f"'{award}'"
        band = f" class={prize.band}" if prize.kind == "class" else ""
        lines.append(f"prize {kinds[prize.kind]} {prize.place} {label} {award}{band}")
    if lost:
        notes.append(f"tsh is not given division {division.name}'s prize for {join_names(lost)}.")
    return lines
