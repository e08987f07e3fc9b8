"""tsh's settings for pairing, on the way in and on the way out."""

import pytest
from directing import NAMES, Run

from tilewright.tournament.director import event_setup
from tilewright.tournament.files.exporter import export_folder
from tilewright.tournament.files.importer import read_files
from tilewright.tournament.models import RoundPlan
from tilewright.tournament.pairing.schedule import describe_plan, plan_runs


def imported(*lines, players=10):
    config = "".join(f"{x if x.startswith('autopair') else f'config {x}'}\n" for x in lines)
    field = "".join(f"{NAMES[n]} {1900 - n} ;\n" for n in range(players))
    return read_files({"config.tsh": f"division A a.t\n{config}".encode(), "a.t": field.encode()})


def exported(event):
    files = export_folder(event, "tsh", notes := [])
    return read_files(files).event, files["config.tsh"].decode(), " ".join(notes)


def schedule(event):
    [division] = event.all_divisions()
    return "; ".join(f"{rounds} {describe_plan(x)}" for rounds, x in plan_runs(division.schedule))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], {"start_rule": "meetings", "forfeit_starts": True, "swiss_groups": "ends-first"}),
        (["track_firsts = 1"], {"start_rule": "draw"}),
        (["assign_firsts = 1", "final_draw = 1"], {"start_rule": "toss", "last_round_draw": True}),
        (["assign_firsts = 1", "avoid_sr_runs = 1"], {"start_rule": "alternate"}),
        (["realm = 'absp'"], {"start_rule": "alternate", "forfeit_starts": False}),
        (["realm = 'absp'", "avoid_sr_runs = 0"], {"start_rule": "toss"}),
        (["realm = 'absp'", "bye_firsts = 'alternate'"], {"forfeit_starts": True}),
        (["bye_firsts = 'ignore'"], {"forfeit_starts": False}),
        (["bye_method = 'top_down'"], {"bye_order": "highest"}),
        (["bye_method = 'Deutsch'"], {"bye_order": "countdown"}),
        (["bye_method = 'always_bottom'"], {"bye_among": 1}),
        (["bye_method = 'top_down'", "unfair_byes = 3"], {"bye_among": 3, "bye_order": "lowest"}),
        (["bye_spread = 0"], {"bye_is_unplayed": True, "bye_is_tie": False}),
        (["bye_spread = 0", "zero_byes_tie = 1"], {"bye_is_unplayed": False, "bye_is_tie": True}),
        (["session_breaks = [4, 8]"], {"session_breaks": (4, 8)}),
        (["top_down_swiss = 1"], {"swiss_groups": "top-down"}),
        (["class_endagony = 1"], {"swiss_by_class": True}),
        (["gibson = 1", "gibson = 'strict'"], {"gibson": True, "gibson_repeats": True}),
        (["autopair a 0 1 ns 0 0 a"], {"gibson": False}),
        (["max_rounds = 3"], {"gibson": True}),
        (["gibson_class = 'B'"], {"gibson_class": "B"}),
        (["board_stability = 1"], {"stay_at_boards": True}),
        (["squads = 1", "team_rank_count_cap = 5"], {"team_matches": True, "team_counts": 5}),
    ],
)
def test_a_setting_is_followed_without_a_warning_and_goes_back(lines, expected):
    found = imported(*lines)
    back, _, notes = exported(found.event)
    for event in (found.event, back):
        assert {name: getattr(event.settings, name) for name in expected} == expected
    assert found.warnings == [] and not notes


def test_a_setting_that_is_turned_off_here_is_off_in_tsh():
    event = imported("realm = 'ken'", "squads = 1", "session_breaks = [4]").event
    changes = {"team_matches": False, "session_breaks": (), "start_rule": "draw"}
    back = exported(event.after(event_setup.change_settings(event, changes)))[0]
    assert {name: getattr(back.settings, name) for name in changes} == changes


def test_what_an_earlier_version_only_kept_goes_back_until_it_is_set_here():
    run = Run(4, 1, tsh_lines=("config session_breaks = [7]", "config avoid_sr_runs = 1"))
    assert exported(run.event)[0].settings.session_breaks == (7,)
    run.do(event_setup.change_settings, {"session_breaks": (3,)})
    back, config, _ = exported(run.event)
    assert back.settings.session_breaks == (3,) and "[7]" not in config


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["max_rounds = 11", "force_koth = 1"], "1–9 Round robin; 10 Chew; 11 King of the hill"),
        (["max_rounds = 11", "no_initial_rr = 1"], "1–11 Chew"),
        (["max_rounds = 18", "initial_schedule = 3"], "1–18 Round robin"),
        (["max_rounds = 6", "initial_schedule = 3"], "1–3 Initial Fontes; 4–6 Chew"),
        (
            ["max_rounds = 4", "initial_schedule = 3", "initial_snaked = 1"],
            "1–3 Snaked Fontes; 4 Chew",
        ),
        (["max_rounds = 3", "initial_random = 1"], "1 Random, no repeats; 2–3 Chew"),
        (
            ["max_rounds = 2", "force_koth = 1", "auto_koth_repeats = 2"],
            "1 Chew; 2 King of the hill, at most 2 repeats",
        ),
        (["max_rounds = 3", "pairing_system = 'manual'"], "1–3 By hand"),
        (["max_rounds = 1", "autopair a 0 1 ns 0 0 a", "pairing_system = 'manual'"], "1 By hand"),
        (
            ["max_rounds = 2", "pairing_system = 'manual'", "autopair a 0 1 ns 0 0 a"],
            "1 Swiss, no repeats; 2 By hand",
        ),
        (
            ["max_rounds = 4", "swiss_order = ['auto', 'forced', 'koth']"],
            "1 Chew; 2 Chew, strict halves; 3–4 Chew, neighbours",
        ),
        (["swiss_order = 'forced'", "autopair a 0 1 ns 0 0 a"], "1 Swiss, strict halves"),
    ],
)
def test_the_schedule_is_what_tsh_would_pair_and_goes_back(lines, expected):
    found = imported(*lines)
    assert (schedule(found.event), found.warnings) == (expected, [])
    back = schedule(exported(found.event)[0])
    assert back.replace(", at most 99 repeats", "") == expected


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (["max_rounds = 8", "initial_schedule = 5"], "lasts three rounds, and not 5"),
        (["swiss_order = 'koth'"], "swiss_order is not followed in division A"),
        (["session_breaks = [2]", "autopair a 1 3 ns 0 1 a"], "after round 2, not 1"),
        (["consecutive_repeats = 1"], "does not follow consecutive_repeats"),
    ],
)
def test_what_is_not_followed_is_named(lines, warning):
    [found] = imported(*lines).warnings
    assert warning in found


def test_tsh_is_told_to_use_the_latest_standings_after_a_break():
    config = exported(Run(30, 4, RoundPlan(lag=1), session_breaks=(2,)).event)[1]
    assert "autopair A 2 3 ns 0 2 A\nautopair A 2 4 ns 0 2 A" in config


def test_a_divisions_bye_spread_is_read_but_tsh_is_given_one_for_all():
    event = imported("bye_spread{'A'} = 75").event
    back, _, notes = exported(event)
    assert event.all_divisions()[0].bye_spread == back.settings.bye_spread == 75 and not notes
    back, _, notes = exported(event.after(event_setup.add_division(event, "B")))
    assert back.settings.bye_spread == 50 and "tsh has one bye spread" in notes
