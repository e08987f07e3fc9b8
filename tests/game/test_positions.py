import io
from xml.etree import ElementTree

import pytest
from helpers import CAT, EMPTY, static_game
from PIL import Image, ImageChops

from tilewright import Game, IllegalError, MalformedError, Position, Rules, selfplay

ROWS = ["." * 15] * 7 + ["......CAt......"] + ["." * 15] * 7
LETTERS = "ABCDEFGHIJKLMNO"


def test_a_cgp_keeps_its_operations():
    text = f"{CAT} ?DEG/AB -5/10 2 bb 35; cr 5pt; etl 1; gid x1; lex NWL23; mcnz 4; tmr 10/-20;"
    position = Position.from_cgp(text)
    assert position.to_cgp() == text
    rules = position.rules
    assert (rules.bingo_bonus, rules.challenge, rules.exchange_minimum) == (35, "5-once", 1)
    assert (position.lexicon, position.scores, position.bag) == ("NWL23", (-5, 10), 83)


def test_the_other_rack_can_be_disregarded():
    assert Position.from_cgp(f"{CAT} A/QQQ 0/0 0 oru;").racks == (("A",), ())


def test_a_cgp_with_other_tiles_or_the_large_board():
    text = CAT.replace("CAT", "[NY]A[qu]") + " ?[L·L]/ 0/0 0 ld catalan;"
    assert Position.from_cgp(text).to_cgp() == text
    large = Position.from_cgp("/".join(["21"] * 21) + " QQ/ 0/0 0")
    assert (large.bag, Position.from_cgp(large.to_cgp())) == (186, large)


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("nonsense", MalformedError, "not a CGP"),
        ("15/15/15 A/ 0/0 0", MalformedError, "3 rows"),
        (CAT.replace("6CAT6", "6CAT7") + " A/ 0/0 0", MalformedError, "row 8"),
        (CAT.replace("6CAT6", "6C?T6") + " A/ 0/0 0", MalformedError, "not a tile"),
        (CAT.replace("6CAT6", "9" * 5000) + " A/ 0/0 0", MalformedError, "row 8"),
        (f"{EMPTY} A5/ 0/0 0", MalformedError, "not a tile"),
        (f"{EMPTY} A/ 0/x 0", MalformedError, "not a score"),
        (f"{EMPTY} A 0 0", MalformedError, "2 to 4 players"),
        (f"{EMPTY} A/ 0/0 0 bb 99999;", MalformedError, "bingo_bonus"),
        (f"{EMPTY} AEINRSTU/ 0/0 0", IllegalError, "at most 7"),
        (f"{EMPTY} Q/Q 0/0 0", IllegalError, "2 of Q"),
        (CAT.replace("CAT", "cat") + " A/ 0/0 0", IllegalError, "3 of the blank"),
    ],
    ids=range(12),
)
def test_a_bad_cgp_is_refused(text, error, cause):
    with pytest.raises(error, match=cause):
        Position.from_cgp(text)


def numbered(row_text):
    return [f"{number:>2}{row_text(row)}" for number, row in enumerate(ROWS, 1)]


@pytest.mark.parametrize(
    "lines",
    [
        ROWS,
        [" ".join(row) for row in ROWS],
        ["Round 3", "", *ROWS, "", "Ann to play."],
        [row.replace(".", "-") for row in ROWS],
        [",".join(row).replace(".", "") for row in ROWS],
        ["+" + "-" * 15 + "+", *(f"|{row}|" for row in ROWS), "+" + "-" * 15 + "+"],
        [",".join(f'"{cell}"' for cell in row).replace(".", "") for row in ROWS],
        [";".join(row).replace("C", "C3").replace("t", "(T)").replace(".", "DL") for row in ROWS],
        ["┌" + "─┬" * 14 + "─┐", *("│" + "│".join(row.replace(".", " ")) + "│" for row in ROWS)],
        ["   " + LETTERS, *numbered(lambda row: f" {row}")],
        ["\t" + "\t".join(LETTERS), *numbered(lambda row: "\t" + "\t".join(row).replace(".", ""))],
        [
            "   " + " ".join(LETTERS) + "     -> Ann  AEINRST  10",
            "   " + "-" * 30,
            *numbered(
                lambda row: "|" + " ".join(row.replace(".", " ")) + " |   A | B C D E F G H I J K L"
            ),
        ],
    ],
)
def test_text_boards_as_programs_and_people_draw_them(lines):
    position = Position.from_text("\n".join(lines), rack="aeinrs?")
    assert position.to_cgp() == CAT.replace("CAT", "CAt") + " ?AEINRS/ 0/0 0"


def test_a_text_board_may_give_the_rack_and_scores():
    position = Position.from_text("\n".join([*ROWS, "Rack: A E I ?", "Scores: Ann2 110, Bo -5"]))
    assert (position.rack, position.scores) == (("?", "A", "E", "I"), (110, -5))


@pytest.mark.parametrize(
    "row", [" 8 . . . . . C A T . . . . . .", " 8 . . . . . . . C A T . . . . . ."]
)
def test_a_numbered_row_that_has_slipped_is_refused(row):
    lines = str(Position.from_cgp(f"{CAT} / 0/0 0")).split("\n")
    with pytest.raises(MalformedError, match=r"line 9: row 8 has 1[46] squares"):
        Position.from_text("\n".join([*lines[:8], row, *lines[9:]]))


def test_magpies_options_are_read_as_operations():
    assert (
        Position.from_cgp(f"cgp {CAT} A/ 0/0 0 -lex NWL23 -bb 40")
        .to_cgp()
        .endswith("bb 40; lex NWL23;")
    )


def test_a_ragged_text_board_names_its_line():
    with pytest.raises(MalformedError, match="line 4: row 4 has 14 squares"):
        Position.from_text("\n".join([*ROWS[:3], "." * 14, *ROWS[4:]]))


def test_the_svg_shows_each_tile_and_keeps_text_as_text():
    svg = ElementTree.fromstring(Position.from_cgp(f"{CAT} Z/ 0/0 0 gid <b>&;").to_svg())
    tiles = [item.text for item in svg if item.get("font-size") == "22"]
    assert tiles == ["C", "A", "T", "Z"]
    assert "<b>&" in svg[0].text


def test_the_png_differs_exactly_where_the_tiles_are():
    empty, cat = (
        Image.open(io.BytesIO(Position.from_cgp(f"{board} / 0/0 0").to_png()))
        for board in (EMPTY, CAT)
    )
    left, top, right, bottom = (
        (edge - 56) / 80 for edge in ImageChops.difference(empty, cat).getbbox()
    )
    assert [round(edge) for edge in (left, top, right, bottom)] == [6, 7, 9, 8]


def test_two_tiles_are_not_taken_for_one_of_two_characters():
    rules = Rules.load(tiles="spanish")
    position = Position.from_cgp(f"{EMPTY} ALL/ 0/0 0", rules=rules)
    assert Position.from_text(str(position), rules=rules).rack == ("A", "L", "L")
    assert position.with_rack("[CH]LL").rack == ("CH", "L", "L")
    assert position.with_rack("CHLL").rack == ("CH", "LL")
    assert position.with_opponent("R R").racks[1] == ("R", "R")


def test_a_position_scores_a_typed_play_as_its_game_does():
    game = Game(rules=Rules.load(tiles="spanish"), racks=["CHICO"], seed=1)
    assert game.position().score("8H CHICO") == game.play("8H CHICO") == 20


def test_a_games_rack_keeps_apart_two_tiles_that_would_be_read_as_one():
    rules = Rules.load(tiles="spanish")
    game = Game(rules=rules, racks=["L L A A E E O"], seed=1)
    assert Game(rules=rules, racks=game.racks).position().rack.count("L") == 2


def test_a_move_is_tried_out_in_any_form(engine):
    position = Position.from_cgp(f"{CAT} ?DEGOUW/ 0/10 0")
    [best] = engine.moves(position, 1)
    simulated = engine.simulate(position, iterations=2, add=[best])
    same = next(one for one in simulated if one.move == best.move)
    for given in (best, same, best.move, str(best.move)):
        assert position.score(given) == best.score and position.after(given).scores[1] == best.score
    with pytest.raises(TypeError, match="not a move"):
        position.score(None)
    with pytest.raises(IllegalError, match="lacks Z"):
        position.after("H7 Z.")
    assert position.with_rack(position.rack) == position and position.words("-UW") == []


@pytest.mark.parametrize("going_out", ["double", "add-and-deduct"])
def test_the_position_after_a_move_is_the_referees(engine, going_out):
    game = static_game(engine, 3, going_out=going_out)
    positions = [turn.position for turn in game.turns]
    for turn, following in zip(game.turns, positions[1:], strict=False):
        then = turn.position.after(turn.move)
        assert then.with_rack(following.rack) == following.with_rack(following.rack)
        assert then.rack == following.rack * (turn.position.bag == 0) and not then.over
        assert then.last_play == following.last_play
    last = game.turns[-1]
    end = last.position.after(last.move)
    assert end.over and end.scores == (game.scores[1 - last.player], game.scores[last.player])
    assert len(set(positions)) == len(positions)


@pytest.mark.parametrize("run", [2, 5, 6])
def test_the_pass_that_ends_a_game_costs_each_player_their_rack(run):
    game = Game(racks=["ACJQTXZ", "AEINRST"], rules=Rules(scoreless_turns=run), seed=1)
    game.play("8G CAT")
    for _ in range(run - 1):
        game.play("-")
    before, mover = game.position(), game.on_turn
    end = before.with_opponent(game.racks[1 - mover]).after("-")
    game.play("-")
    assert end.over and end.scores == (game.scores[1 - mover], game.scores[mover])
    assert before.after("-").scores == (before.scores[1], game.scores[mover])
    assert end.after("-").scores == end.scores[::-1]


def test_a_robot_cannot_change_the_referees_board():
    game = Game(racks=["ACT"])
    game.play("8G CAT")
    with pytest.raises(TypeError):
        game.position().board.tiles[0, 0] = "Q"


def test_rules_are_taken_by_name_wherever_they_are_taken(tmp_path):
    Game(rules="uk").write(tmp_path / "game.gcg")
    found = (
        Game.read(tmp_path / "game.gcg", rules="uk"),
        Position.from_cgp(f"{CAT} A/ 0/0 0", rules="uk"),
        Position.from_text("\n".join(ROWS), rules="uk"),
    )
    assert {one.rules.challenge for one in found} == {Rules.load("uk").challenge} != {"double"}
    assert selfplay(4, rules="box", seed=1).mean_score != selfplay(4, seed=1).mean_score


def test_a_game_is_not_stored_under_the_other_formats_name(tmp_path):
    for store, name in ((Game().write, "game.json"), (Game().save, "game.GCG")):
        with pytest.raises(MalformedError, match="do not name it"):
            store(tmp_path / name)
    assert not list(tmp_path.iterdir())
