"""Asks a quiz's questions in the terminal."""

import math
import time
from datetime import datetime

from tilewright.cli import boards, output
from tilewright.cli.terminal_game.keyboard import Keyboard
from tilewright.cli.word_results import print_entries
from tilewright.errors import InputError
from tilewright.game.position import Position
from tilewright.site.core.errors import ConflictError
from tilewright.site.study.cards import MAX_COUNTED_DUE
from tilewright.site.study.local_study import Quiz
from tilewright.site.study.quiz_schemas import QuizQuestion, QuizView
from tilewright.wording import pluralize, wait_in_words

_VERDICTS = {"right": "Right.", "shaky": "Right, but with wrong guesses.", "missed": "Missed."}
_HELP = "Enter alone shows the answers, and /quit leaves."
_SIGNS = {"right": "✓", "wrong": "✗"}
_MAX_TABLE_ROWS = 40


def run_quiz(quiz: Quiz) -> None:
    """Ask each question in turn, until the quiz ends or the player quits."""
    keyboard = Keyboard()
    output.say(f"{quiz.title}, in {quiz._view.word_list}")
    if quiz.question:
        output.say(_HELP)
    try:
        while question := quiz.question:
            _show_question(quiz._view, question)
            _take_guesses(quiz, keyboard)
            _confirm_verdict(quiz, keyboard)
            quiz.next()
    except (EOFError, KeyboardInterrupt, ConflictError) as ending:
        elsewhere = "It was continued elsewhere. " if isinstance(ending, ConflictError) else ""
        output.say_apart(_score(quiz._view))
        output.say(f"{elsewhere}To continue: tilewright study resume {quiz.id[:5]}")
        if isinstance(ending, KeyboardInterrupt):
            raise
    else:
        _show_end(quiz._view)


def _show_question(view: QuizView, question: QuizQuestion) -> None:
    due = f"{view.left:,}{'+' if view.left == MAX_COUNTED_DUE else ''} due"
    place = f"{question.number:,} of {view.total:,}" if view.total else due
    output.say_apart(f"{place}. {question.prompt}")
    if question.puzzle:
        position = Position.from_cgp(question.text)
        boards.print_position(position)
        output.say(f"The word list is {view.word_list}. Type a move, as 8D WORD.")
        return
    tiles = [tile for tile, _ in question.tiles]
    text = " ".join(tiles) if len("".join(tiles)) > len(tiles) else question.text
    if question.count and question.kind != "valid-or-phony":
        text += f"    ({pluralize(question.count, 'answer')})"
    output.say_apart(f"    {text}")
    if question.answers and not question.revealed:
        output.say_wrapped(f"Found so far: {' '.join(x.text for x in question.answers)}")


def _take_guesses(quiz: Quiz, keyboard: Keyboard) -> None:
    shown = time.monotonic()

    def left() -> float:
        return shown + ((quiz.question and quiz.question.seconds) or math.inf) - time.monotonic()

    def prompt() -> str:
        clock = "" if left() == math.inf else f"{math.ceil(max(left(), 0))} s "
        is_ruling = quiz.question and quiz.question.kind == "valid-or-phony"
        typing = "(v or p) > " if is_ruling else "> "
        return clock + ("(Enter) " if quiz._view.flashcards else typing)

    while quiz.question and not quiz.question.revealed:
        typed = _check_quit(keyboard.ask(prompt, preview=None, time_is_up=lambda: left() < 0))
        if is_late := left() < 0:
            output.say("Time is up.")
        elif typed.startswith("/"):
            output.say(_HELP)
            continue
        if not typed or quiz._view.flashcards or is_late:
            quiz.reveal()
            continue
        try:
            for reply in quiz.guess(typed):
                if quiz.question.kind == "valid-or-phony" and quiz.question.revealed:
                    break
                output.say(f"  {_SIGNS.get(reply.outcome, '·')} {reply.text}")
        except ConflictError:
            raise
        except InputError as error:
            output.say(f"  {error}")


def _confirm_verdict(quiz: Quiz, keyboard: Keyboard) -> None:
    """Show the answers. Unless the player was right, let them accept or change the marking."""
    if quiz.question:
        _show_answers(quiz.question)
        if quiz.question.verdict not in (None, "right"):
            output.say(_verdict(quiz.question))
    while (question := quiz.question) and question.verdict != "right":
        overrule = "Enter goes on; r marks it right, m missed > "
        prompt = overrule if question.verdict else "Did you know it? (y or n) > "
        typed = _check_quit(keyboard.ask(prompt.__str__, None, lambda: False)).lower()
        if typed in ("y", "yes", "r", "n", "no", "m"):
            quiz.mark(typed[0] in "yr")
            break
        if question.verdict and not typed:
            return
    if quiz.question:
        output.say(_verdict(quiz.question))


def _check_quit(typed: str) -> str:
    if typed.strip().lower() in ("/quit", "/q"):
        raise EOFError
    return typed.strip()


def _show_answers(question: QuizQuestion) -> None:
    entries = [entry for answer in question.answers for entry in answer.words]
    missed = [answer.text for answer in question.answers if not answer.found]
    if question.puzzle and (best := question.puzzle.best):
        output.say(f"The best move is {best.text}, for {best.score}.")
    elif question.kind == "valid-or-phony":
        is_valid = question.answers[0].text == "valid"
        others = " These are words:" if entries and not is_valid else ""
        output.say(f"{question.text} is {'valid' if is_valid else 'a phony'}.{others}")
    elif missed and question.verdict:
        output.say_wrapped(f"Not found: {' '.join(missed)}")
    if 0 < len(entries) <= _MAX_TABLE_ROWS:
        print_entries(entries)
    elif entries:
        output.say_wrapped(" ".join(entry.word + entry.mark for entry in entries), 2)
    for line in filter(None, (question.phrase, question.lesson.why if question.lesson else "")):
        output.say_wrapped(line)


def _verdict(question: QuizQuestion) -> str:
    again = f" It comes back {_time_until(question.due)}." if question.due else ""
    return _VERDICTS[question.verdict or "missed"] + again


def _time_until(due: datetime) -> str:
    return wait_in_words(due.timestamp() - time.time())


def _score(view: QuizView) -> str:
    score = view.score
    if not view.asked:
        return "No question was answered."
    return (
        f"{score.right + score.shaky:,} of {view.asked:,} right, with "
        f"{pluralize(score.wrong_guesses, 'wrong guess', 'wrong guesses')}. "
        f"Recall {score.recall:.0%}, precision {score.precision:.0%}."
    )


def _show_end(view: QuizView) -> None:
    if view.asked:
        output.say_apart(_score(view))
    for title, words in (("Missed", view.missed_words), ("Wrong guesses", view.wrong_guesses)):
        if words:
            output.say_wrapped(f"{title}: {', '.join(words)}")
    if view.total is None and view.next_due:
        output.say(f"Nothing more is due. The next is {_time_until(view.next_due)}.")
    elif view.total is None:
        command = "puzzles" if view.on_board else "add"
        output.say(f"You have no such cards. `tilewright study {command}` makes some.")
