from dataclasses import replace

import pytest
from helpers import written

from tilewright import Engine, InputError, Lexicon, Position, Study, review
from tilewright.site.study.progress import list_cards
from tilewright.study.guesses import GuessMarker
from tilewright.study.puzzles import Puzzle, mark_puzzle_move
from tilewright.study.questions import PRESET_SEARCHES

GAME = """#player1 ann Ann Lee
#player2 bo Bo
#lexicon open
>ann: AEINRST 8G SAT +6 6
>bo: DEGOUWZ H7 W.G +7 7
>ann: BCEINRV G8 .VB +12 18
>bo: DEIOOUZ - +0 7
"""


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """A database of its own, with the tables that the other tests have built."""
    monkeypatch.setattr("tilewright.site.study.local_study.data_folder", lambda: tmp_path)
    with Study() as opened:
        yield opened


def test_a_review_gives_each_side_its_own_cards(fresh, tmp_path):
    graded = review(written(tmp_path, "a.gcg", GAME), iterations=60, seed=1)
    with pytest.raises(InputError, match="Choose Ann Lee or Bo"):
        fresh.learn(graded)
    learned = fresh.learn(graded, "ann")
    assert (learned.missed_bingos, learned.puzzles) == (1, 1) and learned.phonies >= 1
    due, quiz = {}, fresh.quiz()
    while quiz.question:
        assert quiz.question.lesson is None
        quiz.mark(True)
        due[quiz.question.text] = quiz.question.lesson.why
        quiz.next()
    assert (quiz._view.cards_due, quiz._view.puzzles_due) == (0, 1)
    assert due["AEINRST"] == "You missed this bingo against Bo, at turn 1."
    assert due["SVB"] == "You played this against Bo, at turn 3."
    fresh.learn(graded, 0)
    assert fresh.quiz().question is None
    quiz = fresh.quiz("puzzles")
    assert quiz.question.text.split()[1] == "AEINRST/" and quiz.question.puzzle.best is None
    typed = ("1A SAT", "8G ZA", "8g sat", "8G STA", str(graded.turns[0].best.move))
    outcomes = [quiz.guess(move)[0].outcome for move in typed]
    assert outcomes == ["ignored", "ignored", "wrong", "wrong", "right"]
    assert quiz.question.lesson.choices[0][0] == str(graded.turns[0].best.move)
    fresh.learn(graded, "Bo")
    [card] = list_cards(fresh._student, "valid-or-phony", "SVB", "games", 0, 9).cards
    assert (card.right, card.lesson.why) == (1, "You let this stand against Ann Lee, at turn 4.")
    assert fresh.quiz().question is not None


OPENING = "/".join(["15"] * 15) + " AEINRST/ 0/0 0"


def replied(puzzle, typed, lexicon):
    return mark_puzzle_move(puzzle, typed, lexicon, GuessMarker(puzzle.answers, [], []))


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ([(0.9, 5), (0.4, 60)], "wins 90% of the time, against 40% for yours"),
        ([(1.0, 70), (1.0, 60)], "is worth 10 points more in the long run"),
        ([(None, 70), (None, 69)], "is worth 1 point more in the long run"),
        ([(0.97, 5)], "leaves the best chance of winning the game: 97%"),
        ([], "is worth more for the tiles and the board that it leaves"),
    ],
)
def test_a_puzzle_says_why_a_bingo_is_not_the_best_move(lexicon, values, why):
    choices = [(move, *own) for move, own in zip(("8G SAT", "8H RETAINS"), values, strict=False)]
    reply = replied(Puzzle(OPENING, ["8G SAT"], choices), "8H RETAINS", lexicon)
    assert reply.text == f"8H RETAINS scores 66. The best move scores 6, but {why}."


def test_a_puzzle_allows_an_exchange_only_if_the_bag_does(lexicon):
    puzzle = Puzzle(OPENING, ["8H RETAINS"])
    assert replied(puzzle, "-A", lexicon).text.endswith("scores 0. The best move scores 66.")
    reply = replied(replace(puzzle, cgp=f"{OPENING} etl 87;"), "-A", lexicon)
    assert reply.outcome == "ignored" and "needs 87 tiles in the bag, which has 86" in reply.text


@pytest.mark.parametrize(("query", "title"), PRESET_SEARCHES.items())
def test_a_preset_finds_words_and_gives_its_quiz_a_plain_title(fresh, query, title):
    quiz = fresh.quiz("anagrams", query)
    assert quiz.question and quiz.title == f"{title}: anagrams"


def test_in_a_puzzle_from_self_play_one_move_stands_out(fresh, lexicon):
    assert fresh.add_puzzles(6, seed=1).added == 6
    assert fresh.add_puzzles(6, seed=1).added == 0
    quiz, bingos = fresh.quiz("puzzles"), []
    while quiz.question:
        best, *others = Engine(lexicon).moves(Position.from_cgp(quiz.question.text), None)
        rival = next(x for x in others if str(x.move).upper() != str(best.move).upper())
        assert best.equity - rival.equity >= 12
        assert [quiz.guess(str(x.move))[0].outcome for x in (rival, best)] == ["wrong", "right"]
        bingos.append(len(best.move.tiles) == 7)
        quiz.next()
    assert bingos == [False, True] * 3


def test_a_puzzle_is_judged_in_the_list_that_set_it(fresh, tmp_path):
    few = Lexicon.from_words(["SAT", "RETAINS"], name="few")
    game = written(tmp_path, "a.gcg", ">ann: AEINRST 8G SAT +6 6\n")
    fresh.learn(review(game, engine=Engine(few), iterations=60, seed=1), 0)
    quiz = fresh.quiz("puzzles")
    assert quiz._view.word_list == "few"
    assert quiz.guess("8B NASTIER")[0].text == "not in the word list: NASTIER"
