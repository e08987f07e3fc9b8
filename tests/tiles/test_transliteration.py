import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright import MalformedError
from tilewright.game.moves import coerce_move
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.catalogue import tile_sets


def alphabet(name):
    return tile_sets()[name].alphabet


@pytest.mark.parametrize(
    ("tiles", "typed", "word"),
    [
        ("french", "cœur", "COEUR"),
        ("french", "CŒUR", "COEUR"),
        ("french", "ex-æquo", "EX-AEQUO"),
        ("english", "ﬁancé", "FIANCE"),
        ("english", "ＱＩ", "QI"),
        ("dutch", "ĳs", "IJS"),
        ("german", "größe", "GRÖSSE"),
        ("german", "STRAẞE", "STRASSE"),
        ("catalan", "coŀlegi", "COL·LEGI"),
        ("catalan", "COĿLEGI", "COL·LEGI"),
        ("catalan", "col.legi", "COL·LEGI"),
        ("catalan", "col•lecció", "COL·LECCIO"),
        ("turkish", "kitap", "KİTAP"),
        ("turkish", "ışık", "IŞIK"),
        ("turkish", "millî", "MİLLİ"),
        ("turkish", "MİLLÎ", "MİLLİ"),
        ("turkish", "İKİ".lower(), "İKİ"),
        ("norwegian", "være", "VÆRE"),
        ("norwegian", "kafé", "KAFE"),
        ("spanish", "pingüino ñu", "PINGUINO ÑU"),
        ("greek", "λόγος προΐσταμαι", "ΛΟΓΟΣ ΠΡΟΙΣΤΑΜΑΙ"),
        ("english", "søt x²", "SØT X²"),
    ],
)
def test_a_typed_word_is_spelled_as_a_list_has_it(tiles, typed, word):
    for form in ("NFC", "NFD"):
        assert alphabet(tiles).spelling(unicodedata.normalize(form, typed)) == word


@pytest.mark.parametrize(
    ("tiles", "typed", "move"),
    [
        ("french", "8G CŒUR", "8G COEUR"),
        ("french", "8G ÉTé", "8G ETe"),
        ("german", "8G STRAßE", "8G STRASSE"),
        ("catalan", "8G COĿLEGI", "8G CO[L·L]EGI"),
        ("catalan", "8G CO[ŀl]EGI", "8G CO[l·l]EGI"),
        ("turkish", "8G KiTAPlı", "8G KiTAPlı"),
        ("turkish", "-iı", "-İI"),
    ],
)
def test_a_typed_move_keeps_its_blanks(tiles, typed, move):
    assert str(coerce_move(typed, alphabet(tiles))) == move


def test_a_record_with_an_accent_that_has_no_tile_is_refused():
    with pytest.raises(MalformedError, match="'Å' in 'PÅ' is not a tile"):
        alphabet("english").split("PÅ")


def test_a_turkish_alphabet_of_your_own_has_the_right_blanks():
    assert Alphabet.of("AIİ").blank_forms == ("a", "ı", "i")


def test_korean_syllables_are_taken_apart_into_tiles():
    korean = Alphabet.of("\u1100\u1112\u1161\u116d\u11bc\u110c\u1175")
    assert korean.split("학교") == tuple("\u1112\u1161\u1100\u1100\u116d")
    assert korean.spelling("강아지") == "\u1100\u1161\u11bc\u1161\u110c\u1175"


@given(st.data())
def test_every_word_survives_lower_case(data):
    letters = alphabet(data.draw(st.sampled_from(sorted(tile_sets()))))
    word = "".join(data.draw(st.lists(st.sampled_from(letters.letters), max_size=8)))
    assert letters.spelling(word) == letters.spelling(letters.lower(word)) == word
