"""MAGPIE as a player, with its simulation, inference, pre-endgame and endgame.

MAGPIE's own timed player plays only itself, so this drives its commands in the same way, with the
same settings. It departs from that player only where doing so helps MAGPIE at a short clock.
"""

import re
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from magpie import Magpie
from magpie_process import MagpieError, MagpieProcess

from tilewright import Move, Play, Position
from tilewright.tiles.tileset import RACK_SIZE

SETTINGS = (
    "-numplays 15 -plies 2 -minplayiterations 1 -sr tt -threshold none -scondition none -cutoff 0 "
    "-pegnested false -pegoutcomes false -eplies 25 -ttfraction 0.03"
)
# Its solvers can run on for minutes. They are stopped at this multiple of the clock, plus a little.
_OVERRUN, _GRACE_SECONDS = 3, 0.3
# By the bag's size, the moves that its pre-endgame is given for each second. It can rate about as
# many by their quickest stage, and takes no larger bag.
_CANDIDATES_A_SECOND, _MIN_CANDIDATES = {1: 120, 2: 60, 3: 40, 4: 20}, 15
_MIN_RATED = 3  # if the pre-endgame has had time to rate fewer moves, MAGPIE simulates instead
# Inference tries every leave, whatever the clock. By the leave's size, it is used from this clock.
_SECONDS_TO_INFER = {1: 0, 2: 0.05, 3: 0.4, 4: 3, 5: 15}
_MOVE = r"(?:\d+[A-O]|[A-O]\d+) [A-Za-z()]+|\(exch [A-Z?]+\)|pass"
# A row of the pre-endgame's table: the rank, move, wins, ties, losses, and a win chance that is not
# the -100 of a move that it never reached.
_RATED_MOVE = rf"\d +({_MOVE})(?: +\d+){{3}} +\d+\.\d"
_ONE_IN_THE_BAG = (
    "9WIZARD/9R1EX1O/9Y1TE1C/10FAD1T/4V5O3o/4E2FOBS3R/4N1JEERS1I1E/3BIGOT1OE1N1D/2QIN1TA1T2N2/"
    "1VIG1MU1CHOLA2/1I2SONSHIP1T2/1G5W1E2EE1/1I5A1r2LA1/1L5M4YU1/7P7 ADELNOU/ 415/428 0"
)
History = Sequence[tuple[Position, Move]]


@dataclass(frozen=True)
class MagpieMove:
    move: str
    search: str
    seconds: float  # of processor time
    failures: tuple[str, ...]  # what went wrong with the searches that were tried first


class MagpiePlayer:
    """One MAGPIE process, which is shown only what a player at the board would know."""

    def __init__(self, magpie: Magpie, settings: str) -> None:
        # It runs in an empty folder, since it would obey a settings.txt left in its own.
        self._folder = tempfile.TemporaryDirectory()
        Path(self._folder.name, "data").symlink_to(magpie.folder / "data")
        self._magpie, self._settings = magpie, f"{SETTINGS} {settings}"
        self._process: MagpieProcess | None = None
        self._closed, self._set_up_seconds = False, 0.0

    def start(self) -> None:
        """Start MAGPIE, and run each search once so that no game pays for loading its tables."""
        if self._closed:
            raise MagpieError("the match has been stopped")
        if self._process:
            self._process.close()
        settings = *self._magpie.settings, *self._settings.split()
        self._process = MagpieProcess(self._magpie.program, settings, self._folder.name)
        late = Position.from_cgp(_ONE_IN_THE_BAG)
        self._simulate(late, (), 0.05)
        self._endgame(late.after("2C UNLOADE.").with_rack("AEIKRRU"), (), 0.01)
        self._load(late)
        for _ in range(2):
            started = time.monotonic()
            self._process.ask("peg -pegtlim 0.001")
            self._set_up_seconds = time.monotonic() - started

    def move(self, position: Position, history: History, seconds: float) -> MagpieMove:
        """Return the move of the best search that works. MAGPIE is charged only for that one."""
        searches = {"simulation": self._simulate} if position.bag else {"endgame": self._endgame}
        kept = RACK_SIZE - len(position.last_play.tiles) if position.last_play else 0
        if position.bag in _CANDIDATES_A_SECOND:
            searches = {"pre-endgame": self._pre_endgame} | searches
        elif position.bag and seconds >= _SECONDS_TO_INFER.get(kept, float("inf")):
            searches = {"simulation with inference": self._infer_and_simulate} | searches
        failures, note = [], ""
        for name, search in (searches | {"static": self._static}).items():
            started = self._process.processor_seconds()
            try:
                move = search(position, history, seconds)
            except MagpieError as error:
                failures.append(f"{name} in {position.to_cgp()}: {error}")
                self.start()
                continue
            if move:
                used = self._process.processor_seconds() - started
                return MagpieMove(move, name + note, used, tuple(failures))
            note = f", when its {name} ran out of time"
        raise MagpieError("\n".join(failures))

    def close(self) -> None:
        self._closed = True
        if self._process:
            self._process.close()
        self._folder.cleanup()

    def _simulate(self, position: Position, _: History, seconds: float) -> str:
        self._load(position)
        return _moves(self._process.ask(f"gsimulate - -sinfer false -tlim {seconds}"))[0]

    def _infer_and_simulate(self, position: Position, history: History, seconds: float) -> str:
        """Simulate from a record of the game, since that is what MAGPIE infers from."""
        Path(self._folder.name, "game.gcg").write_text(_record(history), "utf-8")
        for command in ("load game.gcg", "goto end", f"rack {''.join(position.rack)}"):
            self._process.ask(command)
        return _moves(self._process.ask(f"gsimulate - -sinfer true -tlim {seconds}"))[0]

    def _pre_endgame(self, position: Position, _: History, seconds: float) -> str | None:
        """Solve the best moves by equity, best first. Return None if there was too little time.

        Left to itself, MAGPIE starts with the worst of all its moves, and a short clock stops it
        before it reaches a good one. Its clock also runs while it clears its table.
        """
        self._load(position)
        count = max(round(seconds * _CANDIDATES_A_SECOND[position.bag]), _MIN_CANDIDATES)
        moves = _moves(self._process.ask(f"generate -numplays {count}"))
        self._process.ask(f"set {self._settings}")
        only = ",".join("pass" if move == "-" else _spelled(move) for move in moves)
        seconds += self._set_up_seconds
        output = self._solve(f"peg -pegonly {only} -pegtlim {seconds:.3f}", seconds)
        rated = re.findall(_RATED_MOVE, output)
        return _moves(rated[0])[0] if len(rated) >= min(_MIN_RATED, len(moves)) else None

    def _endgame(self, position: Position, _: History, seconds: float) -> str | None:
        self._load(position.with_opponent(position.unseen))
        lines = self._solve(f"endgame -etlim {seconds}", seconds).partition("\nPlay")[2]
        return _moves(lines)[0] if lines else None

    def _static(self, position: Position, _: History, __: float) -> str:
        self._load(position)
        return _moves(self._process.ask("generate"))[0]

    def _load(self, position: Position) -> None:
        self._process.ask(f"cgp {' '.join(position.to_cgp().split()[:4])}")

    def _solve(self, command: str, seconds: float) -> str:
        return self._process.search(command, _OVERRUN * seconds + _GRACE_SECONDS)


def _moves(output: str) -> list[str]:
    """Return the first move on each line of MAGPIE's output, in Tilewright's notation."""
    found = re.findall(rf"^(?:\s*\d+:\s+)?({_MOVE})(?= |$)", output, re.MULTILINE)
    if not found:
        raise MagpieError(f"there is no move in {output[:300]!r}")
    return [re.sub(r"^\(exch (.*)\)$|^pass$", r"-\1", move) for move in found]


def _spelled(move: str) -> str:
    """Write a play as MAGPIE's options take it, with no space and no parentheses."""
    return re.sub(r"[()]", "", move).replace(" ", ".")


def _record(history: History) -> str:
    """Write GCG that hides the racks. Each has only the tiles played, and an exchange is a pass."""
    lines = ["#player1 one one", "#player2 two two"]
    for number, (position, move) in enumerate(history):
        played = move if isinstance(move, Play) else None
        # A pass needs some rack. The last play's tiles were still off the board, and are public.
        rack = "".join(position.rules.tiles.alphabet.as_rack((played or history[-1][1]).tiles))
        score, player = position.score(move), ("one", "two")[number % 2]
        lines.append(f">{player}: {rack} {played or '-'} +{score} {position.scores[0] + score}")
    return "\n".join([*lines, ""])
