"""A club's entries as version 0.1.0 stored them."""

import json
from pathlib import Path

from tilewright.club import merging
from tilewright.club.bingos import Checker, written
from tilewright.club.book import Bingo, Book, Settings
from tilewright.club.files.undoing import undo
from tilewright.club.ledger import ALL_TIME
from tilewright.club.pages.parts import Club
from tilewright.services.clubs.entries import change_of

LINES = (Path(__file__).parents[1] / "data" / "clubs" / "entries-0.1.0.jsonl").read_text("utf-8")
ROWS = [(kind, json.dumps(entry)) for kind, entry in map(json.loads, LINES.splitlines())]
BOOK = Book(Settings(word_list="open")).after(change_of(ROWS))


def test_its_figures_stand_and_two_spellings_are_offered_as_one():
    club = Club(BOOK)
    assert club.ratings.after(ALL_TIME.last) == {1: 1691, 2: 1244, 4: 1604}
    assert [set(pair) for pair in merging.near_matches(club.ledger)] == [{1, 4}]
    assert BOOK.member(3).account == 7


def test_its_merge_is_undone_and_can_be_made_again_in_full():
    book = BOOK.after(merging.unmerge(BOOK, 3))
    assert book.member(3).account == 8
    assert book.after(merging.merge(book, 3, 2, {"account": "into"})).member(2).rating == 1950


def test_undoing_its_import_leaves_the_game_that_was_corrected():
    book = BOOK.after(undo(BOOK, 1))
    assert [game.scores for game in book.results.values() if game.stands] == [(410, 300)]


def test_its_marks_stand_until_a_list_can_judge_them():
    checker, bingos = Checker(BOOK.settings), [Bingo(0, "RETAINS", 0, "*")]
    assert written(checker.marked(BOOK.result(3).bingos, "Collins"), 0) == "BLORTED* 80"
    assert written(checker.marked(bingos, ""), 0) == "RETAINS"
