"""tsh's realms and settings, on the way in and on the way out."""

import re

import pytest
from directing import Run
from event_files import read, records
from helpers import written

from tilewright import InputError
from tilewright.rating.identify import identify_people
from tilewright.rating.pages import list_page
from tilewright.rating.rating_list import RatingList
from tilewright.tournament import ratings, stage
from tilewright.tournament.director import event_setup, results
from tilewright.tournament.files.exporter import export_event, export_folder
from tilewright.tournament.files.importer import read_event, read_files
from tilewright.tournament.files.tsh.realms import REALMS
from tilewright.tournament.pages.index import get_page
from tilewright.tournament.standings import standings

PAIR = "Quill, Ada 1800 2; 400\nMarsh, Bo 1700 1; 350\n"
POLISH = """Wąs, Łucja 1500 2 0; 420 300
Żak, Jan 1500 1 3; 300 380
Kot, Ewa 1500 0 2; 300 480
Sowa, Ola 1500 0 0; 0 -300
"""


def imported(*lines, a=PAIR, b=None, encoding="utf-8"):
    divisions = {"a.t": a} | ({"b.t": b} if b else {})
    declared = [f"division {name[0]} {name}" for name in divisions]
    config = "\n".join([*declared, *(f"config {line}" for line in lines), ""])
    files = {name: text.encode(encoding) for name, text in divisions.items()}
    return read_files({"config.tsh": config.encode(), **files})


def there_and_back(event):
    files = export_folder(event, "tsh", notes := [])
    return read_files(files).event, files["config.tsh"].decode("utf-8-sig"), " ".join(notes)


@pytest.mark.parametrize(
    ("line", "system"),
    [
        ("realm = 'naspa-lct'", "naspa-club"),
        ("realm = 'naspa-csw'", "naspa"),
        ("realm = 'naspa-csw-lct'", "naspa-club"),
        ("realm = 'naspa2024-csw'", "naspa2024"),
        ("realm = 'naspa2024-lct'", "naspa2024-club"),
        ("realm = 'ABSP'", "absp"),
        ("realm = 'sgp'", "nsa"),
        ("realm = 'ken'", "naspa"),
        ("rating_system = 'NASPA LCT'", "naspa-club"),
        ("rating_system = 'naspa2024 lct'", "naspa2024-club"),
        ("rating_system = 'naspa-csw'", "naspa"),
        ("rating_system = 'nsa lct'", "nsa-club"),
    ],
)
def test_a_realm_or_rating_system_is_followed_without_a_warning(line, system):
    found = imported(line)
    assert (found.event.settings.rating_system, found.warnings) == (system, [])
    back, config, _ = there_and_back(found.event)
    assert back.settings.rating_system == system and f"config {line}\n" in config


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("realm = 'wespa'", "rating_system 'wespa' is not followed"),
        ("realm = 'mars'", "the realm 'mars' is not known"),
        ("rating_system = 'glixo'", "rating_system 'glixo' is not followed"),
        ("division_rating_system{'A'} = 'thai'", "division_rating_system 'thai' is not followed"),
        ("oppless_spread = 1", "oppless_spread"),
        ("seats = 1", "seats"),
        ("thai_points = 1", "thai_points"),
        ("pairing_system = 'bracket'", "pairing_system 'bracket'"),
        ("all_byes_tie{'A'} = 1", "all_byes_tie for one division"),
        ("bye_method{'A'} = 'german'", "bye_method for one division"),
        ("bye_method = 'sideways'", "bye_method is not used: 'sideways' should be"),
        ("bye_firsts = 'never'", "bye_firsts is not used: 'never' should be"),
        ("session_breaks = [0]", "session_breaks is not used: the round before a session break"),
        ("pairing_system = 'nast'", "pairing_system 'nast'"),
        ("interleave_rr{'A'} = 2", "does not follow interleave_rr"),
        ("spread_cap = [200, 0]", "spread_cap of 0"),
        ("bye_spread{'A'} = 0", "bye_spread of 0"),
        ("bye_spread = 2 * 25", "bye_spread"),
    ],
)
def test_a_setting_that_changes_standings_or_ratings_and_is_not_followed_is_named(line, named):
    [warning] = imported(line).warnings
    assert warning.startswith("config.tsh, line 2: ") and named in warning


def test_the_polish_realm_counts_a_bye_as_a_tie_that_adds_300_to_the_total_score():
    found = imported("realm = 'pol'", a=POLISH)
    event, [division] = found.event, found.event.all_divisions()
    table = [(x.player.name, x.wins, x.losses, x.total) for x in standings(event, division)]
    assert table == [
        ("Kot, Ewa", 1.5, 0.5, 780),
        ("Wąs, Łucja", 1.5, 0.5, 720),
        ("Sowa, Ola", 0, 1, -300),
        ("Żak, Jan", 0, 2, 680),
    ]
    assert (event.settings.bye_spread, event.settings.bye_is_tie, found.warnings) == (300, True, [])
    back, config, notes = there_and_back(event)
    assert records(back) == records(event) and "bye_spread = 300" in config and not notes
    assert export_event(event, "t").content.decode("utf-8").startswith("Wąs, Łucja")


@pytest.mark.parametrize("realm", REALMS)
def test_what_a_director_changes_here_overrides_the_realm_in_tsh(realm):
    event = imported(f"realm = '{realm}'").event
    plain = {"bye_spread": 75, "bye_is_tie": False, "ranking": "spread", "spread_caps": ()}
    for changes in ({}, plain | {"rating_system": "australia"}):
        event = event.after(event_setup.change_settings(event, changes))
        back = there_and_back(event)[0]
        for name in (*plain, "rating_system"):
            assert getattr(back.settings, name) == getattr(event.settings, name)


def test_byes_without_a_spread_are_ties_only_where_that_is_set():
    assert records(imported("zero_byes_tie = 1", a=POLISH).event)["ola sowa"] == (0.5, 1.5, -300)
    run = Run(5, 1).finish()
    [bye] = stage.byes(run.event, run.division, 1)
    run.do(results.award_round, 1, run.event.players[bye.players[0]], "drawn", 0)
    assert records(there_and_back(run.event)[0]) == records(run.event)
    assert "will differ for Player, Ae in round 1" in " ".join(export_event(run.event, "t").notes)


def test_the_full_cap_rules_where_there_are_two():
    lines = ["spread_cap = 20", "standings_spread_cap = 30"]
    for order in (lines, lines[::-1]):
        assert records(imported(*order).event)["ada quill"] == (1, 0, 20)


@pytest.mark.parametrize(
    ("lines", "encoding", "name"),
    [
        (["realm = 'thai'", "rating_system = 'nsa'"], "cp874", "สมชาย ใจดี"),
        (["tfile_encoding = 'iso-8859-2'"], "iso-8859-2", "Wąs, Łucja"),
        (["tfile_encoding = 'isolatin1'"], "latin-1", "Þór, Åsa"),
    ],
)
def test_division_files_are_read_and_written_in_the_declared_encoding(lines, encoding, name):
    event = imported(*lines, a=PAIR.replace("Quill, Ada", name), encoding=encoding).event
    assert event.players[2].name == there_and_back(event)[0].players[2].name == name
    assert export_event(event, "t").content.startswith(name.encode(encoding))


def test_a_config_may_name_its_own_encoding():
    text = "encoding koi8-r\nconfig event_name = 'Да'\ndivision A a.t\n"
    event = read_files({"config.tsh": text.encode("koi8-r"), "a.t": PAIR.encode()}).event
    assert event.settings.name == "Да"


@pytest.mark.parametrize(
    "line",
    ["division_rating_system{'b'} = 'nsa2008 lct'", "division_rating_system = {B => 'naspa lct'}"],
)
def test_a_division_is_rated_by_its_own_system(line):
    event = imported(line, b=PAIR.replace("Ada", "Cy").replace("Bo", "Di")).event
    for one in (
        event,
        there_and_back(event)[0],
        read("a.tsh", export_event(event, "archive").content).event,
    ):
        divisions = one.all_divisions()
        assert [ratings.system_name(one, x) for x in divisions] == ["naspa", "naspa-club"]
        page = get_page(one, "ratings")
        assert [table.rows[1][2] for table in page.sections] == ["1808", "1802"]


@pytest.mark.parametrize(
    ("lines", "rounds"),
    [
        (["exagony = 1"], [1, 2, 3, 4]),
        (["exagony = 0"], []),
        (["exagony = [1,2]"], [1, 2]),
        (["exagony = [2..3]", "initial_exagony = 1"], [1, 2, 3]),
    ],
)
def test_exagony_keeps_teammates_apart_in_its_rounds(lines, rounds):
    event = imported(*lines).event
    for one in (event, there_and_back(event)[0]):
        assert [n for n in range(1, 5) if one.settings.keeps_teams_apart(n)] == rounds


@pytest.mark.parametrize("method", ["swiss", "koth", "cop", "chew", "random", "fontes"])
def test_teammates_meet_only_outside_the_rounds_that_keep_them_apart(method):
    run = Run(8, 6, method, teams="AB", teams_apart_rounds=(1, 2, 5)).finish()
    met = {n for n in range(1, 7) for a, b in run.pairs(n) if run[a].team == run[b].team}
    assert met and met <= {3, 4, 6}


def test_a_round_robin_is_refused_only_in_rounds_that_keep_teammates_apart():
    with pytest.raises(InputError, match="teammates must meet"):
        Run(4, 3, "round-robin", teams="AB", teams_apart_rounds=(3,)).pair()
    assert len(Run(4, 3, "round-robin", teams="AB", teams_apart_rounds=(4,)).pair()) == 2


@pytest.mark.parametrize("players", [2, 4, 5, 8, 30])
def test_tsh_is_given_a_limit_on_repeats_under_which_every_swiss_round_can_be_paired(players):
    back, config, notes = there_and_back(Run(players, 12).event)
    limits = [int(limit) for limit in re.findall(r" ns (\d+) ", config)]
    assert len(limits) == 12 and ("limit on repeats" in notes) == any(limits) == (players < 30)
    run = Run(players, 12)
    run.set(schedule=back.all_divisions()[0].schedule)
    assert stage.last_played(run.finish().event, run.division) == 12


@pytest.mark.parametrize(
    ("line", "told"),
    [("realm = 'pol'", "sum_before_spread and all_byes_tie"), ("realm = 'naspa-csw'", None)],
)
def test_a_division_that_is_read_without_its_settings_says_what_they_change(tmp_path, line, told):
    written(tmp_path, "config.tsh", f"division A a.t\nconfig {line}\n")
    warnings = read_event(written(tmp_path, "a.t", PAIR)).warnings
    assert [told in warning for warning in warnings] == ([True] if told else [])


WESTERN_NAMES = ["Åberg, Søren", "Núñez, José", "Lefèvre, Hélène", "Müller, Zoë", "Côté, Éric"]


@pytest.mark.parametrize("name", WESTERN_NAMES)
@pytest.mark.parametrize("format", ["t", "tou"])
def test_a_latin_1_export_reads_back_under_any_file_name(name, format):
    made = export_event(imported(a=PAIR.replace("Quill, Ada", name)).event, format)
    for file in (made.name, "results.txt"):
        names = [player.name for player in read_files({file: made.content}).event.players.values()]
        assert any(name.partition(",")[0] in one for one in names)


@pytest.mark.parametrize("name", WESTERN_NAMES)
@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
@pytest.mark.parametrize("realm", ["pol", "thai"])
def test_a_realm_does_not_declare_an_encoding(realm, encoding, name):
    found = imported(f"realm = '{realm}'", a=PAIR.replace("Quill, Ada", name), encoding=encoding)
    assert found.event.players[2].name == name
    assert any("not Unicode" in one for one in found.warnings) == (encoding == "latin-1")


def test_a_t_file_alone_is_read_as_the_config_beside_it_says(tmp_path):
    written(tmp_path, "config.tsh", "division a a.t\nconfig tfile_encoding = 'iso-8859-2'\n")
    file = written(tmp_path, "a.t", PAIR.replace("Quill, Ada", "Wąs, Łucja").encode("iso8859-2"))
    event = read_event(file).event
    assert event.players[2].name == "Wąs, Łucja"
    assert "The file is in iso8859-2" in " ".join(
        export_event(read_event(tmp_path).event, "t").notes
    )


def test_the_go_realm_is_said_to_keep_only_wins_and_losses():
    assert any("only wins and losses" in one for one in imported("realm = 'go'").warnings)


def test_a_list_rates_a_club_event_as_one_or_says_that_it_does_not():
    upset = "Quill, Ada 1800 2 2; 300 300\nMarsh, Bo 1500 1 1; 450 450\n"
    club, full = (
        ratings.event_periods(imported(f"realm = '{realm}'", a=upset).event)
        for realm in ("naspa-lct", "naspa")
    )

    def rated(system, periods):
        periods, people, _ = identify_people(periods)
        return RatingList(system, periods, people)

    def figures(system, periods):
        return [one.record.rating for one in rated(system, periods).ranked()]

    assert figures("naspa", club) == figures("naspa-club", full) != figures("naspa", full)
    assert "Rated as a club tournament" in str(list_page(rated("naspa", club)))
    assert "in place of the event's own system naspa-club" in rated("absp", club).notes[0]
    assert rated("naspa", full).notes == rated("naspa-club", club).notes == []


def test_a_divisions_cap_that_is_no_number_is_left_out_with_a_warning():
    found = imported("spread_cap{'A'} = 'high'")
    assert found.event.all_divisions()[0].spread_caps == ()
    assert "spread_cap is not used" in " ".join(found.warnings)


def test_initial_fontes_is_snaked_if_the_config_says_so():
    for snaked, method in ((1, "snaked-fontes"), (0, "fontes")):
        config = f"division a a.t\nconfig initial_snaked = {snaked}\nautopair a 1 2 if 3 a\n"
        found = read_files({"config.tsh": config.encode(), "a.t": PAIR.encode()})
        assert found.event.all_divisions()[0].schedule[1].method == method
        assert found.warnings == []
