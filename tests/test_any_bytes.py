"""Whatever a reader is given, it returns a result or raises an InputError."""

import json
import struct
from contextlib import suppress

import pytest
from clubs import imported
from helpers import CAT, DATA, written
from hypothesis import given
from hypothesis import strategies as st
from workbooks import ods, xls

from tilewright import Game, InputError, Leaves, Position, Rules
from tilewright.cli.positions import read_position
from tilewright.cli.score_sheet import describe_result, sheet_lines
from tilewright.club.club import Club
from tilewright.club.files.exporter import export_csv_zip
from tilewright.club.pages.contents import build_static_site
from tilewright.engine.klv import parse_klv
from tilewright.game.typed_moves import parse_typed_move
from tilewright.lexicon.corrections import read_corrections
from tilewright.lexicon.readers.importer import read_word_list
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.sheets.writer import xlsx_bytes
from tilewright.study.words import Words, read_saved_list
from tilewright.tiles.catalogue import load_layout, load_tile_set
from tilewright.tournament.files.exporter import export_event
from tilewright.tournament.files.importer import read_event
from tilewright.tournament.pages import index
from tilewright.tournament.roster import read_roster

GCG = b"""#character-encoding UTF-8
#player1 ann Ann Lee
#player2 bo Bo Ray
#lexicon open
>ann: ACHIRST 8G CAT +10 10
>ann: EHIRSTU (challenge) +5 15
>bo: ?DEGOUW H7 W.g +5 5
#note a note
>bo: ?DEGOUW -- -5 0
>ann: EHIRSTU -UT +0 15
>bo: ?DEGOUW -3 +0 0
>ann: - +0 15
#note #ended resigned 1
>bo: (QV) +28 28
>ann: QV (time) -10 5
#rack1 AB
"""
NODES = struct.pack("<5I", 0x400001, 0x1000003, 0x2400004, 0x14C00004, 0x5C00000)
KLV = struct.pack("<I", 5) + NODES + struct.pack("<I3f", 3, 1, 2, 3)
CGP = f"{CAT} ?DEGOUW/AB 0/10 0 lex open; bb 50; cr void;".encode()
PIECES = [
    b"\n",
    b" ",
    b"[",
    b"]",
    b"(",
    b'"',
    b"#",
    b">",
    b"?",
    b"-",
    b"/",
    b"\0",
    b"\xff",
    b"9" * 30,
    b"null",
]
PIECES += [
    text.encode() for text in ("ß", "İ", "²", "٣", "\u2028", "\u0301", "\\ud800", "1e999", "\x1c")
]


def damaged(sample):
    edits = st.tuples(
        st.integers(0, len(sample)),
        st.integers(0, 9),
        st.sampled_from(PIECES) | st.binary(max_size=3),
    )

    def apply(listed):
        content = sample
        for place, length, new in listed:
            content = content[:place] + new + content[place + length :]
        return content

    return st.binary() | st.lists(edits, max_size=4).map(apply)


def use_game(path, engine):
    game = Game.read(path)
    game.write(path.with_name("copy.gcg"))
    game.save(path.with_name("copy.json"))
    assert describe_result(game._state) and sheet_lines(game._state, open_racks=True)
    for turn in game.turns[-2:]:
        use_position(turn.position, engine)
    game.play(engine.best(game.position()).move)


def use_position(position, engine):
    assert position.to_svg() and str(position)
    if position.rules.tiles == Rules().tiles:
        assert engine.moves(position, 3)


def use_word_list(path, _):
    assert read_word_list(path.read_bytes(), path.name, None).words


def use_event(path, _):
    event = read_event(path).event
    for name in index.PAGES.keys() - {"chances"}:
        assert index.get_page(event, name).sections
    for format in ("tsh", "csv", "tou", "naspa"):
        with suppress(InputError):
            assert export_event(event, format).content


def use_club(path, _):
    club = Club(imported(path.read_bytes())[0])
    assert build_static_site(club) and export_csv_zip(club.state)


RESULT_ROWS = [["Winner", "Score", "Loser", "Score"], ["Ada", 412, "Bo", 377]]
READERS = {
    "game.gcg": (GCG, use_game),
    "game.json": ((DATA / "saved-game-1.json").read_bytes(), use_game),
    "position.cgp": (
        CGP,
        lambda p, engine: use_position(read_position(str(p), None, None, None), engine),
    ),
    "board.text": (
        str(Position.from_cgp(CGP.decode())).encode(),
        lambda p, engine: use_position(read_position(str(p), None, None, None), engine),
    ),
    "words.txt": (
        b"Title (2019). 3 words.\n\nAA lava [n -S]\nCAT\ta pet\n12 DOG#\n",
        use_word_list,
    ),
    "words.csv": (b'word,definition\nAA,"lava, hot"\nCAT,a pet\n', use_word_list),
    "words.json": (
        json.dumps({"words": ["AA", {"word": "CAT", "def": ["a"]}]}).encode(),
        use_word_list,
    ),
    "words.kwg": (NODES, use_word_list),
    "words.kbwg": (struct.pack("<3I", 0x140, 0x241, 0xC2), use_word_list),
    "words.dawg": (
        b"\1" + bytes(18) + b"\1\2A B " + b"\0\0\1@\0\0\0\0\0\2@\0\0\0\0\0\0A\0\0\1",
        use_word_list,
    ),
    "leaves.klv2": (KLV, lambda path, _: parse_klv(path.read_bytes(), 27)),
    "tiles.csv": (b"?,?,2,0,0\nA,a,9,1,1\nCH,ch,9,5,0\n", lambda path, _: load_tile_set(path)),
    "layout.txt": (b"1, 1\n=' \n - \n #=\n", lambda path, _: load_layout(path)),
    "rules.toml": (
        b'based_on = "uk"\nminutes = 5\nboard.rows = ["..", "-="]\nboard.start = "A1"\n'
        b'tiles = {letters = "A B", counts = [9, 9], points = [1, 3], vowels = "A"}\n',
        lambda path, _: Rules.load(path),
    ),
    **{path.name: (path.read_bytes(), use_event) for path in sorted((DATA / "events").iterdir())},
    "roster.txt": (
        b"1. Quill, Ada 1710\nBo Marsh\t1544\nCy (unrated)\n",
        lambda path, _: read_roster(Spreadsheet.open(path.read_bytes())),
    ),
    "results.xlsx": (
        xlsx_bytes({"A": RESULT_ROWS}),
        use_event,
    ),
    "results.ods": (ods({"A": RESULT_ROWS}), use_event),
    "results.xls": (xls({"A": RESULT_ROWS}), use_event),
    "across.csv": (
        b"Division A\nName,Opp 1,For 1,Ag 1,Opp 2,For 2,Ag 2\nAda,Bo,412,377,Bye,50,0\n"
        b"Bo,Ada,377,412,,,\n",
        use_event,
    ),
    "roster.csv": (
        b"First name,Name,NASPA,Team\nDivision A\nAda,Quill,1710,X\nBo,Marsh,,Y\n",
        use_event,
    ),
    "ratings.RT2": (
        b"NICK     Name                Games Rat  LastplayedNew Dev\n"
        b"         Ada Quill             212 1874 20310314   88.1 \n",
        use_event,
    ),
    "changes.txt": (
        b"Ours, so far\n2031-03-14\n+YEET, VAX\ndelete OK\n",
        lambda path, _: read_corrections(path.read_bytes(), "ours"),
    ),
    "changes.csv": (
        b"date,action,words\n14/3/2031,add,YEET VAX\n2032,-,OK\n",
        lambda path, _: read_corrections(path.read_bytes(), "ours"),
    ),
    "club.csv": (
        b"Date,Player,Score,Opponent,Against,Bingos,Started\n14/3/2031,Ada,412,Bo,377,"
        b"RETA(I)NS 74,Bo\n,Bo,50,Bye,0\n21/3/2031,Cy,300,Ada,300,,1\n",
        use_club,
    ),
    "saved.txt": (b"QI\nza\nAEINRST\n", lambda path, _: read_saved_list(path, Words())),
    "answers.txt": (b"Q: ACT\nA: s CAT es\n", lambda path, _: read_saved_list(path, Words())),
    "saved.zzq": (
        b'<zyzzyva-quiz type="Hooks"><question-source type="search"><zyzzyva-search><conditions>'
        b'<and><condition type="Length" min="2" max="2"/></and></conditions></zyzzyva-search>'
        b'</question-source><timer type="per question" duration="9"/></zyzzyva-quiz>',
        lambda path, _: read_saved_list(path, Words()),
    ),
    "move": (
        b"H7 W(a)g",
        lambda path, _: parse_typed_move(
            path.read_bytes().decode(errors="replace"), Position.from_cgp(CGP.decode())
        ),
    ),
}


@pytest.mark.parametrize(
    "name", [x if x == "game.gcg" else pytest.param(x, marks=pytest.mark.slow) for x in READERS]
)
@given(data=st.data())
def test_any_bytes_give_a_result_or_a_clean_error(engine, tmp_path, name, data):
    sample, use = READERS[name]
    with suppress(InputError):
        use(written(tmp_path, name, data.draw(damaged(sample))), engine)


@pytest.mark.parametrize(
    "name", [name for name in READERS if name not in ("game.gcg", "leaves.klv2")]
)
def test_the_samples_are_good_before_they_are_damaged(engine, tmp_path, name):
    sample, use = READERS[name]
    use(written(tmp_path, name, sample), engine)


def test_a_folder_or_a_huge_file_is_refused_unread(tmp_path):
    with pytest.raises(InputError, match="a folder"):
        Leaves.read(tmp_path)
    with pytest.raises(InputError, match="limit is 4 MB"):
        Game.read(written(tmp_path, "huge.gcg", bytes(5 << 20)))
