import struct

import pytest
from helpers import written
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import Lexicon, MalformedError
from tilewright.engine.leaves import Leaves
from tilewright.lexicon.readers.importer import read_word_list
from tilewright.tiles.catalogue import tile_sets

ENGLISH = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
QUACKLE_NORWEGIAN = ENGLISH + "ÆØÅÜÄÖ"


def dawg(words, letters=ENGLISH, version=1):
    """A trie whose siblings are in the order in which `words` first has them."""
    nodes = [bytes([0, 0, 1, 64, 0, 0, 0])]

    def place(endings):
        firsts = list(dict.fromkeys(ending[0] for ending in endings if ending))
        start = len(nodes) if firsts else 0
        nodes.extend(firsts)
        for at, first in enumerate(firsts):
            rests = [ending[1:] for ending in endings if ending[:1] == first]
            is_last, ends = first == firsts[-1], "" in rests
            flags = letters.index(first) | is_last << 6 | (ends and not version) << 5
            nodes[start + at] = place(rests).to_bytes(3) + bytes([flags, 0, 0, ends and version])
        return start

    place(words)
    named = "".join(f"{letter} " for letter in letters).encode()
    header = b"\1" + bytes(16) + len(words).to_bytes(3) + bytes([len(letters)]) + named
    return (header if version else b"") + b"".join(nodes)


@settings(max_examples=30)
@given(st.lists(st.text(QUACKLE_NORWEGIAN, min_size=2, max_size=6), unique=True), st.booleans())
def test_a_dawgs_siblings_may_be_in_any_order(words, version):
    words = list(dict.fromkeys([*words, "ÅRE", "BA"]))
    found = read_word_list(dawg(words, QUACKLE_NORWEGIAN, version), "NSF23.dawg", None)
    assert (found.words.split(), found.tiles.name) == (sorted(words), "norwegian")


@pytest.mark.parametrize("name", ["polish", "turkish", "greek", "slovene"])
def test_a_dawgs_letters_choose_its_tiles(name):
    letters = "".join(tile_sets()[name].alphabet.letters)
    found = read_word_list(dawg([letters[2::-1]], letters), "ours.dawg", None)
    assert found.tiles.name == name


def test_words_too_long_for_a_board_are_left_out_of_a_graph():
    found = read_word_list(dawg(["ZA", "BA" * 14, "A"]), "ours.dawg", None)
    assert (found.words, found.notes) == ("ZA", ["left out 2 of 1 tile or over 26"])


def test_a_dawg_in_other_letters_needs_its_alphabet(tmp_path):
    for folder in ("lexica", "alphabets"):
        (tmp_path / folder).mkdir()
    file = written(tmp_path / "lexica", "ours.dawg", dawg(["ЯД"], "ДЯ"))
    with pytest.raises(MalformedError, match=r"Д and Я.*quackle_alphabet"):
        Lexicon.load(file)
    written(tmp_path / "alphabets", "ours.quackle_alphabet", "Д д 2 9 0\nЯ я 3 9 1\nblank 0 2\n")
    assert Lexicon.load(file).judge("яд")


def graph(tmp_path, words, kind="kwg"):
    Lexicon.from_words(words.split()).write(tmp_path / f"made.{kind}")
    return (tmp_path / f"made.{kind}").read_bytes()


@pytest.mark.parametrize("name", ["list.kwg", "list.kad", "list.txt", "list.bin", "list"])
def test_alphagrams_are_refused_whatever_the_file_is_called(tmp_path, name):
    with pytest.raises(MalformedError, match="not a word list: it holds alphagrams"):
        read_word_list(graph(tmp_path, "AEINRST ACT DGO"), name, None)


def test_alphagrams_are_refused_in_every_format(tmp_path):
    words = "AEINRST ACT DGO"
    for name, content in [
        ("list.kbwg", graph(tmp_path, words, "kbwg")),
        ("list.dawg", dawg(words.split())),
        ("list.txt", words.replace(" ", "\n").encode()),
    ]:
        with pytest.raises(MalformedError, match="it holds alphagrams"):
            read_word_list(content, name, None)


def test_leaves_are_refused_whatever_the_file_is_called(tmp_path):
    Leaves.load().write(tmp_path / "values.klv2")
    content = (tmp_path / "values.klv2").read_bytes()
    for name in ("values.klv2", "list.kwg", "list.txt"):
        with pytest.raises(MalformedError, match="it holds leave values"):
            read_word_list(content, name, None)
    nodes = content[4 : 4 + 4 * struct.unpack_from("<I", content)[0]]
    with pytest.raises(MalformedError, match="graph of leaves"):
        read_word_list(nodes, "list.kwg", None)


def test_a_graph_of_words_is_read_whatever_the_file_is_called(tmp_path):
    words = "AT BE RETAINS"
    for content in (graph(tmp_path, words), graph(tmp_path, words, "kbwg"), dawg(words.split())):
        assert read_word_list(content, "list.bin", None).words.split() == words.split()
