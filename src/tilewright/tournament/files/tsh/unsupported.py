"""Warnings for tsh's settings that affect pairings, standings or ratings but are not followed."""

from tilewright.errors import quoted
from tilewright.tournament.files.tsh.pairing_rules import PAIRING_RULES
from tilewright.tournament.files.tsh.perl_values import PerlValue
from tilewright.tournament.files.tsh.realms import RATING_SYSTEMS, REALMS, is_on, nearest_system

FOR_PAIRING = (
    "bad_class_endagony",
    "consecutive_repeats",
    "flight_cap",
    "hypexagony",
    "round_robin_order",
    "swiss_ignores_firsts",
    "swiss_ignores_repeats",
    "swiss_max_consecutive_repeats",
)
# These are mostly set for each division.
_FOR_PAIRING_DIVISIONS = ("gibson_equivalent", "gibson_groups", "interleave_rr")
FOR_STANDINGS = {
    "bracket_prelims": "a knockout after the opening rounds",
    "oppless_spread": "a spread that leaves out the opponent's score",
    "seats": "ranking those who leave below those who stay",
    "spread_bad": "ranking the lowest spread first",
    "team_quotas": "ranking teams by their players' mean place",
    "thai_points": "ranking by points",
}
CAPS = ("spread_cap", "standings_spread_cap")  # if both are set, the first is used
OF_DIVISIONS = (*CAPS, "bye_spread")  # these are followed for one division alone, too
FOR_BYES = ("all_byes_tie", "zero_byes_tie")
RANKING_RULES = ("sum_before_spread", *CAPS, *FOR_BYES, *FOR_STANDINGS)
_DIFFERS = "so standings may differ from tsh's"


def why_not_followed(key: str, division: str, value: PerlValue) -> str:
    """Return a warning for a setting that matters in tsh but is not followed here."""
    if key == "realm" and str(value).lower() not in REALMS:
        return f"the realm {quoted(value)} is not known here, so NASPA's rules are used"
    if key in ("rating_system", "division_rating_system") and is_on(value):
        return _about_ratings(key, division, value)
    if key in FOR_STANDINGS and is_on(value):
        return f"{key} ({FOR_STANDINGS[key]}) is not followed, {_DIFFERS}"
    if key == "scores" and str(value).upper().startswith("WL"):
        return (
            f"scores = {quoted(value)} (only wins and losses) is not followed: the numbers in the "
            "files are taken for scores, which give spreads, and new results need scores too"
        )
    if key == "pairing_system" and str(value).lower() in ("bracket", "none"):
        return f"the pairing_system {quoted(value)} is not followed, {_DIFFERS}"
    if key == "pairing_system" and str(value).lower() not in ("auto", "chew", "manual"):
        return f"the pairing_system {quoted(value)} is not followed, so Chew is used"
    if key in _FOR_PAIRING_DIVISIONS and is_on(value):
        return f"pairing here does not follow {key}. This is kept for tsh"
    if key == "initial_snaked" and "strict" in str(value).lower():
        return "initial_snaked is followed, but not strictly: there is at most one odd group"
    of_event = (*RANKING_RULES, "exagony", *(key for rule in PAIRING_RULES for key in rule.keys))
    if division and key not in CAPS and key in of_event:
        return f"{key} for one division alone is not followed"
    if key in CAPS and isinstance(value, list) and 0 in value:
        return f"a {key} of 0 is read as no cap in that round, {_DIFFERS}"
    if key == "bye_spread" and division and not is_on(value):
        return f"with a division's bye_spread of 0, a bye here is still a win, {_DIFFERS}"
    return ""


def _about_ratings(key: str, division: str, value: PerlValue) -> str:
    if bool(division) != (key == "division_rating_system"):
        return f"{key} is not followed in this form, so ratings may differ from tsh's"
    if str(value).lower() in RATING_SYSTEMS:
        return ""
    return (
        f"tsh's {key} {quoted(value)} is not followed: ratings here are estimated by the system "
        f"{nearest_system(value)}, and may differ from tsh's"
    )
