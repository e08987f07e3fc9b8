"""Makes find-the-best-move puzzles from reviewed games and from self-play, and marks answers."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from threading import Event

from tilewright import progress
from tilewright.engine.engine import Engine
from tilewright.errors import InputError
from tilewright.files.documents import check_range
from tilewright.game.board import Board
from tilewright.game.moves import Exchange, Move, Play, parse_move
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.game.state import without
from tilewright.lexicon.lexicon import Lexicon
from tilewright.study.guesses import GuessMarker, GuessReply, ignored_guess
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.tileset import RACK_SIZE
from tilewright.wording import pluralize

MAX_PUZZLES_AT_ONCE = 200
MIN_EQUITY_LEAD = 12  # how far a puzzle's answer must be ahead of every other move
_MAX_GAMES_PER_PUZZLE = 20  # a tiny word list may never give a puzzle
PuzzleChoice = tuple[str, float | None, float]  # a move, its win chance and its equity


@dataclass(frozen=True)
class Puzzle:
    cgp: str
    answers: list[str]  # the best move, and any that are as good
    choices: Sequence[PuzzleChoice] = ()  # the moves that a review valued, the best first


def make_puzzle(position: Position, answers: list[str]) -> Puzzle | None:
    """Make a puzzle with the other racks hidden. Return None if CGP cannot describe its rules."""
    hidden = replace(position, racks=(position.rack, *[()] * (len(position.racks) - 1)))
    cgp = replace(hidden, lexicon=None, _digest=None, _operations=()).to_cgp()
    try:
        rules = Position.from_cgp(cgp).rules
    except InputError:
        return None
    same = (rules.board, rules.tiles) == (position.rules.board, position.rules.tiles)
    return Puzzle(cgp, answers) if same else None


def find_puzzles_by_self_play(
    lexicon: Lexicon, count: int, seed: int | None = None, stop: Event | None = None
) -> list[Puzzle]:
    """Play games until `count` puzzles are found, taking at most one from each game.

    Bingos and other plays alternate, since otherwise nearly every answer would be a bingo.
    """
    check_range(count, 1, MAX_PUZZLES_AT_ONCE, "the number of puzzles")
    engine, rng, found = Engine(lexicon), random.Random(seed), list[Puzzle]()
    rules = Rules()._with_lexicon_tiles(lexicon._tiles)
    with progress.task("Finding puzzles", count) as advance:
        for _ in range(_MAX_GAMES_PER_PUZZLE * count):
            if len(found) == count or (stop and stop.is_set()):
                break
            wanted = [
                puzzle
                for position, best in _clear_best_moves(engine, rules, rng)
                if (len(best[0].tiles) == RACK_SIZE) == bool(len(found) % 2)
                and (puzzle := make_puzzle(position, list(map(str, best))))
            ]
            if wanted:
                found.append(rng.choice(wanted))
                advance(1)
    return found


def _clear_best_moves(
    engine: Engine, rules: Rules, rng: random.Random
) -> Iterator[tuple[Position, list[Move]]]:
    """Play one game, and yield each position in which one play is far better than the rest.

    Plays of the same word in the same place count as one, wherever their blanks go.
    """
    alphabet, bag = rules.tiles.alphabet, sorted(rules.tiles.full_bag().elements())
    board, scores, racks = Board(rules), [0, 0], [tuple[str, ...]()] * 2
    rng.shuffle(bag)
    for turn in range(len(bag)):
        seat = turn % 2
        if len(bag) < 3 * RACK_SIZE:
            return
        drawn = [bag.pop() for _ in range(RACK_SIZE - len(racks[seat]))]
        rack = alphabet.in_order([*racks[seat], *drawn])
        position = Position(board, (rack, ()), (scores[seat], scores[1 - seat]))
        best, *others = engine.moves(position, 12)
        racks[seat] = without(rack, map(alphabet.on_rack, best.move.tiles))
        if not isinstance(best.move, Play):
            bag = rng.sample([*bag, *best.move.tiles], len(bag) + len(best.move.tiles))
            continue
        rivals = [x for x in others if str(x.move).upper() != str(best.move).upper()]
        if board.tiles and rivals and best.equity - rivals[0].equity >= MIN_EQUITY_LEAD:
            yield position, [x.move for x in (best, *others) if x not in rivals]
        board, scores[seat] = board.after(best.move), scores[seat] + best.score


def parse_puzzle_move(position: Position, typed: str) -> Move:
    """Parse a typed move, fit it to the board, and check that the rack has its tiles."""
    alphabet = position.rules.tiles.alphabet
    text = re.sub(r"(?i)^\s*(exchange\s|pass\s*$)", "-", typed)
    is_lower_case = text.split()[-1:] == text.lower().split()[-1:]  # so it marks no blanks
    move = parse_move(alphabet.upper(text) if is_lower_case else text, alphabet, greedy=True)
    if isinstance(move, Play):
        move = position.board.place(move)
    if missing := without(map(alphabet.on_rack, move.tiles), position.rack):
        raise InputError(f"the rack {join_tiles(position.rack)} lacks {join_tiles(missing)}")
    return move


def mark_puzzle_move(
    puzzle: Puzzle, typed: str, lexicon: Lexicon, marker: GuessMarker
) -> GuessReply:
    """Judge a typed move. A valid play that uses an answer's tiles and scores as much is right."""
    position = Position.from_cgp(puzzle.cgp)
    board, alphabet = position.board, position.rules.tiles.alphabet
    try:
        move = parse_puzzle_move(position, typed)
    except InputError as error:
        return ignored_guess(typed, error.cause)
    needed = max(position.rules.exchange_minimum, len(move.tiles))
    if isinstance(move, Exchange) and position.bag < needed:
        too_few = f"this exchange needs {needed} tiles in the bag, which has {position.bag}"
        return ignored_guess(typed, too_few)

    def spent(made: Move) -> tuple[str, Counter[str]]:
        return made.kind, Counter(map(alphabet.on_rack, made.tiles))

    score, text = position.score(str(move)), board.describe(move)
    phonies = lexicon._phonies(board.words(move), alphabet) if isinstance(move, Play) else []
    as_good = not phonies and any(
        spent(move) == spent(parse_puzzle_move(position, answer))
        and score >= position.score(answer)
        for answer in puzzle.answers
    )
    if as_good or str(move) in puzzle.answers:
        return replace(marker.mark(puzzle.answers[0]), guess=text, text=f"{text} is right")
    if phonies:
        return marker.mark(text, f"not in the word list: {', '.join(phonies)}")
    return marker.mark(text, f"{text} {_compare_with_best(puzzle, position, move)}")


def _compare_with_best(puzzle: Puzzle, position: Position, move: Move) -> str:
    """Explain why a move is worse than the best move, without giving the best move away."""
    score, best_score = position.score(str(move)), position.score(puzzle.answers[0])
    alike = [x for x in puzzle.choices if x[0].upper() == str(move).upper()]
    _, best_win, best_equity = puzzle.choices[0] if puzzle.choices else ("", None, 0.0)
    if best_score > score:
        why = ""
    elif best_win:
        why = f"leaves the best chance of winning the game: {best_win:.0%}"
    else:
        why = "is worth more for the tiles and the board that it leaves"
    if alike:  # its blank may stand elsewhere in the word
        _, win, equity = next((x for x in alike if x[0] == str(move)), alike[0])
        if win is not None and best_win is not None and round(100 * best_win) > round(100 * win):
            why = f"wins {best_win:.0%} of the time, against {win:.0%} for yours"
        elif (behind := round(best_equity - equity)) > 0:
            why = f"is worth {pluralize(behind, 'point')} more in the long run"
    joined = f", {'and' if best_score > score else 'but'} {why}" if why else ""
    return f"scores {score}. The best move scores {best_score}{joined}."
