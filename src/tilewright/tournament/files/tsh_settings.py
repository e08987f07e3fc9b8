"""What the settings, pairing plans and prizes of a tsh event mean here."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.text import printable, tidy
from tilewright.sheets.cells import date_order, day, name_key
from tilewright.tournament import stage
from tilewright.tournament.checks import MOST_ROUNDS, check_piece
from tilewright.tournament.director.entrants import put_classes
from tilewright.tournament.files.literals import Setting, Value
from tilewright.tournament.files.reading import Reading
from tilewright.tournament.pairing.tables import cycle
from tilewright.tournament.pieces import Division, Method, Prize, PrizeKind, Step
from tilewright.wording import listed

RATING_SYSTEMS = {
    "nsa2008": "naspa",
    "naspa2024": "naspa",
    "nsa2008 lct": "naspa-club",
    "nsa": "nsa",
    "absp": "absp",
    "aus": "australia",
}
PRIZE_KINDS: dict[str, PrizeKind] = {
    "rank": "place",
    "highwin": "high-win",
    "highloss": "high-loss",
    "upset": "upset",
}
_COMMANDS: dict[Method, str] = {
    "swiss": "ns newswiss swiss",
    "koth": "koth",
    "factor": "fp factorpair p1324 pair1324",
    "chew": "cp chewpair",
    "cop": "cop",
    "random": "rp randompair",
    "round-robin": "rr roundrobin",
    "fontes": "if initfontes",
}
# Nigeria's own files agree with the NSA's older system to the point.
REALM_SYSTEMS = {"": "naspa", "nsa": "naspa", "naspa": "naspa", "absp": "absp", "nga": "nsa"}
_REALMS_WITH_BYES_OF_100 = ("absp", "wespa", "ken", "thai")
_NOT_APPLIED = (
    "avoid_sr_runs",
    "bye_firsts",
    "bye_method",
    "initial_schedule",
    "session_breaks",
    "swiss_order",
    "top_down_swiss",
)
_FOR_DIVISIONS = ("max_rounds", "max_div_rounds", "prize_bands", "force_koth")


class TshSettings:
    """Those of the event are applied before its players are read, and the rest afterwards."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._values: dict[tuple[str, str], tuple[Value, int | None]] = {}
        self._autopairs: dict[str, dict[int, tuple[int, list[str], int]]] = {}
        self._prizes: dict[str, list[Prize]] = {}
        self._classes: dict[str, int] = {}

    def note(self, setting: Setting, line: int | None = None) -> None:
        self._values[setting.key, name_key(setting.division)] = setting.value, line

    def note_autopair(self, words: list[str], line: int) -> None:
        if len(words) < 4 or not all(map(_is_small, words[1:3])):
            raise MalformedError("an autopair line has a division, two rounds and a command")
        planned = self._autopairs.setdefault(name_key(words[0]), {})
        planned[int(words[2])] = int(words[1]), [word.lower() for word in words[3:]], line

    def note_classes(self, words: list[str]) -> None:
        if len(words) != 2 or not _is_small(words[1]):
            raise MalformedError("a classes line has a division and a number")
        self._classes[name_key(words[0])] = int(words[1])

    def note_prize(self, words: list[str], line: int) -> None:
        if len(words) < 3 or words[0].lower() not in PRIZE_KINDS:
            self._reading.warn(f"the prize {quoted(' '.join(words))} is of a kind not kept", line)
            return
        options = dict(word.split("=", 1) for word in words[3:] if re.fullmatch(r"\w+=\S+", word))
        award = " ".join(word for word in words[3:] if not re.fullmatch(r"\w+=\S+", word))
        kind, band = PRIZE_KINDS[words[0].lower()], options.pop("class", "").strip("'\"")
        if options or (band and kind != "place"):
            self._reading.warn("this prize is kept without its conditions", line)
        prize = Prize(
            kind, int(words[1]) if _is_small(words[1]) else 1, "", tidy(award.strip("'\""))
        )
        prize = replace(prize, kind="class", band=band) if band and kind == "place" else prize
        self._prizes.setdefault(name_key(words[2]), []).append(prize)

    def apply_to_event(self) -> None:
        reading, realm = self._reading, str(self._values.get(("realm", ""), ("",))[0]).lower()
        if realm in _REALMS_WITH_BYES_OF_100:
            reading.set(bye_spread=100, forfeit_spread=100, spread_caps=(350,) * (realm == "thai"))
        if ("rating_system", "") not in self._values:
            reading.set(rating_system=REALM_SYSTEMS.get(realm, "naspa"))
            if realm not in REALM_SYSTEMS:
                reading.warn(
                    f"the realm {quoted(realm)} has no rating system here: NASPA's is used"
                )
        kept = []
        for (key, division), (value, line) in self._values.items():
            try:
                changes = None if division else _meaning(key, value)
                if changes is not None:
                    check_piece(replace(reading.event.settings, **changes))  # type: ignore[arg-type]
                    reading.set(**changes)
                elif key not in _FOR_DIVISIONS:
                    kept.append(str(Setting(key, division.upper(), value)))
                    if key.endswith("spread_cap"):
                        reading.warn("a cap for one division alone is not applied", line)
            except InputError as error:
                reading.warn(f"{key} is not used: {error.cause}", line)
                kept.append(str(Setting(key, division.upper(), value)))
        reading.set(tsh_lines=tuple(map(printable, kept)))
        if idle := [key for key in _NOT_APPLIED if (key, "") in self._values]:
            reading.warn(f"pairing here does not follow {listed(idle, 9)}. They are kept for tsh")

    def apply_to_division(self, division: Division) -> None:
        reading, key = self._reading, name_key(division.name)
        bands = self._for(division, "prize_bands") or []
        changed = reading.draft.change(
            division,
            schedule=self._schedule(division),
            prizes=tuple(self._prizes.get(key, ())),
            bands=tuple(sorted(set(_wholes(bands)))),
        )
        check_piece(changed)
        if key in self._classes and not any(one.band for one in reading.event.field(division)):
            put_classes(reading.draft, changed, self._classes[key])
        every, zero = (self._for(division, f"{which}_byes_tie") for which in ("all", "zero"))
        for round in list(reading.event.rounds) if every or zero else ():
            for game in reading.event.games(division, round):
                if game.kind == "unplayed" or (every and game.kind == "bye"):
                    reading.draft.change(game, kind="drawn")

    def _for(self, division: Division, key: str) -> Value | None:
        found = self._values.get((key, name_key(division.name))) or self._values.get((key, ""))
        return found[0] if found else None

    def _schedule(self, division: Division) -> tuple[Step, ...]:
        event, planned = self._reading.event, self._autopairs.get(name_key(division.name), {})
        stated = self._for(division, "max_div_rounds") or self._for(division, "max_rounds")
        if not stated and not planned:
            return ()
        paired = stage.last_paired(event, division)
        rounds = max(*_wholes(stated or 0), *planned, paired)
        if rounds > MOST_ROUNDS:
            raise MalformedError(f"{rounds} rounds are too many: the limit is {MOST_ROUNDS}")
        if stated and rounds > max(_wholes(stated)):
            self._reading.warn(f"division {division.name} has more rounds than max_rounds says")
        usual: Method = "swiss" if self._for(division, "pairing_system") == "manual" else "chew"
        koths = max(_wholes(self._for(division, "force_koth") or 0), default=0)
        steps = [
            Step("manual" if round <= paired else "koth" if round > rounds - koths else usual)
            for round in range(1, rounds + 1)
        ]
        for round, (source, command, line) in sorted(planned.items()):
            if (step := _step(command, round - 1 - source)) is None:
                self._reading.warn(f"there is no method here like {quoted(command[0])}", line)
                continue
            lengths = {"fontes": 3, "round-robin": cycle(len(event.field(division)))}
            for index in range(
                max(round - 1, 0), min(round - 1 + lengths.get(step.method, 1), rounds)
            ):
                steps[index] = step
        return tuple(steps)


def _meaning(key: str, value: Value) -> dict[str, object] | None:
    match key:
        case "event_name":
            return {"name": tidy(str(value))}
        case "event_date":
            return {"date": day(str(value), date_order([(0, str(value))]))}
        case "bye_spread":
            return dict.fromkeys(("bye_spread", "forfeit_spread"), max(_wholes(value), default=0))
        case "spread_cap" | "standings_spread_cap":
            return {"spread_caps": _wholes(value)}
        case "gibson":
            return {"gibson": value not in (0, "0", "")}
        case "gibson_spread":
            return {"gibson_margins": _wholes(value)}
        case "exagony":
            return {"teams_apart": bool(value)}
        case "team_rank_count_cap":
            return {"team_counts": max(_wholes(value), default=0)}
        case "all_byes_tie":
            return {"bye_is_tie": bool(value)}
        case "sum_before_spread":
            return {"ranking": "score" if value else "spread"}
        case "rating_system" if str(value).lower() not in RATING_SYSTEMS:
            raise InputError(f"there is no rating system here like {quoted(value)}")
        case "rating_system":
            return {"rating_system": RATING_SYSTEMS[str(value).lower()]}
    return None


def _step(command: list[str], lag: int) -> Step | None:
    method = next((one for one, names in _COMMANDS.items() if command[0] in names.split()), None)
    if method is None:
        return None
    numbers = [int(word) for word in command[1:] if _is_small(word)]
    factor = max(numbers.pop(0), 1) if command[0] in ("fp", "factorpair") and numbers else 2
    limited = method in ("swiss", "koth", "factor", "random") and numbers
    return Step(
        method, min(numbers[0], MOST_ROUNDS) if limited else None, min(max(lag, 0), 3), factor
    )


def _wholes(value: Value) -> tuple[int, ...]:
    values: Iterable[Value] = value if isinstance(value, list) else [value]
    if not all(isinstance(one, int | str) and _is_small(str(one)) for one in values):
        raise MalformedError(f"{quoted(value)} should be whole numbers")
    return tuple(int(str(one)) for one in values)


def _is_small(word: str) -> bool:
    return word.isascii() and word.isdecimal() and len(word) < 7
