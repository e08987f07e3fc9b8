"""Writes a `config.tsh` that makes tsh rank, rate and pair an event as Tilewright does."""

import re
from collections import Counter

from tilewright.tournament import ratings, stage
from tilewright.tournament.event import Event
from tilewright.tournament.files.tsh import realms
from tilewright.tournament.files.tsh.perl_values import ConfigSetting, PerlValue, read_settings
from tilewright.tournament.files.tsh.realms import is_on
from tilewright.tournament.files.tsh.settings import PRIZE_KINDS
from tilewright.tournament.models import Division
from tilewright.tournament.pairing.schedule import METHODS
from tilewright.tournament.prizes import prize_title
from tilewright.wording import join_names

_NO_LIMIT, _NO_CAP = 99, 9999
_OFF_UNLESS_SET = ("all_byes_tie", "zero_byes_tie", "spread_cap", "sum_before_spread", "exagony")


def kept_value(event: Event, key: str, division: str = "") -> PerlValue | None:
    """Return a setting from the event's imported `config.tsh`, or else its tsh realm's default."""
    values = {(setting.key, setting.division.upper()): setting.value for setting in _kept(event)}
    usual = realms.realm_settings(values.get(("realm", ""), realms.DEFAULT_REALM))
    return values.get((key, division.upper()), usual.get(key))


def config_lines(event: Event, labels: dict[int, str], notes: list[str]) -> list[str]:
    """Return the lines of a `config.tsh`, except those for its divisions' files and encoding."""
    values = _values(event, notes)
    replaced = {key for key, value in values.items() if value is not None}
    replaced |= {"tfile_encoding", "division_rating_system"}
    kept = [setting for setting in _kept(event) if setting.key not in replaced]
    realm = realms.realm_settings(kept_value(event, "realm") or realms.DEFAULT_REALM)
    lines = list(map(str, kept))
    unset = [key for key in ("track_firsts", "assign_firsts") if kept_value(event, key) is None]
    lines += (str(ConfigSetting(key, "", 1)) for key in unset)
    lines += (
        str(ConfigSetting(key, "", value))
        for key, value in values.items()
        if value is not None and (is_on(value) or key not in _OFF_UNLESS_SET or key in realm)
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
    every = settings.bye_is_tie and settings.bye_spread > 0
    zero = (
        without == {"drawn"}
        or (settings.bye_is_tie and not settings.bye_spread)
        or ("unplayed" not in without and is_on(kept_value(event, "zero_byes_tie")))
    )
    note_misread_byes(event, notes, all_byes_tie=every, zero_byes_tie=zero)
    if settings.ranking == "score" and alone and not settings.byes_in_total:
        notes.append("tsh adds the spread of a bye to a total score, so its standings may differ.")
    if _is_capped_by_division(event):
        notes.append("Each division is given its own spread cap. Check that your tsh follows that.")
    return {
        "event_name": settings.name,
        "event_date": f"{date:%B} {date.day}, {date.year}" if date else None,
        "max_rounds": max(len(x.schedule) + x.final for x in event.divisions.values()) or None,
        "rating_system": _system(settings.rating_system, kept_value(event, "rating_system"), notes),
        "bye_spread": settings.bye_spread,
        "all_byes_tie": int(every),
        "zero_byes_tie": int(zero),
        "spread_cap": 0 if _is_capped_by_division(event) else _caps(settings.spread_caps),
        "sum_before_spread": int(settings.ranking == "score"),
        "gibson": int(settings.gibson),
        "gibson_spread": [*settings.gibson_margins],
        "exagony": int(settings.teams_apart) or [*settings.teams_apart_rounds] or 0,
        "team_rank_count_cap": settings.team_counts or None,
    }


def _is_capped_by_division(event: Event) -> bool:
    return any(division.spread_caps for division in event.all_divisions())


def _caps(caps: tuple[int, ...]) -> PerlValue:
    return [cap or _NO_CAP for cap in caps] if any(caps) else 0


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
    if _is_capped_by_division(event):
        values["spread_cap"] = _caps(event.settings_for(division.id).spread_caps)
    brought = kept_value(event, "division_rating_system", division.name)
    if brought or division.rating_system:
        system = ratings.system_name(event, division)
        values["division_rating_system"] = _system(system, brought, notes)
    lines = [str(ConfigSetting(key, label, value)) for key, value in values.items() if value]
    return lines + _autopairs(event, division, label, notes) + _prizes(division, label, notes)


def _autopairs(event: Event, division: Division, label: str, notes: list[str]) -> list[str]:
    lines, unplanned, loosened = [], list[str](), list[int]()
    for round in range(stage.next_to_pair(event, division), len(division.schedule) + 1):
        plan = division.schedule[round - 1]
        if command := {"swiss": "ns", "koth": "koth"}.get(plan.method):
            source, limit = max(round - 1 - plan.lag, 0), plan.repeats
            if limit is None:
                limit = _NO_LIMIT if command == "koth" else _safe_limit(event, division, round)
                loosened += [round] if command == "ns" and limit else []
            lines.append(f"autopair {label} {source} {round} {command} {limit} {source} {label}")
        elif plan.method != "manual":
            unplanned.append(f"{round} ({METHODS[plan.method][0]})")
    if unplanned:
        notes.append(
            f"In division {division.name}, tsh is given no plan for round {join_names(unplanned)}."
        )
    if loosened:
        notes.append(
            f"tsh's Swiss needs a limit on repeats, so in division {division.name} it allows some "
            f"from round {loosened[0]}, which may be sooner than they are needed."
        )
    return lines


def _safe_limit(event: Event, division: Division, round: int) -> int:
    """Return the lowest limit on repeats under which a round can be paired, whatever came before.

    A field can always be paired if each player may meet at least half of it (Dirac's theorem).
    """
    field = [player for player in event.field(division) if not player.absence(round)]
    teams = Counter(x.team for x in field if x.team and event.settings.keeps_teams_apart(round))
    spare = max(len(field) // 2 - max(teams.values(), default=1), 0)
    return min((round - 1) // (spare + 1), _NO_LIMIT)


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
