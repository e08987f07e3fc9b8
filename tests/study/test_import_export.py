import sqlite3
import time
import zipfile
from contextlib import closing, suppress
from itertools import product

import pytest
from helpers import written
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from tilewright import InputError, Lexicon, Study
from tilewright.files.zips import zip_bytes
from tilewright.site.study import tables
from tilewright.study.scheduling import DAY
from tilewright.study.zyzzyva.cardbox import read_cardbox

NOW = int(time.time())
OLD = "question varchar(16), correct integer, incorrect integer, streak integer, "
OLD += "last_correct integer, difficulty integer"
ROWS = [
    ("ACER", 9, 2, 7, NOW - 99 * DAY, 50, 7, NOW - 9 * DAY),
    ("AET", 0, 3, -3, 0, 50, 0, NOW - DAY),
    ("AQUYZ", 4, 0, 4, NOW - DAY, 50, 14, NOW + 400 * DAY),
    ("EP", 1, 0, 1, NOW - DAY, 50, None, None),
]


def cardbox(folder, rows=ROWS, name="Anagrams.db", old=False):
    with closing(sqlite3.connect(folder / name)) as file:
        more = "" if old else ", cardbox integer, next_scheduled integer"
        file.executescript(
            f"PRAGMA journal_mode=WAL; CREATE TABLE questions ({OLD}{more});"
            "CREATE TABLE next_added (question varchar(16));"
        )
        file.executemany(f"INSERT INTO questions VALUES ({','.join('?' * len(rows[0]))})", rows)
        file.commit()
    return folder / name


def everything(study):
    with study._database.reading() as db:
        names = ("cards", "answers", "phrases", "saved_lists")
        left_out = {"id", "quiz", "person"}
        return [
            {key: x for key, x in row._asdict().items() if key not in left_out}
            | ({"made": 0} if name == "saved_lists" else {})
            for name in names
            for row in db.execute(select(getattr(tables, name)))
        ]


def test_a_cardbox_comes_in_whole_and_goes_out_as_it_came(study, tmp_path):
    file = cardbox(tmp_path)
    content, imported = file.read_bytes(), study.read(file)
    assert (imported.kind, imported.added, imported.dormant) == ("anagrams", 4, 1)
    assert (study.read(file).unchanged, file.read_bytes()) == (4, content)
    study.write(tmp_path / "all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        exported = archive.extract("zyzzyva/Anagrams.db", tmp_path)
    with closing(sqlite3.connect(exported)) as again:
        assert again.execute("SELECT * FROM questions ORDER BY 1").fetchall() == ROWS
    quiz = study.quiz()
    assert (quiz.question.text, quiz._view.left) == ("AET", 2)
    quiz.mark(True)
    quiz.next()
    quiz.mark(True)
    assert quiz.question.due.timestamp() > NOW + 90 * DAY  # years of work are not begun again
    assert study.read(file).unchanged == 4


def test_an_old_or_odd_cardbox_loses_no_row_silently(study, tmp_path):
    assert (
        study.read(cardbox(tmp_path, [("qi", 2, 1, 2, NOW, 50)], "Hooks.db", old=True)).kind
        == "hooks"
    )
    rows = [
        ("tea", "3", None, None, 1000 * NOW, None, 2.0, 1000 * (NOW - DAY)),
        ("ACE_", 1, 0, 1, NOW, 50, 1, NOW - 2 * DAY),
        ("AÑO", 1, 0, 1, NOW, 50, -1, 0),
        (None, 1, 0, 1, NOW, 50, 1, NOW),
        ("EP", "many", 0, 1, NOW, 50, 1, NOW),
        ("12!", 1, 0, 1, NOW, 50, 1, NOW),
    ]
    imported = study.read(cardbox(tmp_path, rows))
    assert imported.added == 3 and "row 4" in imported.notes[0] and "'many'" in imported.notes[1]
    quiz = study.quiz("anagrams")
    assert (quiz.question.text, quiz.question.count, quiz._view.left) == ("ACE?", 3, 2)


@pytest.mark.parametrize("damage", ["a page", "its end"])
def test_what_can_be_read_of_a_damaged_cardbox_is_saved(tmp_path, damage):
    content = cardbox(
        tmp_path, [("".join(x), *ROWS[0][1:]) for x in list(product("ABCDEFGH", repeat=4))[:3000]]
    ).read_bytes()
    zeroed = content[: 9 * 4096] + bytes(4096) + content[10 * 4096 :]
    box = read_cardbox(zeroed if damage == "a page" else content[:-4096])
    assert box.damaged and 2800 < len(dict(box.cards)) == len(box.cards) < 3000


def test_what_is_no_cardbox_is_refused(study, tmp_path):
    with closing(sqlite3.connect(tmp_path / "endless.db")) as file:
        endless = "WITH RECURSIVE x(n) AS (SELECT 1 UNION ALL SELECT n FROM x) SELECT n, n FROM x"
        file.execute(f"CREATE VIEW questions (question, correct) AS {endless}")
    for content, told in [
        ((tmp_path / "endless.db").read_bytes(), "no table of questions"),
        (cardbox(tmp_path).read_bytes()[:3000], "cut short"),
        (b"AEINRST 3\n", "not a cardbox"),
        (zip_bytes({"Anagrams.db": b""}), "not an export"),
        (zip_bytes({"cards.jsonl": b"{}\n" * 1_000_000}), "not an export"),
        (zip_bytes({"cards.jsonl": b"{}\n" * 1_000_001}), "at most 1,000,000 cards"),
        (zip_bytes({"cards.jsonl": b"{}\n"})[:-9], "damaged or cut short"),
    ]:
        with pytest.raises(InputError, match=told):
            study.read(written(tmp_path, "some.db", content))
    assert everything(study) == []


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return cardbox(tmp_path_factory.mktemp("box")).read_bytes()


@settings(max_examples=3 * settings().max_examples)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 130) | st.integers(3800, 4110) | st.integers(8000, 8191),
            st.integers(0, 255),
        )
    )
)
def test_any_damage_to_a_cardbox_gives_cards_or_a_clean_error(sample, edits):
    content = bytearray(sample)
    for place, byte in edits:
        content[place] = byte
    with suppress(InputError):
        assert all(memory.right >= 0 for _, memory in read_cardbox(bytes(content)).cards)


def test_an_export_imports_whole_on_another_machine(study, tmp_path, monkeypatch):
    study.read(cardbox(tmp_path))
    study.configure(method="cardbox")
    study.save_list("=Mine", ["tea", "zzz"])
    study.save_phrase("CAR", "=see")
    study.quiz("recall", "words:QI,\x1b").mark(True)
    quiz = study.quiz("hooks", "length:2-3", order="alphabetical")
    quiz.guess("z-")
    quiz.reveal()
    study.write(tmp_path / "all.zip")
    before = everything(study)
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / "elsewhere"))
    Lexicon.add(tmp_path / "few.txt")
    with Study() as other, zipfile.ZipFile(tmp_path / "all.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
        assert b",'=see," in files["anamonics.csv"]
        broken = files | {
            "answers.jsonl": files["answers.jsonl"].replace(b'"found":0', b'"found":-1')
        }
        with pytest.raises(InputError, match=r"line 2 of answers\.jsonl is damaged: found"):
            other.read(written(tmp_path, "broken.zip", zip_bytes(broken)))
        assert everything(other) == []
        for _ in range(2):
            other.read(tmp_path / "all.zip")
            assert sorted(map(str, everything(other))) == sorted(map(str, before))
        assert other.configure().method == "cardbox"
        resumed = other.resume()
        assert len(other.quizzes()) == 2 and resumed.score == quiz.score
        assert (resumed.question, resumed.next()) == (quiz.question, quiz.next())
        other.configure(method="fsrs", retention=0.8)
        assert "settings were kept" in other.read(tmp_path / "all.zip").notes[0]
        assert other.configure().method == "fsrs"
