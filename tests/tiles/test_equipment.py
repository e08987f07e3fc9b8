import pytest
from helpers import written

from tilewright import InputError
from tilewright.tiles.catalogue import layouts, load_layout, load_tile_set, tile_sets
from tilewright.tiles.detection import detect_tiles_and_board, mark_assumed

ROWS = "?,?,2,0,0\nA,a,9,1,1\nÑ,ñ,3,8,0\nCH,ch,2,5,0\n"


def test_the_built_in_sets_have_their_known_sizes():
    sizes = {name: tiles.size for name, tiles in tile_sets().items()}
    hundreds = "english catalan norwegian polish slovene spanish swedish turkish"
    assert sizes == dict.fromkeys(hundreds.split(), 100) | {
        "greek": 104,
        "italian": 120,
        "super": 200,
        **dict.fromkeys(("dutch", "french", "german"), 102),
    }
    assert tile_sets()["english"].value(tile_sets()["english"].full_bag().elements()) == 187
    assert [(b.width, str(b.start), b.symmetric) for b in layouts().values()] == [
        (15, "H8", True),
        (21, "K11", True),
    ]


@pytest.mark.parametrize(
    "content",
    [
        ROWS.replace(",", ";"),
        ROWS.replace(",", "\t").encode("utf-16"),
        ROWS.replace("\n", ",,\r\n,,,,\r\n"),
        "My tiles\n\ntile,blank,count,points,vowel\n" + ROWS,
        "sep=;\n" + ROWS.replace(",", " ; "),
        ROWS.replace("\n", ",Ｘ,ｘ\n"),
        ROWS.upper(),
        ROWS.replace(",9,", ",9.0E+00,") + "Total,,16,14,1\n",
    ],
)
def test_a_tile_set_as_spreadsheets_save_it(tmp_path, content):
    clean = load_tile_set(written(tmp_path, "clean.csv", ROWS))
    assert (clean.alphabet.letters, clean.points, clean.size) == (("A", "Ñ", "CH"), (1, 8, 5), 16)
    assert load_tile_set(written(tmp_path, "saved.csv", content)) == clean


def test_a_script_without_case_stars_its_blanks(tmp_path):
    tiles = load_tile_set(written(tmp_path, "hebrew.csv", "?,?,2,0,0\nא,א,9,1,1\nב,ב,9,3,0\n"))
    assert tiles.alphabet.split("א[ב*]") == ("א", "ב*")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ROWS + "B,b,two,3,0\n", "line 5: .* should be a tile"),
        (ROWS + "A,a,1,1,1\n", "line 5: the tile 'A' is listed twice"),
        (ROWS + "7,7,1,1,1\n", "line 5: '7' cannot be a tile"),
        ("A,a,3,1,1\n", "number of tiles"),
        ("hello\n", "not a tile set"),
    ],
)
def test_a_bad_tile_set_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=rf"tiles\.csv.*{cause}"):
        load_tile_set(written(tmp_path, "tiles.csv", content))


@pytest.mark.parametrize(
    "content",
    [
        "1, 1\n=  \n - \n'  ",
        "1,1\r\n=\r\n -\r\n'\r\n\r\n",
        "Tiny\n1, 1\n=..\n.-.\n'..\n",
        "1, 1\n=  \n \n - \n'  ",
    ],
)
def test_a_board_survives_an_editor_that_trims_spaces(tmp_path, content):
    assert load_layout(written(tmp_path, "tiny.txt", content)).rows == ("=..", ".-.", "'..")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("=  \n - \n", "starting row and column"),
        ("1, 1\n=x \n - \n  =\n", "'x' in row 1"),
        ("5, 5\n=  \n - \n  =\n", "starting square"),
        ("1, 1\n" + "~~~~~~~\n" * 7, "multiply its word by 16,384"),
        ("1, 1\n" + "...\n" * 27, "number of rows"),
    ],
)
def test_a_bad_board_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=rf"board\.txt.*{cause}"):
        load_layout(written(tmp_path, "board.txt", content))


@pytest.mark.parametrize(
    ("list_name", "letters", "name", "word", "value"),
    [
        ("NSF23", "HUS", "norwegian", "HUS", 8),
        (None, "SØT", "norwegian", "SØT", 7),
        ("SAOL14", "HUS", "swedish", "HUS", 7),
        (None, "PÅSKÄGG", "swedish", "PÅSKÄGG", 18),
        (None, "BÄR", "german", "BÄR", 10),
        ("SLV26", "", "slovene", "ČAŠA", 13),
        ("Zingarelli2020", "", "italian", "QUIZ", 22),
        (None, "KİTAP", "turkish", "KİTAP", 9),
    ],
)
def test_a_list_or_its_letters_imply_the_tiles(list_name, letters, name, word, value):
    defaults = mark_assumed(tile_sets()["english"]), mark_assumed(layouts()["standard"])
    tiles, _ = detect_tiles_and_board(*defaults, list_name=list_name, letters=letters)
    assert (tiles.name, tiles.value(word)) == (name, value)


def test_nordic_letters_are_numbered_as_in_kwg_files():
    assert "".join(tile_sets()["norwegian"].alphabet.letters[24:]) == "YÜZÆÄØÖÅ"
    assert "".join(tile_sets()["swedish"].alphabet.letters[24:]) == "YÜZÅÄÆÖ"


def test_a_tile_set_that_is_not_unicode_opens_with_a_notice(tmp_path, caplog):
    tiles = load_tile_set(written(tmp_path, "old.csv", ROWS.encode("cp1252")))
    letter, blank = tiles.alphabet.letters[1], tiles.alphabet.blank_forms[1]
    assert tiles.points == (1, 8, 5) and f"line 3 has “{letter},{blank},3,8,0”" in caplog.text


def test_an_alphabet_of_quackles(tmp_path):
    text = "# ours\nA\ta\t1\t9\t1\nÑ ñ 8 3 0\n|CH| [ch] 5 2 0\nblank 0 2\n"
    expected = load_tile_set(written(tmp_path, "clean.csv", ROWS))
    assert load_tile_set(written(tmp_path, "ours.quackle_alphabet", text)) == expected
    with pytest.raises(InputError, match=r"line 3: .* should be a tile"):
        load_tile_set(written(tmp_path, "bad.quackle_alphabet", text.replace("8 3 0", "8 3")))


def test_a_quackle_alphabet_in_small_letters_has_both_turkish_vowels(tmp_path):
    text = "\u0131 I 2 20 1\ni İ 1 20 1\nk K 1 40 0\nblank 0 2\n"
    assert load_tile_set(written(tmp_path, "ours.quackle_alphabet", text)).vowels == {"I", "İ"}


def test_a_tile_set_in_an_old_code_page_follows_its_name_or_its_word_list(tmp_path, caplog):
    rows = "?,?,2,0,0\nA,a,40,1,1\nŁ,ł,10,8,0\nO,o,40,1,1\n"
    named = written(tmp_path, "polish-club.csv", rows.encode("cp1250"))
    assert "Ł" in load_tile_set(named).alphabet.letters and "polish-club.csv: the" in caplog.text
    for encoding in ("cp1250", "utf-8"):
        file = written(tmp_path, "club.csv", rows.encode(encoding))
        assert "Ł" in load_tile_set(file, "cp1250").alphabet.letters
