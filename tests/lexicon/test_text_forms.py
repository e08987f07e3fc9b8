import gzip
import json
from itertools import groupby

import pytest
from helpers import written
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import Lexicon, MalformedError
from tilewright.lexicon.readers.importer import read_word_list
from tilewright.tiles.catalogue import tile_sets

# Each word has its front and back hooks, inner hooks, rank and definition.
FACTS = {
    "ACT": ("fpt", "as", " {} ", 90, "to do something [v -ED, -ING, -S]"),
    "CAT": ("s", "es#", "·{} ", 91, "a pet, or an ACT of one [n -S]"),
    "METER": ("", "s", " {}·", 1200, "METRE, a measure [n -S]"),
    "QI": ("", "s", " {} #", 7, "a life force [n -S]"),
    "SCAT": ("", "hst", "·{} ", 412, "to leave [v]"),
    "CAST": ("", "es", " {} ", 411, "to throw [v]"),
}
EXTRAS = ["front", "back", "inner", "rank", "definition", "alphagram"]


def alphagram(word):
    return "".join(sorted(word))


def zyzzyva_list(form, attributes):
    def cells(word):
        front, back, inner, rank, definition = FACTS[word]
        shown = inner.format(word) if "inner" in attributes else word
        known = {"word": shown, "front": front, "back": back, "rank": str(rank)}
        known |= {"definition": definition, "alphagram": alphagram(word)}
        return [known[name] for name in attributes if name in known]

    if form == "lines":
        return "".join("\t".join(cells(word)) + "\n" for word in sorted(FACTS))
    widths = [max(map(len, column)) + 1 for column in zip(*map(cells, FACTS), strict=True)]
    lines = []
    for letters, words in groupby(sorted(FACTS, key=alphagram), alphagram):
        if form == "questions":
            lines += [f"Q: {letters}", *(f"A: {' '.join(cells(word))}" for word in words), ""]
        else:
            for at, word in enumerate(words):
                row = "".join(map(str.ljust, cells(word), widths))
                lines.append(("" if at else letters).ljust(8) + row)
    return "\n".join(lines) + "\n"


@pytest.mark.slow
@settings(max_examples=400)
@given(st.sampled_from(["lines", "questions", "columns"]), st.data())
def test_zyzzyvas_lists_with_anything_beside_the_words(form, data):
    extras = data.draw(st.lists(st.sampled_from(EXTRAS), unique=True))
    text = zyzzyva_list(form, data.draw(st.permutations(["word", *extras])))
    found = read_word_list(text.encode(), "saved.txt", None)
    assert found.words.split() == sorted(FACTS)
    assert found.definitions in ({}, {word: facts[4] for word, facts in FACTS.items()})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Q: ACT\nA: CAT\n\nQ: IQ\n", "line 4: the question 'IQ' has no answer"),
        ("Q: ACT\nA: CAT\n\nQ: ACST\nA: CAS", "line 5: .* letters of 'ACST'"),
        ("Q: ACT\nA: CAT\nDOG\n", "line 3: 'DOG' should start with"),
        (zyzzyva_list("columns", ["word"])[:-6], "line 6: .* letters of 'IQ'"),
        ('<?xml version="1.0"?>\n<zyzzyva-search/>', "a search or a quiz that Zyzzyva saved"),
    ],
    ids=range(5),
)
def test_a_damaged_list_of_zyzzyvas_names_its_line(tmp_path, text, cause):
    with pytest.raises(MalformedError, match=cause):
        Lexicon.load(written(tmp_path, "saved.txt", text))


@pytest.mark.parametrize(
    ("name", "text", "typed", "words"),
    [
        ("french.txt", "COEUR\nOEUF\n", "cœur", "COEUR OEUF"),
        ("french.txt", "cœur\nœuf\nété\n", "Œuf", "COEUR ETE OEUF"),
        ("catalan.txt", "COL·LEGI\nCASA\n", "coŀlegi", "CASA COL·LEGI"),
        ("mots.txt", "coŀlegi\ncasa\n", "col.legi", "CASA COL·LEGI"),
        ("turkish.txt", "KİTAP\nIŞIK\n", "kitap", "IŞIK KİTAP"),
        ("sozluk.txt", "kitap\nkız\n", "KIZ", "KIZ KİTAP"),
        ("liste.txt", "größe\nbär\n", "GRÖẞE", "BÄR GRÖSSE"),
        ("ord.txt", "påsk\nägg\nöl\n", "ägg", "PÅSK ÄGG ÖL"),
    ],
    ids=range(8),
)
def test_special_letters_in_a_list_and_at_the_judge(tmp_path, name, text, typed, words):
    lexicon = Lexicon.load(written(tmp_path, name, text))
    assert list(lexicon) == words.split() and lexicon.judge(typed)


def test_one_ligature_does_not_make_an_english_list_norwegian():
    words = [*list(Lexicon.load("open"))[:500], "encyclopædia"]
    found = read_word_list("\n".join(words).encode(), "ours.txt", None)
    assert found.tiles.name == "english" and "ENCYCLOPAEDIA" in found.words


@pytest.mark.parametrize(
    ("tiles", "text", "encodings"),
    [
        ("polish", "żółć łąka śnieg źle koń", "cp1250 iso8859-2 cp852 mac-latin2"),
        ("french", "été çà noël île où", "cp1252 cp850 mac-roman"),
        ("german", "bär größe müde öl", "cp1252 cp850 mac-roman"),
        ("norwegian", "være søt på øl", "cp1252 cp865 mac-roman"),
        ("turkish", "ışık dağ kitap göz", "cp1254 cp857"),
    ],
)
def test_an_old_code_page_is_read_rightly_or_refused(tiles, text, encodings):
    chosen = tile_sets()[tiles]
    for count in range(1, len(text.split()) + 1):
        some = "\n".join(text.split()[:count])
        expected = sorted(chosen.alphabet.spelling(some).split())
        for encoding in encodings.split():
            content = some.encode(encoding)
            assert read_word_list(content, "a.txt", chosen, encoding).words.split() == expected
            try:
                found = read_word_list(content, "a.txt", chosen, skip_bad=True)
            except MalformedError as error:
                assert "--encoding" in str(error)
            else:
                assert found.words.split() == expected and "not Unicode" in found.notes[0]


def test_a_given_encoding_is_not_answered_from_the_cache(tmp_path):
    file = written(tmp_path, "french.txt", b"\xe9t\xe8\nzoo\n")
    assert "ETE" in Lexicon.load(file, encoding="cp1252")
    assert "ETC" in Lexicon.load(file, encoding="cp1250")


WORDS = sorted(f"{first}{second}RE" for first in "BCDFG" for second in "AEIO")


@pytest.mark.parametrize(
    "write",
    [
        lambda words: "\n".join(words).encode(),
        lambda words: "\r".join(words).encode(),
        lambda words: "\r\n\r\n".join(words).encode("utf-16"),
        lambda words: gzip.compress("\n".join(words).encode()),
        lambda words: ", ".join(words).encode(),
        lambda words: "".join(f"{word} a thing, or so [n -S]\n" for word in words).encode(),
        lambda words: json.dumps(words, indent=1).encode(),
        lambda words: json.dumps(dict.fromkeys(words, "a thing {b=v}")).encode(),
        lambda words: json.dumps([{"word": word, "definition": "x"} for word in words]).encode(),
    ],
    ids=range(9),
)
def test_a_list_is_counted_before_it_is_read(write):
    assert read_word_list(write(WORDS), "a.txt", None, max_words=20).words.split() == WORDS
    with pytest.raises(MalformedError, match="at most 19 words"):
        read_word_list(write(WORDS), "a.txt", None, max_words=19)


@pytest.mark.parametrize(
    ("tiles", "text", "encoding"),
    [
        ("german", "BÄR HAUS ÖL ÜBER", "cp1252"),
        ("spanish", "AÑO NIÑO", "cp1252"),
        ("polish", "DOM ŁĄKA ŚWIĘTO ŻÓŁW", "cp1250"),
        ("polish", "DOM ŁĄKA ŚWIĘTO ŻÓŁW", "iso8859-2"),
        ("turkish", "DAĞ GÖZ IŞIK", "cp1254"),
    ],
)
def test_a_list_in_capitals_is_read_in_a_code_page_of_its_language(tiles, text, encoding):
    content = text.replace(" ", "\n").encode(encoding)
    for name, chosen in (("a.txt", tile_sets()[tiles]), (f"{tiles}.txt", None)):
        assert read_word_list(content, name, chosen).words.split() == sorted(text.split())


def test_the_definitions_of_plain_words_are_western():
    content = "CAFE a café [n -S]\nCAT a pet\nDOG a pet\nNAIVE naïve\n".encode("cp1252")
    assert read_word_list(content, "a.txt", None).definitions["NAIVE"] == "naïve"
