"""What a player sees of a quiz. Answers that are not yet found stay on the server."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection, Row, select

from tilewright.game.position import Position
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.analysis.positions import position_view
from tilewright.site.analysis.schemas import move_view
from tilewright.site.core import word_lists
from tilewright.site.core.schemas import to_datetime
from tilewright.site.play.game_view import rules_view
from tilewright.site.study import cards
from tilewright.site.study.quiz_schemas import (
    CurrentQuestion,
    PuzzleView,
    QuizAnswer,
    QuizPlan,
    QuizQuestion,
    QuizScore,
    QuizSummary,
    QuizView,
)
from tilewright.site.study.tables import answers, phrases
from tilewright.study.entries import WordEntry, build_entries
from tilewright.study.guesses import GuessReply
from tilewright.study.letters import parse_codes
from tilewright.study.puzzles import parse_puzzle_move
from tilewright.study.questions import QUESTION_KINDS, VALID, QuestionKind
from tilewright.study.stems import describe_stem
from tilewright.study.words import Words
from tilewright.tiles.alphabet import join_tiles

_MAX_LISTED_WORDS = 500


def card_kinds_asked(plan: QuizPlan) -> Sequence[QuestionKind]:
    return [plan.kind] if plan.kind else cards.WORD_KINDS


def quiz_summary(row: Row[Any]) -> QuizSummary:
    score = QuizScore(**row.score)._with_this(row.asking and CurrentQuestion(**row.asking))
    return QuizSummary(
        id=row.id,
        title=row.title,
        on_board=row.plan["kind"] == "puzzles",
        total=row.total,
        asked=score.right + score.shaky + score.missed,
        over=row.asking is None,
        score=score,
        used=to_datetime(row.used),
    )


def quiz_view(
    db: Connection, words: Words, row: Row[Any], replies: Sequence[GuessReply] = ()
) -> QuizView:
    plan, summary = QuizPlan(**row.plan), quiz_summary(row)
    asking = CurrentQuestion(**row.asking) if row.asking else None
    missed, wrong, soonest = dict[str, None](), dict[str, None](), None
    if summary.over:
        logged = select(answers).where(answers.c.quiz == row.id, answers.c.verdict != "right")
        for one in db.execute(logged.order_by(answers.c.id).limit(_MAX_LISTED_WORDS)):
            missed |= dict.fromkeys(list_missed_words(one))
            wrong |= dict.fromkeys(list_wrong_guesses(one))
        soonest = cards.next_due_time(db, row.person, card_kinds_asked(plan))

    def due(kinds: Sequence[QuestionKind]) -> int:
        return cards.count_due(db, row.person, kinds, time.time())

    if row.total is None:
        left = due(card_kinds_asked(plan))
    else:
        left = 0 if summary.over else row.total - summary.asked
    return QuizView(
        **vars(summary),
        word_list=(
            puzzle_lexicon(asking, words) if asking and summary.on_board else words.lexicon
        ).name,
        flashcards=plan.flashcards,
        left=left,
        question=_question_view(db, words, row, plan, asking) if asking else None,
        replies=list(replies),
        missed_words=list(missed)[:_MAX_LISTED_WORDS],
        wrong_guesses=list(wrong)[:_MAX_LISTED_WORDS],
        can_retry=summary.over
        and summary.score.missed + summary.score.shaky * (plan.kind != "recall") > 0,
        next_due=None if soonest is None else to_datetime(soonest),
        cards_due=due(cards.WORD_KINDS) if summary.over else 0,
        puzzles_due=due(["puzzles"]) if summary.over or row.total is None else 0,
    )


def puzzle_lexicon(asking: CurrentQuestion, own: Words) -> Lexicon:
    """Its answer was found in one list, and so a move is judged in that."""
    lesson, tiles = asking.lesson, Position.from_cgp(asking.question).rules.tiles
    if lesson and (registry.is_stored(lesson.digest) or registry.find_metadata(lesson.word_list)):
        return word_lists.load_for_record(lesson.word_list, lesson.digest, tiles)
    return own._index.lexicon


def list_missed_words(answer: Row[Any]) -> list[str]:
    """As they would be listed away from their question."""
    if answer.kind == "valid-or-phony":
        return [answer.question + "*" * (ruling != VALID) for ruling in answer.missed]
    if answer.kind == "stems" and answer.missed:
        return [f"{answer.question}+{join_tiles(answer.missed)}"]
    return list(answer.missed)


def list_wrong_guesses(answer: Row[Any]) -> list[str]:
    before = f"{answer.question}+" * (answer.kind == "stems")
    return [before * (len(one) < 3) + one for one in answer.wrong]


def _question_view(
    db: Connection, words: Words, row: Row[Any], plan: QuizPlan, asking: CurrentQuestion
) -> QuizQuestion:
    kind, text, index, phrase = asking.kind, asking.question, words._index, None
    if kind == "stems":
        own = phrases.c.person == row.person, phrases.c.stem == text
        saved = db.execute(select(phrases).where(*own)).first()
        phrase = saved.phrase if saved and asking.revealed else None
        name = saved.name if saved else (asking.lesson and asking.lesson.name) or text
        text = describe_stem(index, parse_codes(name, index.alphabet), ranked=False).name
    shown, found = asking.answers if asking.revealed else asking.found, set(asking.found)
    count = 1 if kind == "puzzles" else len(asking.answers)
    timed = count if plan.tell_count else len(found) + 1  # or the time would tell the count
    described = asking.revealed or kind != "recall"
    return QuizQuestion(
        number=row.number,
        kind=kind,
        text=text,
        tiles=[] if kind in ("recall", "puzzles") else words._tiles_with_points(text),
        prompt=QUESTION_KINDS[kind][1],
        count=count if plan.tell_count or asking.revealed else None,
        seconds=plan.seconds * (timed if plan.per_answer else 1),
        answers=[
            QuizAnswer(
                text=x,
                found=x in found,
                words=_answer_entries(words, asking, x) if described else [],
            )
            for x in shown
        ],
        wrong=asking.wrong,
        revealed=asking.revealed,
        verdict=asking.verdict,
        due=None if asking.due is None else to_datetime(asking.due),
        lesson=asking.lesson if asking.revealed else None,
        phrase=phrase or "",
        puzzle=_puzzle_view(asking) if kind == "puzzles" else None,
    )


def _answer_entries(words: Words, asking: CurrentQuestion, answer: str) -> list[WordEntry]:
    index = words._index
    if asking.kind == "puzzles":
        return []
    if asking.kind == "stems":
        ids = index.anagrams_of(parse_codes(f"{asking.question} {answer}", index.alphabet))
    else:
        is_ruling = asking.kind == "valid-or-phony"
        codes = parse_codes(asking.question if is_ruling else answer, index.alphabet)
        own = index.id_of(codes)
        ids = index.anagrams_of(codes * is_ruling) if own is None else np.array([own], np.int32)
    return build_entries(index, ids, words._mark)


def _puzzle_view(asking: CurrentQuestion) -> PuzzleView:
    position, best = Position.from_cgp(asking.question), asking.answers[0]
    step = move_view(position.board, parse_puzzle_move(position, best), position.score(best))
    return PuzzleView(
        position=position_view(position),
        rules=rules_view(position.rules),
        best=step if asking.revealed else None,
    )
