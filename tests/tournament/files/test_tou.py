import re

import pytest
from directing import Run
from event_files import read, records

from tilewright import InputError
from tilewright.names import given_name_first, person_key
from tilewright.tournament import stage
from tilewright.tournament.director import rating_fill_in, registration
from tilewright.tournament.files.exporter import export_event
from tilewright.tournament.roster import RosterEntry


def test_tou_columns_may_hold_short_scores_and_every_kind_of_bye():
    cells = " 2 50  +2 2001   1 1350   1 1000   1 0000   1   50   1"
    text = f"*N01.02.2031 X\n*A\n{'Team 2':20}{cells}\n{'Bb':20}    9   1\n*** END OF FILE ***"
    assert records(read("a.tou", text).event, 6)["team 2"] == (3.5, 1.5, 91)


def test_three_figure_opponents_survive_a_tou_file():
    run = Run(120, 1).finish()
    assert records(read("a.tou", export_event(run.event, "tou").content).event) == records(
        run.event
    )


ROWS = [
    "Ada Quill            2450  +2 2410   3  380  +4",
    "Bo Marsh              350   1 2420  +4 1400   3",
    "Cy Fenn              2400  +4  390  +1 1400  +2",
    "Di Orme               330   3  380   2 2390   1",
]
TRUE = {
    "ada quill": (2, 1, 110),
    "bo marsh": (1.5, 1.5, -60),
    "cy fenn": (1.5, 1.5, 50),
    "di orme": (1, 2, -100),
}


def tou(*lines, end="*** END OF FILE ***\n"):
    return "\n".join(["*M14.03.2031 Harbour Open", "*A", *lines, end])


@pytest.mark.parametrize(
    "high_word",
    [
        " " * 38 + "0",
        " " * 38 + "0" + " " * 18 + "0",
        " " * 23 + "0" + " " * 14 + "0",
        "0 0 0",
        "Ada Quill           QUIZZED         118",
        "Ada Quill           QUIZZED         118                  0",
        "Ada Quill           QUIZZED 118  Bo Marsh ZAX 104",
        "No high word",
        "",
    ],
)
def test_the_line_for_the_high_word_is_never_a_player(high_word):
    imported = read("a.tou", tou(high_word, *ROWS))
    assert records(imported.event) == TRUE and len(imported.warnings) <= 1
    words = [word.word for game in imported.event.games_of(2) for word in game.words]
    assert words == (["QUIZZED"] if "QUIZZED" in high_word else [])


def test_a_first_player_is_kept_where_the_others_would_also_agree_without_them():
    rows = ["Aa 2400 6", "Bb 2410 5", "Cc 2420 4", "Dd 300 3", "Ee 300 2", "Ff 300 1"]
    assert records(read("a.tou", tou(*rows)).event)["aa"] == (1, 0, 100)


def test_a_fixed_table_is_no_part_of_a_name_and_a_division_may_look_like_a_heading():
    text = tou(
        ROWS[0].replace("Quill    ", "Quill @34"), *ROWS[1:], "*M1", "Ed 2400 2", "Flo 300 1"
    )
    assert records(read("a.tou", text).event) == TRUE | {"ed": (1, 0, 100), "flo": (0, 1, -100)}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (tou(*sorted(ROWS, key=lambda row: row.split()[1])), "most pairings of division A are not"),
        (tou(*ROWS[:2], ROWS[3]), "line 3: Ada Quill meets player 4.* line is probably missing"),
        (tou(*ROWS[:3], end=""), "meets player 4.* cut short"),
        (tou(*ROWS[:3], ROWS[3][:38], end=""), "line 6: Di Orme lacks games.* cut short"),
        (tou(*ROWS[:3], ROWS[3][:43], end=""), "line 6: .* cut short"),
        (tou(*ROWS[:2], " " * 20 + ROWS[2][20:], ROWS[3]), "line 5: .* start with a player's name"),
        (tou("Aa" + " 2300 2" * 4, "Bb" + " 400 1" * 4), "marks .* as they do in most games"),
    ],
)
def test_a_file_whose_lines_do_not_fit_together_is_refused_with_the_likely_cause(text, told):
    with pytest.raises(InputError, match=told):
        read("a.tou", text)


@pytest.mark.parametrize(
    ("lines", "told", "wins"),
    [
        (["Aa 2400 2", "Bb 300 3", "Cc 2350 2"], "line 3: the pairings of round 1 are", [1, 1, 0]),
        (["Aa 2400 2 2 1", "Bb 300 1"], "line 4: Bb has 1 round", [2, 0]),
        (["Aa 2050 +2", "Zz Bye 0 1"], "line 4: Zz Bye is not a player", [1]),
        (["Aa 400 2", "Bb 2300 1"], "line 3: in round 1, the marks", [1, 0]),
        (["Aa\t2-10 +2", "Bb -20 1"], "line 4: Aa -10 to Bb -20 in round 1 is unlikely", [1, 0]),
    ],
)
def test_an_oddity_is_a_warning_that_names_the_player_and_line(lines, told, wins):
    imported = read("a.tou", tou(*lines))
    assert any(told in warning for warning in imported.warnings), imported.warnings
    assert [line[0] for line in records(imported.event, 9).values()] == wins


@pytest.mark.parametrize("seed", range(6))
def test_games_are_found_where_missed_rounds_were_taken_out_of_a_line(seed):
    run = Run(21, 8, seed=seed, bye_spread=0).finish()
    lines = export_event(run.event, "tou").content.decode().splitlines()
    # The bye is taken out of the lines of the last three rounds' byes, and of one early one.
    byes = [run.seed(stage.byes(run.event, run.division, n)[0].players[0]) for n in (2, 6, 7, 8)]
    for number in byes:
        lines[number + 2] = lines[number + 2].replace(f" 2001 {number:3}", "")
    imported = read("a.tou", "\n".join(lines))

    def games(event):
        played = {x for seats in event.rounds.values() for x in seats.values() if x.played}
        return sorted(
            (x.round, *map(person_key, event.names(x, "|").split("|")), x.scores) for x in played
        )

    assert games(imported.event) == games(run.event)
    assert any("give different rounds" in warning for warning in imported.warnings)


def test_a_fault_in_many_games_is_summed_up():
    run = Run(200, 3).finish()
    lines = export_event(run.event, "tou").content.decode().splitlines()
    lines[190:200] = lines[190:200][::-1]
    warnings = read("a.tou", "\n".join(lines)).warnings
    assert len(warnings) < 15
    assert any("pairings that are not mutual that are not listed" in text for text in warnings)


def as_wespa_reads(content):
    """Return each player's wins and spread, as WESPA's rating program takes them.

    A line is split at its spaces, a word with a figure in it is a number, a score is taken modulo
    1,000, and a game against oneself is not rated.
    """
    found = {}
    for section in content.decode("cp1252").split("\r\n*")[1:-1]:
        rows = []
        for line in section.split("\r\n")[2:]:
            numbers = [int(x.replace("+", "")) for x in line.split() if re.search(r"\d", x)]
            name = " ".join(word for word in line.split() if re.search("[A-Za-z]", word))
            rows.append((name, [score % 1000 for score in numbers[::2]], numbers[1::2]))
        for number, (name, scores, opponents) in enumerate(rows, 1):
            margins = [
                scores[round] - rows[other - 1][1][round]
                for round, other in enumerate(opponents)
                if other != number
            ]
            found[name] = sum((x > 0) + (x == 0) / 2 for x in margins), sum(margins)
    return found


def over_the_board(event):
    found = {}
    for player in event.players.values():
        games = [x.scores_for(player.id) for x in event.games_of(player.id) if x.played]
        margins = [score - against for score, against in games]
        if margins:
            wins = sum((x > 0) + (x == 0) / 2 for x in margins)
            found[given_name_first(player.name)] = wins, sum(margins)
    return found


@pytest.mark.parametrize(("players", "seed"), [(9, 1), (9, 2), (12, 3), (130, 4)])
def test_wespas_program_finds_the_games_that_were_played(players, seed):
    run = Run(players, 4, teams="ABC", seed=seed, spread_caps=(50,))
    for round in range(1, 5):
        run.meddle()
        run.finish(round)
    played = [run.seed(game.players[0]) for game in run.games(4) if game.played]
    for seed, scores in zip(played, [(-10, 400), (1020, 300), (5, 5)], strict=False):
        run.score(4, seed, *scores)
    made = export_event(run.event, "tou")
    assert as_wespa_reads(made.content) == over_the_board(run.event)
    assert over_the_board(read("a.tou", made.content).event) == over_the_board(run.event)
    assert any("negative score" in note and "1 to 411" in note for note in made.notes)


def test_names_are_spelt_as_on_the_rating_list_or_else_questioned():
    run = Run(4, 1).finish()
    ours = ["Cheah, Siu Hean", "Zoë O’Neil", "Sandalow-Ash, Nathaniel", "Lark, Di"]
    for seed, name in enumerate(ours, 1):
        run.do(registration.change_player, run[seed], {"name": name})
    said = " ".join(export_event(run.event, "tou").notes)
    assert "rating list for a newcomer" in said and "Cheah, Siu Hean as Siu Hean Cheah" in said

    theirs = ["Cheah Siu Hean", "Zoe O'Neil", "Nathaniel Sandalow-A", "Di Lark"]
    run.keep(rating_fill_in.fill_in(run.event, [RosterEntry(name, 1500) for name in theirs])[0])
    made = export_event(run.event, "tou")
    assert list(as_wespa_reads(made.content)) == theirs and "newcomer" not in " ".join(made.notes)

    run.do(registration.change_player, run[4], {"name": "Orme, Di"})
    made = export_event(run.event, "tou")
    assert "Di Orme" in as_wespa_reads(made.content) and "check Di Orme." in " ".join(made.notes)
