import datetime
import time

import pytest
from helpers import written
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import Engine, Game, InputError, Lexicon, Words
from tilewright.lexicon import editions, registry
from tilewright.lexicon.corrections import read_corrections
from tilewright.sheets.writer import xlsx_bytes

ERRATA = ["CRABABBLE", "CRABABBLES", "GODAMNDEST", "WEAPONEERED"]
MENDED = ["CRABAPPLE", "CRABAPPLES", "DEVELOPPES", "GODDAMNDEST", "MUNCHABLES", "VIREONINES"]
WORDS = st.sets(st.text("ABC", min_size=2, max_size=4), min_size=1, max_size=12)


def listed(words, name="base"):
    return Lexicon.from_words(words, name=name)


def test_the_owl2_corrections(home, caplog):
    before = listed(["CAT", *ERRATA], "OWL2")
    after = Lexicon.make("OWL2-1", before, corrections=["owl2"])
    assert list(after) == ["CAT", *MENDED] and not caplog.messages
    assert after.recipe[0] == "Start from OWL2: 5 words."
    assert after.recipe[1].endswith("deleted CRABABBLE, CRABABBLES, GODAMNDEST and WEAPONEERED.")
    compared = before.compare(Lexicon.load("owl2-1"))
    assert (sorted(compared.added), sorted(compared.removed)) == (MENDED, ERRATA)
    sizes = {length: tuple(vars(size).values()) for length, size in compared.sizes.items()}
    assert sizes == {3: (1, 1, 0, 0), 9: (1, 1, 1, 1), 10: (2, 4, 4, 2), 11: (1, 1, 1, 1)}
    about = Words(after).about("crababble")
    assert about.notes == ["Deleted by OWL2 corrections."]
    assert about.lists == {"open": False, "OWL2-1": False}


@settings(max_examples=settings().max_examples // 4)
@given(st.tuples(*[WORDS] * 6))
def test_an_edition_equals_the_same_steps_on_sets(home, sets):
    base, joined, long, add, delete, expurgated = sets
    add, delete = add | {"DD"}, delete - add
    made = Lexicon.make(
        "made",
        listed(base),
        join=[listed(joined)],
        long_words=listed(long),
        above=3,
        add=add,
        delete=delete,
        expurgate=expurgated,
        replace=True,
    )
    both = {x for x in base | joined if len(x) <= 3} | {x for x in long if len(x) > 3}
    assert list(made) == sorted(((both | add) - delete) - expurgated)


def test_what_does_not_apply_is_reported_and_what_cannot_is_refused(home, caplog):
    made = Lexicon.make(
        "club",
        listed(["CAT", "DOG"]),
        add="# ours\ncat\nemu # by a vote",
        delete=["dog # a pet", "yak"],
    )
    assert list(made) == ["CAT", "EMU"]
    assert caplog.messages == made.recipe[-2:]
    assert "CAT, which is in the list already" in caplog.messages[0]
    assert "YAK, which is not in the list" in caplog.messages[1]
    for changes, told in [
        ({"add": ["R2D2"]}, "R2D2"),
        ({"expurgate": "emu\nyak to chatter"}, "line 2: 'to' could be another word"),
        ({"add": "QAT a shrub"}, "'a' could be another word"),
        ({"add": ["OX"], "delete": ["ox"]}, "both adds and deletes OX"),
        ({"delete": ["CAT", "EMU"]}, "no words"),
        ({"add": ["OX"], "since": "03/04/2031"}, "day or the month first"),
        ({"corrections": ["OSPD2"]}, "could be"),
    ]:
        with pytest.raises(InputError, match=told):
            Lexicon.make("other", "club", **changes)
    with pytest.raises(InputError, match="another list is called club"):
        Lexicon.make("CLUB", listed(["OX"]))
    assert [card.name for card in registry.list_installed()] == ["open", "club"]


def test_a_correction_comes_into_force_on_its_day(home, monkeypatch):
    day = datetime.date.today() + datetime.timedelta(30)
    Lexicon.make("club", listed(["CAT"]), add=["DOG"], since=day)
    Lexicon.make("club", "club", add=["EMU"], since="2001", replace=True)
    assert list(Lexicon.load("club")) == ["CAT", "EMU"]
    assert list(Lexicon.make("old", listed(["CAT"]), add="OX", since="2001", on="2000")) == ["CAT"]
    assert list(Lexicon.make("early", "club", on=day)) == ["CAT", "DOG", "EMU"]
    assert list(Lexicon.make("school", "club", expurgate=["CAT"])) == ["EMU"]
    monkeypatch.setattr(time, "strftime", lambda _: day.isoformat())
    assert list(Lexicon.load("club")) == ["CAT", "DOG", "EMU"]
    assert list(Lexicon.load("school")) == ["DOG", "EMU"]


def test_a_game_keeps_its_list_and_a_recipe_its_sources(home, tmp_path):
    Lexicon.add(written(tmp_path, "base.txt", "CAT a pet [n]\nDOG a pet too [n]\n"))
    club = Lexicon.make("club", "base", add=["ZAC"])
    game = Game(["Ann", "Bo"], racks=["ZACEEEE"], lexicon=club, seed=1)
    game.play("8G ZAC")
    game.save(tmp_path / "game.json")
    Lexicon.add(written(tmp_path, "base.txt", "CAT\nEMU\n"), replace=True)
    assert (list(Lexicon.load("club")), club.define("cat")) == (["CAT", "DOG", "ZAC"], "a pet [n]")
    editions.install_edition("club", editions.refresh_recipe("club"), replace=True)
    assert list(Lexicon.load("club")) == ["CAT", "EMU", "ZAC"]
    Lexicon.make("club", "club", delete=["ZAC"], replace=True)
    registry.remove("base")
    editions.install_edition("club", editions.refresh_recipe("club"), replace=True)
    assert list(Lexicon.load("club")) == ["CAT", "EMU"]
    registry.remove("club")
    game = Game.read(tmp_path / "game.json")
    assert not game.challenge()
    assert list(Engine()._lexicon_for(game.position())) == ["CAT", "DOG", "ZAC"]


@pytest.mark.parametrize("ending", ["txt", "kwg", "kbwg"])
def test_an_export_is_read_back_as_the_same_list(lexicon, tmp_path, ending):
    some = listed(list(lexicon)[::40])
    some.write(tmp_path / f"some.{ending}")
    assert Lexicon.load(tmp_path / f"some.{ending}").digest == some.digest


def test_a_kwg_has_the_gaddag_that_other_engines_need(tmp_path):
    listed(["DOG"]).write(tmp_path / "dog.kwg")
    content = (tmp_path / "dog.kwg").read_bytes()
    nodes = [int.from_bytes(content[at : at + 4], "little") for at in range(0, len(content), 4)]

    def paths(at):
        while at:
            letter = chr(64 + (nodes[at] >> 24))
            yield from [letter] * (nodes[at] >> 23 & 1)
            yield from (letter + rest for rest in paths(nodes[at] & 0x3FFFFF))
            at = 0 if nodes[at] >> 22 & 1 else at + 1

    assert [list(paths(node & 0x3FFFFF)) for node in nodes[:2]] == [
        ["DOG"],
        ["D@OG", "GOD", "OD@G"],
    ]


def test_text_has_marks_and_definitions(tmp_path):
    defined = Lexicon.load(written(tmp_path, "a.txt", "CAT a pet [n]\nQI force [n]\n"))
    defined.write(tmp_path / "out.txt", mark=listed(["CAT"]))
    assert (tmp_path / "out.txt").read_text() == "CAT\ta pet [n]\nQI#\tforce [n]\n"


@pytest.mark.parametrize(
    "content",
    [
        b"2031-03-14\n+yeet\n+vax\n-ok\n",
        "Club changes\r\n\r\nFrom 14 March 2031:\r\nAdd: yeet, vax\r\ndelete ok\r\n".encode(
            "utf-16"
        ),
        b"# ours\n14/3/2031\n+yeet +vax -ok\n",
        b"Effective March 14, 2031\n+yeet # by a club vote\n+vax\n-ok\n",
        b"2031-03-14 +yeet\n2031-03-14 +vax\n2031-03-14: delete ok\n",
        b"action,words,takes effect\nadd,yeet vax,2031-03-14\ndelete,ok,2031-03-14\n",
        b"Date;Action;Word\n14.03.2031;Add;yeet\n14.03.2031;+;vax\n\n14.03.2031;REMOVE;ok\n",
        b"added,deleted,in force\nyeet,ok,3/14/2031\nvax,,3/14/2031\n",
        xlsx_bytes(
            {
                "A": [
                    ["from", "action", "words"],
                    ["2031-03-14", "add", "yeet vax"],
                    ["2031-03-14", "delete", "ok"],
                ]
            }
        ),
    ],
    ids=range(9),
)
def test_corrections_as_people_save_them(content):
    [read] = read_corrections(content, "ours")
    assert (read.since, read.add, read.delete) == ("2031-03-14", ("yeet", "vax"), ("ok",))


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"YEET\n+VAX\n", "line 1: 'YEET' does not say"),
        (b"action,word\nkeep,OK\n", "line 2: the action is 'keep'"),
        (b"+OX\n31/31/2031\n", "line 2: .* not a date"),
        (b"\n\n", "nothing"),
        (b"+OX\n2031-03-14\n", "line 2: this date has no changes after it"),
        (b"date,action,word\n2031-03-14,add,OX\n,add,YAK\n", "line 3: this row has no date"),
        (b"+OX\n+YEET\tto throw\n", "line 2: 'to' could be another word, or the start of a note"),
        (b"-ok no longer a word\n", "line 1: 'no' could be"),
        (b"Agreed by the committee on 2031-03-14\n+OX\n", "line 1: this line has a date"),
    ],
)
def test_a_bad_file_of_corrections_names_its_line(content, told):
    with pytest.raises(InputError, match=told):
        read_corrections(content, "ours")
