"""Translates the settings, pairing plans and prizes of a tsh event into ours."""

import re
from dataclasses import replace
from functools import partial

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.code_pages import WESTERN, WESTERN_AND_TURKISH, CodePages
from tilewright.files.text import DeclaredEncoding, code_pages_like, printable, tidy
from tilewright.names import name_key
from tilewright.sheets.dates import detect_date_order, parse_date
from tilewright.tournament import models
from tilewright.tournament.director.registration import apply_classes
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.tsh import realms, unsupported
from tilewright.tournament.files.tsh.pairing_rules import PAIRING_RULES
from tilewright.tournament.files.tsh.perl_values import (
    ConfigSetting,
    PerlValue,
    is_small_number,
    whole_number,
    whole_numbers,
)
from tilewright.tournament.files.tsh.realms import is_on
from tilewright.tournament.files.tsh.schedule_reader import Autopair, read_schedule
from tilewright.tournament.models import Division, Prize, PrizeKind
from tilewright.tournament.passwords import lines_without_passwords
from tilewright.tournament.validation import check_entity
from tilewright.wording import join_names

PRIZE_KINDS: dict[str, PrizeKind] = {
    "rank": "place",
    "highwin": "high-win",
    "highloss": "high-loss",
    "upset": "upset",
}
_FOR_DIVISIONS = ("max_rounds", "max_div_rounds", "prize_bands", "force_koth", "swiss_order")
_FOR_PAIRING_RULES = {key for rule in PAIRING_RULES for key in rule.keys}
# These are followed and also kept, since they tell tsh more, such as which rating list to use.
_KEPT_THOUGH_FOLLOWED = ("rating_system", "zero_byes_tie")


class TshSettings:
    """Collects a `config.tsh`'s settings, and applies them to the event being imported.

    Event settings are applied before the players are read, and division settings afterwards.
    """

    def __init__(self, builder: EventBuilder) -> None:
        self._builder = builder
        self._values: dict[tuple[str, str], tuple[PerlValue, int | None]] = {}
        self._autopairs: dict[str, dict[int, Autopair]] = {}
        self._prizes: dict[str, list[Prize]] = {}
        self._classes: dict[str, int] = {}
        self._is_automatic = False  # an autopair line overrides any pairing_system before it

    def note(self, setting: ConfigSetting, line: int | None = None) -> None:
        self._values[setting.key, name_key(setting.division)] = setting.value, line
        self._is_automatic &= setting.key != "pairing_system"

    def note_autopair(self, words: list[str], line: int) -> None:
        if len(words) < 4 or not all(map(is_small_number, words[1:3])):
            raise MalformedError("an autopair line has a division, two rounds and a command")
        planned = self._autopairs.setdefault(name_key(words[0]), {})
        planned[int(words[2])] = Autopair(int(words[1]), [word.lower() for word in words[3:]], line)
        self._is_automatic = True

    def note_classes(self, words: list[str]) -> None:
        if len(words) != 2 or not is_small_number(words[1]):
            raise MalformedError("a classes line has a division and a number")
        self._classes[name_key(words[0])] = int(words[1])

    def note_prize(self, words: list[str], line: int) -> None:
        if len(words) < 3 or words[0].lower() not in PRIZE_KINDS:
            cause = f"the prize {quoted(' '.join(words))} is of a kind not kept"
            self._builder.warn(cause, line, "prizes")
            return
        options = dict(word.split("=", 1) for word in words[3:] if re.fullmatch(r"\w+=\S+", word))
        award = " ".join(word for word in words[3:] if not re.fullmatch(r"\w+=\S+", word))
        kind, band = PRIZE_KINDS[words[0].lower()], options.pop("class", "").strip("'\"")
        if options or (band and kind != "place"):
            self._builder.warn("this prize is kept without its conditions", line, "prizes")
        place = int(words[1]) if is_small_number(words[1]) else 1
        prize = Prize(kind, place, "", tidy(award.strip("'\"")))
        prize = replace(prize, kind="class", band=band) if band and kind == "place" else prize
        self._prizes.setdefault(name_key(words[2]), []).append(prize)

    def division_encoding(self) -> tuple[CodePages, DeclaredEncoding | None]:
        """Return the code pages that division files may be in, and any that is declared for them.

        A realm's usual encoding is only a candidate, since other programs do not keep to it.
        """
        if not is_on(named := self._value("tfile_encoding")):
            return WESTERN, None
        encoding = realms.python_encoding(named or "")
        if ("tfile_encoding", "") in self._values:
            return WESTERN, DeclaredEncoding(encoding, "by the tfile_encoding of its config.tsh")
        usual = code_pages_like(encoding, ())
        return (*WESTERN_AND_TURKISH, *usual) if usual else WESTERN, None

    def has_scores(self) -> bool:
        return not str(self._value("scores")).upper().startswith("WL")

    def unusual_rules(self) -> list[str]:
        """Name the settings that would change the standings or ratings of a `.t` file."""
        systems = {
            key: value
            for (key, _), (value, _) in self._with_realm().items()
            if key in ("rating_system", "division_rating_system")
            and realms.RATING_SYSTEMS.get(str(value).lower())
            != models.EventSettings().rating_system
        }
        stated = {key for (key, _), (value, _) in self._with_realm().items() if is_on(value)}
        return [*(key for key in unsupported.RANKING_RULES if key in stated), *systems]

    def apply_to_event(self) -> None:
        """Apply the settings that we follow, keep the rest for export, and warn of differences."""
        builder, kept = self._builder, []
        self._apply_pairing_rules()
        for (key, division), (value, line) in self._with_realm().items():
            is_used = key in _FOR_DIVISIONS or key in (
                unsupported.OF_DIVISIONS if division else _FOR_PAIRING_RULES
            )
            try:
                if not division and (changes := self._translate(key, value)) is not None:
                    check_entity(replace(builder.event.settings, **changes))  # type: ignore[arg-type]
                    builder.set(**changes)
                    is_used = key not in _KEPT_THOUGH_FOLLOWED
            except InputError as error:
                builder.warn(f"{key} is not used: {error.cause}", line)
            if not is_used and (key, division) in self._values:
                kept.append(str(ConfigSetting(key, division.upper(), value)))
            if cause := unsupported.why_not_followed(key, division, value):
                builder.warn(cause, line)
        safe = lines_without_passwords(map(printable, kept))
        builder.set(tsh_lines=safe)
        if safe != tuple(map(printable, kept)):
            builder.warn("the passwords in its settings were left out")
        if idle := [key for key in unsupported.FOR_PAIRING if is_on(self._value(key))]:
            builder.warn(
                f"pairing here does not follow {join_names(idle, 20)}. This is kept for tsh"
            )

    def _apply_pairing_rules(self) -> None:
        for rule in PAIRING_RULES:
            try:
                changes = rule.read(self._value)
                check_entity(replace(self._builder.event.settings, **changes))  # type: ignore[arg-type]
                self._builder.set(**changes)
            except InputError as error:
                key = next(key for key in rule.keys if (key, "") in self._values)
                self._builder.warn(f"{key} is not used: {error.cause}", self._values[key, ""][1])

    def apply_to_division(self, division: Division) -> None:
        builder, key = self._builder, name_key(division.name)
        value = partial(self._division_value, division)
        bands = value("prize_bands") or []
        changed = builder.draft.change(
            division,
            schedule=read_schedule(builder, division, value, self._autopairs.get(key, {})),
            prizes=tuple(self._prizes.get(key, ())),
            bands=tuple(sorted(set(whole_numbers(bands)))),
            rating_system=self._own_system(division),
            spread_caps=self._own_caps(division),
            bye_spread=max(self._own_numbers(division, "bye_spread"), default=None),
        )
        check_entity(changed)
        if key in self._classes and not any(x.band for x in builder.event.field(division)):
            apply_classes(builder.draft, changed, self._classes[key])
        every, zero = (is_on(self._value(name)) for name in unsupported.FOR_BYES)
        for round in list(builder.event.rounds) if every or zero else ():
            for game in builder.event.games(division, round):
                if game.kind != "game":
                    kind = realms.kind_in_tsh(game.scores[0], every, zero)
                    builder.draft.change(game, kind=kind)

    def apply_to_schedules(self) -> None:
        """Turn off Gibsonization if tsh was not asked for it, and pairs by plain commands alone."""
        divisions = self._builder.event.all_divisions()
        methods = {plan.method for x in divisions for plan in x.schedule} - {"manual"}
        if self._value("gibson") is None and methods and methods <= {"swiss", "koth", "factor"}:
            self._builder.set(gibson=False)

    def _with_realm(self) -> dict[tuple[str, str], tuple[PerlValue, int | None]]:
        """Return the file's settings, with its realm's defaults for those that it leaves out."""
        realm, line = self._values.get(("realm", ""), (realms.DEFAULT_REALM, None))
        usual = {(key, ""): (value, line) for key, value in realms.realm_settings(realm).items()}
        return {
            key: entry for key, entry in usual.items() if key not in self._values
        } | self._values

    def _value(self, key: str) -> PerlValue | None:
        if found := self._values.get((key, "")):
            return found[0]
        realm, _ = self._values.get(("realm", ""), (realms.DEFAULT_REALM, None))
        return realms.realm_settings(realm).get(key)

    def _division_value(self, division: Division, key: str) -> PerlValue | None:
        if key == "pairing_system" and self._is_automatic:
            return "auto"
        found = self._values.get((key, name_key(division.name)))
        return found[0] if found else self._value(key)

    def _own_caps(self, division: Division) -> tuple[int, ...]:
        full, for_standings = (self._own_numbers(division, key) for key in unsupported.CAPS)
        return full if any(full) else for_standings or full

    def _own_numbers(self, division: Division, key: str) -> tuple[int, ...]:
        """Return a setting that is made for this division alone, or nothing if there is none."""
        if found := self._values.get((key, name_key(division.name))):
            try:
                return whole_numbers(found[0] or 0)
            except InputError as error:
                self._builder.warn(f"{key} is not used: {error.cause}", found[1])
        return ()

    def _own_system(self, division: Division) -> str:
        named = self._values.get(("division_rating_system", name_key(division.name)))
        system = realms.nearest_system(named[0]) if named and is_on(named[0]) else ""
        return "" if system == self._builder.event.settings.rating_system else system

    def _translate(self, key: str, value: PerlValue) -> dict[str, object] | None:
        """Return the `EventSettings` changes for a tsh setting, or None if it has no match."""
        match key:
            case "event_name":
                return {"name": tidy(str(value))}
            case "event_date":
                return {"date": parse_date(str(value), detect_date_order([(0, str(value))]))}
            case "bye_spread":
                spread = whole_number(value)
                is_unplayed = not spread and not is_on(self._value("zero_byes_tie"))
                return {
                    "bye_spread": spread,
                    "forfeit_spread": spread,
                    "bye_is_unplayed": is_unplayed,
                }
            case "spread_cap" | "standings_spread_cap":
                caps = next(filter(is_on, map(self._value, unsupported.CAPS)), None)
                return {"spread_caps": whole_numbers(caps or [])}
            case "gibson":
                return {"gibson": is_on(value), "gibson_repeats": value == "strict"}
            case "gibson_spread":
                return {"gibson_margins": whole_numbers(value)}
            case "exagony" | "initial_exagony":
                apart, at_first = self._value("exagony"), self._value("initial_exagony")
                rounds = set(whole_numbers(apart)) if isinstance(apart, list) else set()
                rounds |= {1} if is_on(at_first) else set()
                always = is_on(apart) and not isinstance(apart, list)
                return {"teams_apart": always, "teams_apart_rounds": tuple(sorted(rounds))}
            case "team_rank_count_cap":
                return {"team_counts": whole_number(value)}
            case "all_byes_tie" | "zero_byes_tie":
                has_spread = self._value("bye_spread") not in (0, "0")
                rule = "all_byes_tie" if has_spread else "zero_byes_tie"
                return {"bye_is_tie": is_on(self._value(rule))}
            case "sum_before_spread":
                ranking = "score" if is_on(value) else "spread"
                return {"ranking": ranking, "byes_in_total": is_on(value)}
            case "rating_system":
                return {"rating_system": realms.nearest_system(value)}
        return None
