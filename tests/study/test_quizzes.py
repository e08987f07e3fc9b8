import random
import time

import pytest
from helpers import written
from hypothesis import given
from hypothesis import strategies as st

from tilewright import InputError, Lexicon, Study, Words
from tilewright.site.study.progress import list_cards
from tilewright.study.card_state import CardState
from tilewright.study.questions import make_questions
from tilewright.study.scheduling import DAY, reschedule
from tilewright.tiles.catalogue import tile_sets


def outcomes(quiz, typed):
    return [reply.outcome for reply in quiz.guess(typed)]


def cards_of(study):
    return {x.question: x for x in list_cards(study._student, None, "", "due", 0, 1000).cards}


def test_a_repeat_is_already_found_and_wrong_guesses_count_apart_from_misses(study):
    quiz = study.quiz("anagrams", "words:CARE,TEA", order="alphabetical")
    assert (quiz.question.text, quiz.question.count, quiz.question.answers) == ("ACER", 3, [])
    assert outcomes(quiz, "care CARE, acer acer") == [
        "right",
        "already-found",
        "wrong",
        "already-tried",
    ]
    assert outcomes(quiz, "cart ac3r") == ["ignored", "ignored"]
    assert [one.text for one in quiz.question.answers] == ["CARE"]
    with pytest.raises(InputError, match="answer this question first"):
        quiz.next()
    quiz.guess("race acre")
    assert quiz.question.verdict == "shaky" and outcomes(quiz, "race") == ["already-found"]
    quiz.next()
    quiz.guess("tea")
    quiz.reveal()
    assert outcomes(quiz, "eat") == ["ignored"] and quiz.next() is None
    score = quiz.score
    assert (score.right, score.shaky, score.missed, score.wrong_guesses) == (0, 1, 1, 1)
    assert (score.recall, score.precision) == (4 / 5, 4 / 5)
    assert (quiz._view.missed_words, quiz._view.wrong_guesses) == (["EAT"], ["ACER"])
    history = {x: (y.right, y.missed, y.wrong_guesses) for x, y in cards_of(study).items()}
    assert history == {"ACER": (1, 0, 1), "AET": (0, 1, 0)}
    assert study.quiz(missed_in=quiz.id)._view.total == 2


def test_a_word_that_is_too_short_is_told_from_one_of_other_tiles(study):
    replies = study.quiz("anagrams", "words:CARE").guess("car cat cares")
    assert [(one.outcome, one.text) for one in replies] == [
        ("ignored", "use all 4 tiles: CAR has 3"),
        ("ignored", "CAT is not made of these tiles"),
        ("ignored", "CARES is not made of these tiles"),
    ]


@pytest.mark.parametrize(
    ("kind", "query", "wrong", "right"),
    [
        ("anagrams-with-hooks", "PES", "A:PES:OT", "oa:pes:to"),
        ("anagrams-with-hooks", "QI", "qi", "qi:s"),
        ("hooks", "PES", "pess", "apes o- -ot"),
        ("recall", "length:2", "tea", "qi pe"),
        ("stems", "CAR", "carb", "race s"),
        ("stems", "CAR", "x", "sees"),
    ],
)
def test_each_kind_of_question(study, kind, query, wrong, right):
    quiz = study.quiz(kind, query)
    assert outcomes(quiz, wrong) == ["wrong"] and not quiz.question.revealed
    assert set(outcomes(quiz, right)) == {"right"} and quiz.question.verdict == "shaky"


def test_valid_or_phony_takes_one_answer_and_its_phonies_are_none_of_the_lists(study, lexicon):
    study.save_list("mine", ["TEA", "TAE"])
    quiz = study.quiz("valid-or-phony", saved_list="mine", order="alphabetical", seed=0)
    assert quiz.question.text == "TAE" and outcomes(quiz, "maybe") == ["ignored"]
    assert outcomes(quiz, "v") == ["wrong"] and quiz.question.verdict == "missed"
    assert [one.word for one in quiz.question.answers[0].words] == ["EAT", "TEA"]
    index = Words(lexicon)._index
    words = index.keys[index.ids_of_length(7)[::100]].tolist()
    asked = list(make_questions(index, "valid-or-phony", words, random.Random(1)))
    valid = [one for one in asked if one in lexicon]
    assert set(valid) <= set(index.words(index.ids_of_length(7)[::100]))
    assert 0.4 < len(valid) / len(asked) < 0.6
    words = index.keys[Words(lexicon)._find("length:5 includes:Q pattern:*S").ids].tolist()
    asked = list(make_questions(index, "valid-or-phony", words, random.Random(1)))
    assert all(len(x) == 5 and "Q" in x and x[-1] == "S" for x in asked) and not lexicon.judge(
        *asked
    )


def test_a_stem_keeps_the_name_that_it_was_given(study, wait):
    quiz = study.quiz("stems", "words:RACE")
    assert (quiz.question.text, outcomes(quiz, "oh so")) == ("RACE", ["wrong", "wrong", "right"])
    wait(1)
    assert study.quiz().question.text == "RACE" and list(cards_of(study)) == ["ACER"]


def test_flashcards_a_hidden_count_and_overruling(study):
    quiz = study.quiz("anagrams", "QI", tell_count=False, seconds=4, per_answer=True)
    assert (
        study.quiz(
            "anagrams", "CARE", tell_count=False, seconds=4, per_answer=True
        ).question.seconds
        == 4
    )
    quiz.guess("qi")
    assert (quiz.question.count, quiz.question.revealed, quiz.question.seconds) == (None, False, 8)
    quiz.reveal()
    assert quiz.question.verdict == "right" and not cards_of(study)
    quiz.mark(False)
    assert cards_of(study)["IQ"].missed == 1
    quiz.mark(True)
    assert not cards_of(study) and [day.right for day in study.progress().days][-1] == 1
    quiz = study.quiz(
        "anagrams", "TEA", flashcards=True, new_cards="all", seconds=4, per_answer=True
    )
    quiz.reveal()
    assert (quiz.question.verdict, quiz.question.seconds) == (None, 8)
    quiz.mark(True)
    assert cards_of(study)["AET"].box == 1


def test_each_guess_is_stored_at_once(study):
    quiz = study.quiz("anagrams", "CARE")
    quiz.guess("race acer")
    with Study() as other:
        resumed = other.resume()
        assert [x.text for x in resumed.question.answers] + resumed.question.wrong == [
            "RACE",
            "ACER",
        ]
        resumed.reveal()
        resumed.next()
    with pytest.raises(InputError, match="moved on"):
        quiz.guess("care")


@pytest.mark.parametrize("method", ["fsrs", "cardbox"])
def test_cards_come_back_when_they_are_due(study, wait, method):
    study.configure(method=method)
    assert study.add("anagrams", "words:TEA,EAT,QI", order="probability").added == 2
    quiz = study.quiz()
    quiz.reveal()
    quiz.next()
    quiz.guess("tea eat")
    assert quiz.next() is None and study.add("anagrams", "QI").unchanged == 1
    study.quiz("anagrams", "TEA").guess("tea eat")
    assert (cards_of(study)["AET"].box, cards_of(study)["AET"].right) == (1, 2)
    wait(0.8)
    assert (study.quiz().question.text, study.quiz()._view.left) == ("IQ", 1)
    wait(5)
    study.add("anagrams", "PE")
    order, quiz = [], study.quiz()
    while quiz.question:
        order.append(quiz.question.text)
        quiz.mark(True)
        quiz.next()
    assert order == ["IQ", "AET", "EP"]


@given(st.lists(st.sampled_from(["right", "right", "shaky", "missed"]), min_size=1, max_size=20))
def test_the_cardbox_and_fsrs_each_follow_any_run_of_answers(verdicts):
    days = (1, 4, 7, 12, 20, 30, 60, 90, 150, 270, 480)
    spreads, memory, now, box = (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50), CardState(), 1e9, 0
    for verdict in verdicts:
        by_fsrs = reschedule(memory, verdict, now, "fsrs", 0.9)
        memory = reschedule(memory, verdict, now, "cardbox", 0.9)
        box = 0 if verdict == "missed" else box + (verdict == "right")
        early = days[min(box, 10)] - (memory.due - now) / DAY
        assert memory.box == box and abs(early) < spreads[min(box, 10)] + 0.5
        assert (by_fsrs.stability, by_fsrs.box) == (memory.stability, box)
        if verdict != "shaky":
            assert (round(by_fsrs.due - now) == 600) == (verdict == "missed")
        now = memory.due


def test_a_change_of_edition_keeps_every_card_and_checks_phrases_again(study, wait):
    study.add("anagrams", "words:QI,TEA")
    quiz = study.quiz()
    while quiz.question:
        quiz.reveal()
        quiz.next()
    assert study.save_phrase("car", "see").checked.holds
    before = cards_of(study)
    wait(1)
    Lexicon.make("few", "few", add=["ATE", "CARD"], delete=["QI", "SCAR"], replace=True)
    [deck] = study.progress().decks
    assert (deck.due, deck.dormant, study.quiz().question.count) == (1, 1, 3)
    [phrase] = study.phrases()
    assert (phrase.checked.missing, phrase.checked.surplus) == ("D", "S")
    Lexicon.make("few", "few", add=["QI"], replace=True)
    assert cards_of(study) == before and study.progress().decks[0].due == 2


def test_a_card_that_is_set_aside_keeps_its_history(study):
    study.quiz("hooks", "QI").reveal()
    assert study.set_aside("hooks", "length:2") == 1
    assert cards_of(study)["QI"].due is None
    assert study.add("hooks", "QI").changed == 1
    card = cards_of(study)["QI"]
    assert card.missed == 1 and card.due.timestamp() <= time.time()


def test_a_saved_list_keeps_its_words_and_can_be_searched(study):
    study.save_list("My Fours", ["care", "zzzz", "aeps"])
    assert study.words.search('list:"my  fours"') == ["CARE"]
    assert study.quiz("anagrams", saved_list="My Fours", order="probability")._view.total == 2
    with pytest.raises(InputError, match="already"):
        study.save_list("my fours", ["tea"])
    assert [one.size for one in study.lists()] == [3]
    study.remove_list("MY FOURS")
    with pytest.raises(InputError, match="no saved list"):
        study.words.search('list:"My Fours"')


def test_a_card_in_other_tiles_is_dormant_and_not_respelled(study, tmp_path):
    file = written(tmp_path, "es.txt", "AÑOS\nHACIA\nECHO\nTEA\n")
    Lexicon.add(file, tiles=tile_sets()["spanish"])
    study.configure(word_list="es")
    assert study.add("anagrams", "length:2+").added == 4
    Lexicon.make("few", "few", add="NAOS HACIA ECHO", replace=True)
    study.configure(word_list="few")
    [deck] = study.progress().decks
    assert (deck.due, deck.dormant, study.quiz().question.text) == (1, 3, "AET")
