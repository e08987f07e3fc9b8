import pytest
from helpers import rigged, written

from tilewright import Game, IllegalError, Lexicon, MalformedError

HEAD = "#player1 ann Ann Lee\n#player2 bo Bo Ray\n"
OPENING = HEAD + ">ann: ACHIRST 8G CAT +10 10\n"
PLAIN = OPENING + ">bo: ?DEGOUW H7 W.g +5 5\n"


@pytest.fixture
def read(tmp_path):
    return lambda content: Game.read(written(tmp_path, "game.gcg", content))


@pytest.fixture
def text_of(tmp_path):
    def write(game, **options):
        game.write(tmp_path / "out.gcg", **options)
        return (tmp_path / "out.gcg").read_text("utf-8")

    return write


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n").rstrip(),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "\n\n"),
        PLAIN.replace(" ", "\t"),
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.replace("H7 W.g", "H7 W(A)g"),
        "#incomplete \n#style x\n#tile-set english set\n#- more\n" + PLAIN,
        HEAD + ">ann: TRISACH  8g   CAT    +10   10  \n>bo: WOU?DEG   h7 WAg   +5  5  AW, WE\n",
        HEAD + ">ann: ACT 8G CAT +10\n>bo: W? H7 W.g +5\n",
        HEAD + "#Rack1 ACT____\n>ann: ACT____ 8G CAT +10 10\n>bo: W______ H7 W.g +5 5\n",
        HEAD + ">ann: 8G CAT +10 10\n>bo: UNKNOWN H7 W.g +5 5\n",
        PLAIN.replace("ann", "1").replace("bo", "a:b!#"),
        PLAIN.replace("ann", "bo"),
        PLAIN.removeprefix(HEAD),
    ],
)
def test_every_dialect_gives_the_same_game(read, content):
    game = read(content)
    assert (game.scores, game.warnings) == ((10, 5), ())
    assert [(turn.player, str(turn.move)) for turn in game.turns] == [(0, "8G CAT"), (1, "H7 W.g")]


@pytest.mark.parametrize(
    ("heading", "encoding"),
    [("", "latin-1"), ("", "utf-8"), ("ISO-8859-1", "latin-1"), ("cp1250", "cp1250")],
)
def test_names_are_read_in_any_encoding(read, heading, encoding):
    declared = f"#character-encoding {heading}\n" if heading else ""
    assert (
        read((declared + PLAIN.replace("Ann Lee", "César")).encode(encoding)).players[0] == "César"
    )


def test_an_encoding_that_is_given_or_declared_is_used_and_a_notice_shows_a_line(tmp_path):
    text = PLAIN.replace("Ann Lee", "Łucja Żak")
    declared = written(tmp_path, "a.gcg", f"#character-encoding cp1250\n{text}".encode("cp1250"))
    game = Game.read(declared)
    assert game.players[0] == "Łucja Żak"
    assert "read as cp1250, so that line 2 has “#player1 ann Łucja Żak”" in game.warnings[0]
    wrong = written(tmp_path, "b.gcg", f"#character-encoding UTF-8\n{text}".encode("cp1250"))
    with pytest.raises(MalformedError, match=r"b\.gcg, line 2: .* utf-8 .*--encoding"):
        Game.read(wrong)
    assert Game.read(wrong, encoding="cp1250").players[0] == "Łucja Żak"


@pytest.mark.parametrize(
    ("heading", "play", "tiles"),
    [
        ("#lexicon NSF23", "EEEHSTU 8G HUS +16 16", "norwegian"),
        ("#lexicon NSF23", "EEEHSTÅ 8G SÅ +10 10", "norwegian"),
        ("#lexicon SAOL14", "EEEHSTU 8G HUS +14 14", "swedish"),
        ("#lexicon Zingarelli", "ACEEHIT 8G CHE +22 22", "italian"),
        ("#lexicon SLV26", "AAAEEJČ 8G ČAJ +14 14", "slovene"),
        ("#tile-distribution turkish", "AAAEEYÇ 8G ÇAY +16 16", "turkish"),
    ],
)
def test_a_record_is_scored_with_the_tiles_of_its_list(read, heading, play, tiles):
    game = read(f"{heading}\n{HEAD}>ann: {play}\n")
    assert (game.rules.tiles.name, game.warnings) == (tiles, ())


def test_scores_that_english_tiles_do_not_give_are_put_down_to_the_tiles(read):
    game = read(f"#lexicon Kotus\n{HEAD}>ann: AAADIKT 8G KADA +22 22\n")
    assert "english set does not give 1 of its 1 scores" in game.warnings[0]
    french = ">ann: IIKW 8G KIWI +44 44\n>bo: AY G7 Y.A +32 32\n>ann: MO J7 M.O +4 48\n"
    game = read(HEAD + french)
    assert game.rules.tiles.name == "french"
    assert game.warnings == (
        "the record does not name its tiles. It was read with the french set, which its scores fit",
    )


def test_the_second_player_may_move_first(read):
    game = read(HEAD + ">bo: ACT 8G CAT +10 10\n")
    assert (game.scores, game.on_turn, game.warnings) == ((0, 10), 0, ())


@pytest.mark.parametrize("line", ["ACHIRST -- -10 0", "ACHIRST -- +0 0", "-- -10"])
def test_a_withdrawal_takes_the_tiles_off(read, line):
    game = read(f"{OPENING}>ann: {line}\n>bo: DGO 8G DOG +10 10\n")
    assert (game.scores, game.warnings) == ((0, 10), ())


@pytest.mark.parametrize("rack", ["EHIRSTU", "UNKNOWN", ""])
def test_a_challenge_bonus_may_lack_its_rack(read, rack):
    assert read(f"{OPENING}>ann: {rack} (challenge) +5 15\n").scores == (15, 0)


def test_a_blitz_log_with_no_totals_and_a_garbled_end(read):
    game = read(HEAD + ">ann: ACT 8G CAT +10\n>bo: UVW -UV\n>ann: EEE -3\n>bo: AB @-64 AB +0")
    assert (game.scores, len(game.turns)) == ((10, 0), 3)
    assert game.warnings == ("line 6: the last line is garbled, and was skipped",)


def test_the_record_stands_where_it_is_wrong_and_a_warning_names_the_line(read, text_of):
    game = read(HEAD + ">ann: ACT 8G CAT +20 20\n>bo: DEGOU H7 W.g +5 7\n>bo: AAAAEEEE - +0 7\n")
    assert game.scores == (20, 7)
    assert game.warnings == (
        "line 3: 8G CAT is recorded as 20, but scores 10",
        "line 4: 0 and +5 make 5, not 7",
        "line 4: the rack DEGOU lacks W?",
        "line 5: it is the turn of Ann Lee",
        "line 5: the rack AAAAEEEE has more than 7 tiles",
    )
    assert read(text_of(game)).scores == (20, 7)


def test_an_ending_that_adds_and_deducts_is_kept(read, text_of):
    ending = ">bo:  (D) +2 406\n>ann: D (D) -2 404\n"
    game = read(HEAD + ">ann: ACT 8G CAT +406 406\n>bo: ?W H7 W.g +404 404\n" + ending)
    assert (game.scores, game.winners) == ((404, 406), (1,))
    assert text_of(game, as_scored=True).endswith(ending)
    assert read(text_of(game)).scores == (404, 406)


def test_quackle_writes_a_deduction_with_both_signs(read):
    assert read(PLAIN + ">ann: QV (QV) +-14 -4\n>ann: (time) -10 -14\n").scores == (-14, 5)


def test_six_passes_with_an_empty_bag_load_and_each_loses_their_own_rack(engine, read, text_of):
    game = Game(seed=4)
    while game.position().bag:
        game.play(engine.best(game.position()).move)
    scores, values = game.scores, [game.rules.tiles.value(rack) for rack in game.racks]
    for _ in range(6):
        game.play("-")
    copy = read(text_of(game))
    assert copy.scores == (scores[0] - values[0], scores[1] - values[1])
    assert copy.over and not copy.warnings


def test_the_final_racks_of_a_record_can_be_corrected(read):
    passes = ">ann: LR - +0 10\n>bo: E - +0 5\n" * 3
    game = read(PLAIN + passes + ">ann: LR (LR) -2 8\n>bo: E (E) -1 4\n>bo: E (time) -10 -6\n")
    game.correct_rack("ann", "QZ")
    assert (game.scores, game.winners) == ((-10, -6), (1,))


def test_a_pass_without_a_rack_is_read_and_is_written_with_one(read, text_of):
    game = read(OPENING + ">bo: - +0 0\n>ann: -  +0 10\n>bo: DEGOUW? H7 W.g +5 5\n")
    assert ">bo: ?DEGOUW - +0 0\n>ann: HIRS - +0 10\n" in text_of(game)
    text = text_of(read(OPENING + ">bo: - +0 0\n"))
    assert ">bo: Z - +0 0\n#note #rack-unknown\n" in text
    assert read(text).turns[-1].position.rack == ()


def test_notes_run_on_and_survive(read, text_of):
    notes = "#note first # line\nsecond line\n\n> a quotation\n#3 was better\n#note\n#note again\n"
    game = read(HEAD + "#note before\n" + PLAIN.removeprefix(HEAD) + notes)
    assert game._state.opening_notes == ("before",)
    assert game._state.sheet[-1].notes == (
        "first # line\nsecond line\n\n> a quotation\n#3 was better",
        "",
        "again",
    )
    text = text_of(game)
    assert "#note > a quotation\n#note #3 was better\n" in text
    assert text_of(read(text)) == text


def test_a_written_game_has_nothing_that_magpie_refuses(read, text_of):
    game = rigged("CATEEEE", "QZXJKVW")
    game.play("8G CAT")
    pragmas = [line.split()[0] for line in text_of(game).splitlines() if line[0] == "#"]
    assert "#lexicon" not in pragmas and [p for p in pragmas if "rack" in p] == ["#rack2"]
    copy = read(text_of(game))
    assert (copy.racks, copy.position().lexicon) == (game.racks, "open")


@pytest.mark.parametrize("heading", ["#tile CH ch\n", "#lexicon FISE2\n"])
def test_bare_multi_letter_tiles_are_recognised(read, heading):
    game = read(f"{HEAD}{heading}>ann: AOCHO 8H OCHO +14 14\n")
    assert (game.turns[0].move.word, game.warnings) == (("O", "CH", "O"), ())


def test_a_name_cannot_add_lines_to_a_record(read, text_of):
    game = Game(["Ann\n>bo: ZZZ 8G ZZZ +99 99\x1b[2J", "bo"])
    assert read(text_of(game)).turns == []
    assert "\x1b" not in text_of(game)


def test_polish_tiles_are_recognised_by_their_letters(read):
    game = read(HEAD + ">ann: ĆĘIKPST 8G STĘPIĆ +46 46\n")
    assert (game.rules.tiles.name, game.warnings) == ("polish", ())


@pytest.mark.parametrize(
    "lines",
    [
        ">ann: AO[CH]O 8H O[CH]O +14 14",
        ">ann: AO|CH|O 8H O|CH|O +14 14",
        "#tile CH ch\n>ann: AOCHO 8H OCHO +14 14",
    ],
)
def test_multi_letter_tiles_in_each_convention(read, text_of, lines):
    game = read(f"{HEAD}#tile-distribution spanish\n{lines}\n")
    assert (game.turns[0].move.word, game.warnings) == (("O", "CH", "O"), ())
    assert "8H O[CH]O +14" in text_of(game)


def test_c_and_h_stay_two_tiles_in_a_written_game(read, text_of):
    game = rigged("[C]HOOAAA", tiles="spanish", lexicon=Lexicon.from_words(["AÑO"]))
    assert read(text_of(game)).position().rack == tuple("AAACHOO")


@pytest.mark.parametrize(
    ("content", "error", "message"),
    [
        (OPENING + ">bo: DGO 8G DOG +5 5\n", IllegalError, "line 4: G8 already holds C"),
        (OPENING + ">bo: DGO 8N DOG +5 5\n", IllegalError, "line 4: the play runs off"),
        (OPENING + ">bo: DGO -- -5 0\n", IllegalError, "line 4: Bo Ray has not just made a play"),
        (OPENING + ">cy: DGO 9G DOG +5 5\n", MalformedError, "line 4: 'cy' is not a player"),
        (OPENING + ">bo: DGO DOG\n", MalformedError, "line 4: .* is not a move"),
        (OPENING + "bo: DGO 9G DOG +5 5\n", MalformedError, "line 4: .* lacks its >"),
        (OPENING + "#note a\nbo: DGO 9G DOG +5 5\n", MalformedError, "line 5: .* lacks its >"),
        (OPENING + "#note a\n>bo DGO 9G DOG +5 5\n", MalformedError, "line 5: .* is not a move"),
        (OPENING + HEAD, MalformedError, "holds 2 games"),
        ("#game-type wordsmog\n" + PLAIN, MalformedError, "variant 'wordsmog'"),
        (HEAD + ">ann: A - +0 0\n" * 6000, MalformedError, "at most 5,000 lines"),
        (b"\x89PNG\r\n\x1a\n\0\0", MalformedError, "not text"),
        ("Dear Ann,\n", MalformedError, "not a GCG file"),
        ("", MalformedError, "not a GCG file"),
    ],
    ids=range(14),
)
def test_a_damaged_file_is_refused_with_its_name_line_and_cause(read, content, error, message):
    with pytest.raises(error, match=rf"game\.gcg.*{message}"):
        read(content)
