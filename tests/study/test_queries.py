import pickle
from collections import Counter
from contextlib import suppress

import pytest
from helpers import static_game
from hypothesis import given
from hypothesis import strategies as st

from tilewright import InputError, Lexicon, Play, Words
from tilewright.study import playability
from tilewright.study.conditions import CONDITIONS
from tilewright.study.query import QueryError
from tilewright.tiles.catalogue import tile_sets


@pytest.fixture(scope="module")
def words(lexicon):
    return Words(lexicon)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("RETINA.", "anagram:RETINA?"),
        ("  r e t i n a _ ", "anagram:RETINA?"),
        ("rétina?", "anagram:RETINA?"),
        ("LENGTH = 7 and Includes: q -includes:u", "length:7-7 includes:Q not includes:U"),
        ("length:<4 !vowels:>=1", "length:2-3 vowels:0"),
        ("length:2..3 points:>14", "length:-3 points:15+"),
        ("length:7 probability:1,000–1,010", "length:7 probability:1000-1010"),
        ('group:"Type III Sevens"', "group:type-3-sevens"),
        ("not", "anagram:NOT"),
        ("points", "anagram:POINTS"),
        ("length not includes:Z", "anagram:LENGTH"),
    ],
)
def test_a_query_as_people_type_it(words, typed, plain):
    assert words.search(typed) == words.search(plain) != []


@pytest.mark.parametrize(
    ("query", "fault", "told"),
    [
        ("length:7 lenght:3", "lenght", "Did you mean length?"),
        ("length:7 RETIN4S", "4", "is not a tile"),
        ("pattern:A[BC", "[", "has no ] to match"),
        ("pattern:A[]", "[]", "allows no letter"),
        ("length:9-7", "9-7", "smaller number first"),
        ("vowels:many", "many", "Write 7, 7-9"),
        ("length 7", "length", "length:7"),
        ("length:2 or length:3", "or", "all conditions must hold"),
        ('definition:"a bird', '"a bird', "never closed"),
        ("definition:bird", "bird", "no definitions"),
        ("group:high-five", "high-five", "Did you mean high-fives?"),
        ("in:nothing", "nothing", "no word list"),
        ("probability:1-9,blanks=3", "1-9,blanks=3", "blanks=0, 1 or 2"),
        ("length:7 includes:", "includes:", "needs a value"),
    ],
)
def test_a_bad_query_is_pointed_at(words, query, fault, told):
    with pytest.raises(QueryError) as refusal:
        words.search(query)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert query[error.start : error.end] == fault
    assert told in str(error) and f"character {error.start + 1}" in str(error)


PIECES = [
    *(f" {name}:" for name in CONDITIONS),
    *' "[]^*?.,-+<>=|ß²٣\0',
    "not ",
    "AE",
    "7",
    "9" * 30,
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join))
def test_any_query_gives_words_or_a_clean_error(words, query):
    with suppress(InputError):
        assert all(word in words.lexicon for word in words.search(query)[:3])


def test_patterns_that_would_make_a_regular_expression_hang_are_plain_work(words):
    assert words.search("pattern:" + "*" * 900 + "QQ") == []
    assert words.search("pattern:" + "*?" * 15 + "*ZZ") == []
    assert words.search("subanagram:" + "[^A][^E]" * 13) == list(words.lexicon)
    with pytest.raises(InputError, match="limit is 100 letters, and 26 sets"):
        words.search("[AE]" * 27)
    with pytest.raises(InputError, match="at most 30 conditions"):
        words.search("length:7 " * 31)


def test_tiles_of_several_letters_count_as_one():
    listed = ["CHICO", "HACIA", "CALLE", "CALLES", "CARRO", "AÑO"]
    words = Words(Lexicon.from_words(listed, tiles=tile_sets()["spanish"]))
    assert words.search("length:4") == ["CALLE", "CARRO", "CHICO"]
    assert words.search("pattern:[CH]???") == words.search("ocich") == ["CHICO"]
    assert words.search("oña") == ["AÑO"]
    [entry] = words.entries("pattern:H*")
    assert words.search(entry.alphagram) == ["HACIA"] and words.search("AACHI") == []
    assert words.stem("CAE").letters == "[LL]"
    with pytest.raises(InputError, match="only for the English letters"):
        words.search("group:high-fives")


def test_playability_counts_the_words_of_self_play(lexicon, home):
    short = Words(Lexicon.from_words([word for word in lexicon if len(word) < 4], name="short"))
    assert short.entries("QI")[0].plays is None
    playability.count_playability(short._index, 400, threads=1)
    once = short.entries("length:2+")
    playability.count_playability(short._index, 400, threads=2)
    assert short.entries("length:2+") == once
    [most_played] = short.entries("limit-playability:1")
    assert most_played.plays == max(one.plays for one in once) > 100


def test_the_bundled_count_is_like_that_of_refereed_games(words, engine):
    formed = Counter(
        len(word)
        for seed in range(40)
        for turn in static_game(engine, seed).turns
        if isinstance(turn.move, Play)
        for word in turn.position.board.words(turn.move)
    )
    games = playability.load_playability(words._index).games
    for length in (2, 3, 7):
        each = sum(one.plays for one in words.entries(f"length:{length}")) / games
        assert each == pytest.approx(formed[length] / 40, rel=0.2)


def test_an_anamonic_names_its_missing_and_surplus_letters():
    listed = ["AMIANTUS", "TSUNAMIC", "HUMANIST", "SIMULANT", "MANUMITS", "TINAMOUS", "NATURISM"]
    words = Words(Lexicon.from_words([*listed, "TSUNAMIS", "ANTISMUT", "COASTAL", "HARM", "HEX"]))
    assert words.stem("tsunami").letters == "ACHLMORST"
    assert words.check("TSUNAMI", "Coastal, harm!").holds
    checked = words.check("TSUNAMI", "coastal café")
    assert (checked.missing, checked.surplus, checked.holds) == ("HMR", "EF", False)
    helped = words.compose("TSUNAMI", "harm")
    assert [(one.word, one.adds) for one in helped.words] == [("COASTAL", "CLOST")]
    assert helped.endings == ["COASTAL"]


def test_vowels_are_filler_only_where_none_fits():
    words = Words(Lexicon.from_words(["BAT", "CAT", "OIA", "OIE"]))
    checked = words.check("AT", "cube")
    assert (checked.holds, checked.filler, checked.marked) == (True, "EU", "cube*")
    assert words.check("OI", "area").marked == "area@"
    assert words.check("OI", "urea").surplus == "U"


@pytest.mark.parametrize("stem", ["TISANE", "OUTRAN", "VIOLET"])
def test_each_suggested_phrase_holds(words, stem):
    endings = words.compose(stem).endings
    assert endings and all(words.check(stem, phrase).holds for phrase in endings)


def test_turkish_hooks_keep_their_dots():
    words = Words(Lexicon.from_words(["AL", "ALI", "ALİ"], tiles=tile_sets()["turkish"]))
    assert words.search("pattern:??i") == ["ALİ"]
    assert words.entries("al")[0].back_hooks_lower == "\u0131i"
