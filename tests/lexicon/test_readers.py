import gzip
import json
import struct

import pytest
from helpers import written

from tilewright import AmbiguousError, InputError, Lexicon, MalformedError

WORDS = ["AA", "AAH", "CAT", "DOG", "DOGS", "QI", "WORD", "ZA"]
TEXT = "\n".join(WORDS) + "\n"
LAST, END = 1 << 22, 1 << 23
# AT, ATE and BE.
KWG = [LAST | 1, 1 << 24 | 3, 2 << 24 | LAST | 4, 20 << 24 | END | LAST | 4, 5 << 24 | END | LAST]


def packed(nodes):
    return struct.pack(f"<{len(nodes)}I", *nodes)


def dawg(version, stated=3):
    content = b""
    if version:
        letters = "".join(f"{chr(65 + n)} " for n in range(26)).encode()
        content = b"\1" + bytes(16) + stated.to_bytes(3, "big") + b"\x1a" + letters
    for node in KWG:
        flags = (
            max((node >> 24) - 1, 0)
            | 64 * bool(node & LAST)
            | 32 * (bool(node & END) and not version)
        )
        content += (node & 0xFFFF).to_bytes(3, "big") + bytes(
            [flags, 0, 0, version and bool(node & END)]
        )
    return content


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", TEXT.lower()),
        ("list.txt", TEXT.title()),
        ("list.txt", "# a comment\n\n" + "\n".join(reversed(WORDS * 2))),
        ("list.txt", TEXT.replace("\n", " \r\n").encode("utf-16")),
        ("list.txt", "Official Words (2019). 8 words. Words only.\r\n\r\n" + "\r\n".join(WORDS)),
        ("list.txt", "OUR CLUB LIST\n" + TEXT),
        ("list.txt", "Words\n=====\n" + TEXT),
        ("list.txt", "".join(f"{n * 7} {word}\n" for n, word in enumerate(WORDS))),
        ("list.txt", TEXT.replace("QI", "QI#").replace("ZA", "ZA+") + "A\n"),
        ("list.txt", "AA AAH CAT\nDOG DOGS QI\nWORD ZA\n"),
        ("list.txt", ", ".join(WORDS)),
        ("list.txt.gz", gzip.compress(TEXT.encode())),
        ("list.txt", "OTCWL\n\n" + TEXT),
        ("list.txt", "TWO LETTER WORDS\n" + TEXT.replace("\n", " a word [n]\n")),
        (
            "list.txt",
            "".join(f"{'BC' * (len(w) % 2)}\t{w}\t{'S' * (len(w) == 3)}\n" for w in WORDS),
        ),
        ("list.csv", "mot;freq\n" + TEXT.lower().replace("\n", ";12\n")),
        ("list.tsv", TEXT.replace("\n", '\t"so" they say\n')),
        ("list.json", json.dumps({"2": WORDS[:4], "3": WORDS[4:]})),
        ("list.json", json.dumps({"".join(sorted(word)): [word] for word in WORDS})),
        ("list.json", json.dumps(dict.fromkeys(WORDS, True) | {"ZZ": False})),
        ("list.csv", TEXT),
        ("list.csv", "Word\n" + TEXT),
        ("list.csv", "Our list;;\n;;\nRank;Word;Notes\n" + "".join(f"1;{w};x\n" for w in WORDS)),
        ("list.json", json.dumps(WORDS)),
        ("list.json", json.dumps({"name": "ours", "words": WORDS})),
        ("list.json", json.dumps(dict.fromkeys(WORDS, 1))),
    ],
    ids=range(26),
)
def test_a_list_as_people_save_it(tmp_path, name, content):
    assert list(Lexicon.load(written(tmp_path, name, content))) == WORDS


MEANING = 'a "pet", or so [n -S] / {dog=v}'
QUOTED = MEANING.replace('"', '""')


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("zyzzyva.txt", f"AA lava [n -S]\nCAT {MEANING}\nDOG\n"),
        ("collins.txt", f"Some Words (2019). 3 words.\n\nAA\tlava\nCAT\t{MEANING}\nDOG\ta hound"),
        ("sheet.csv", f'definition,word\nlava,AA\n"{QUOTED}",cat\n,dog\n'),
        ("sheet.csv", f'AA,hot lava\nCAT,"{QUOTED}"\nDOG,a hound\n'),
        ("table.json", json.dumps({"aa": "lava", "cat": MEANING, "dog": None})),
        ("items.json", json.dumps(["AA", {"Word": "CAT", "definition": MEANING}, ["DOG", ""]])),
    ],
    ids=range(6),
)
def test_definitions_are_kept(home, tmp_path, name, content):
    Lexicon.add(written(tmp_path, name, content), name="mine")
    lexicon = Lexicon.load("mine")
    assert (list(lexicon), lexicon.define("cat")) == (["AA", "CAT", "DOG"], MEANING)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.kwg", packed(KWG)),
        ("list.kbwg", packed([n >> 24 | (n >> 22 & 3) << 6 | (n & 0xFFFF) << 8 for n in KWG])),
        ("list.dawg", dawg(0)),
        ("list.dawg", dawg(1)),
    ],
    ids=["kwg", "kbwg", "dawg 0", "dawg 1"],
)
def test_word_graphs(tmp_path, name, content):
    assert list(Lexicon.load(written(tmp_path, name, content))) == ["AT", "ATE", "BE"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250", "iso8859-2"])
def test_a_polish_list_is_recognised_in_any_encoding(tmp_path, encoding):
    lexicon = Lexicon.load(
        written(tmp_path, "slowa.txt", "żółć\nłąka\nśnieg\nźle\n".encode(encoding))
    )
    assert lexicon.judge("ŻÓŁĆ", "łąka", "Śnieg") and not lexicon.judge("LAKA")


def test_accents_without_a_tile_are_dropped_only_for_a_known_language(tmp_path):
    french = Lexicon.load(written(tmp_path, "french.txt", "été\nçà\nzoo\n"))
    assert list(french) == ["CA", "ETE", "ZOO"] and french.judge("été")
    with pytest.raises(MalformedError, match="--tiles"):
        Lexicon.load(written(tmp_path, "mots.txt", "été\nçà\nzoo\n"))


def exploding_graph():
    """Ten levels of 26 letters that all lead to the next: no cycle, yet 26^10 paths."""
    nodes = [LAST | 1]
    for level in range(10):
        child = 1 + 26 * (level + 1) if level < 9 else 0
        nodes += [letter << 24 | END | LAST * (letter == 26) | child for letter in range(1, 27)]
    return packed(nodes)


@pytest.mark.parametrize(
    ("name", "content", "error", "cause"),
    [
        ("bad.kwg", packed(KWG[:-1]), MalformedError, "cut short"),
        ("bad.kwg", packed(KWG)[:-1], MalformedError, "cut short"),
        ("bad.kwg", packed([*KWG[:-1], KWG[-1] | 1]), MalformedError, "cycle"),
        ("bad.kwg", exploding_graph(), MalformedError, "more than 5,000,000 words"),
        ("bad.kwg", packed([*KWG[:-1], 30 << 24 | END | LAST]), MalformedError, "--tiles"),
        ("bad.dawg", dawg(1, stated=4), MalformedError, "header says 4"),
        ("bad.txt", TEXT + "HEL1O\nZO\n", MalformedError, "line 9: 'HEL1O' is not a word"),
        ("bad.txt", TEXT + "DE FACTO\nZO\n", MalformedError, "line 9: 'DE FACTO' is not a word"),
        ("bad.txt", "", MalformedError, "no words"),
        ("bad.txt", b"\x89PNG\0\0", MalformedError, "not text"),
        ("bad.txt", b"PK\x03\x04", MalformedError, "ZIP"),
        ("bad.txt.gz", gzip.compress(TEXT.encode())[:-9], MalformedError, "cut short"),
        ("bad.json", '["AA",\n"AB"', MalformedError, "line 2: this is not valid JSON"),
        ("bad.json", "[" * 100_000, MalformedError, "nested too deeply"),
        ("bad.json", '["AA", 7]', MalformedError, "item 2"),
        ("bad.csv", "AA,AB\nCAT,DOG\n", AmbiguousError, "columns 1 and 2"),
        ("bad.txt", "ZA PIZZA\nQI FORCE\n", AmbiguousError, "several words each"),
    ],
    ids=range(17),
)
def test_a_damaged_list_is_refused_and_installs_nothing(
    home, tmp_path, name, content, error, cause
):
    with pytest.raises(error, match=f"{name}.*{cause}"):
        Lexicon.add(written(tmp_path, name, content))
    with pytest.raises(InputError, match="no word list called"):
        Lexicon.load("bad")


def test_bad_entries_can_be_left_out_with_a_notice(home, tmp_path, caplog):
    lexicon = Lexicon.add(written(tmp_path, "list.txt", TEXT + "DON'T\n"), skip_bad=True)
    assert list(lexicon) == WORDS
    assert "left out 1" in caplog.text
