"""How strong each robot is, and how it chooses a move."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from tilewright.engine.encoding import PLAY, Candidate
from tilewright.engine.kit import kit_for
from tilewright.engine.workbench import SCORE_ALONE, Workbench
from tilewright.errors import unknown_name
from tilewright.lexicon.lexicon import Lexicon

if TYPE_CHECKING:
    from tilewright.engine.crew import Crew

_OBVIOUS_TILES = 2  # anyone can find a place for so few


@dataclass(frozen=True)
class Level:
    shares: tuple[float, ...] = ()  # of the words that it knows, by length; or all of them
    values_leaves: bool = True
    looks_ahead: bool = False
    everyday_only: bool = False  # it never plays a word that it does not know, even to go out

    def known_words(self, lexicon: Lexicon) -> Lexicon:
        from tilewright.engine.vocabulary import vocabulary

        return vocabulary(lexicon, self.shares, self.everyday_only) if self.shares else lexicon


LEVELS = {
    "beginner": Level(
        (0.35, 0.25, 0.15, 0.06, 0.015, 0.003), values_leaves=False, everyday_only=True
    ),
    "casual": Level((0.7, 0.5, 0.35, 0.2, 0.1, 0.05), values_leaves=False),
    "club": Level((1, 0.85, 0.6, 0.4, 0.3, 0.25)),
    "greedy": Level(values_leaves=False),
    "static": Level(),
    "expert": Level(looks_ahead=True),
    "champion": Level(looks_ahead=True),
}


def check_level(level: str) -> Level:
    if level not in LEVELS:
        raise unknown_name("level", level, list(LEVELS), f"The levels are: {', '.join(LEVELS)}.")
    return LEVELS[level]


def as_seen_by(bench: Workbench, level: Level) -> Workbench:
    """The position without the other racks, and with only what this robot knows."""
    position = bench.position
    hidden = replace(position, racks=(position.rack, *[()] * (len(position.racks) - 1)))
    return replace(
        bench,
        position=hidden,
        lexicon=level.known_words(bench.lexicon),
        leaves=bench.leaves if level.values_leaves else SCORE_ALONE,
    )


def prepare_level(bench: Workbench, name: str) -> None:
    """Load or build the tables that this robot needs, so that its clock is not charged for them."""
    level = check_level(name)
    kit_for(as_seen_by(bench, level).lexicon, bench.position.rules, with_spans=True)
    if level.looks_ahead:
        from tilewright.engine.champion import prepare

        prepare(bench)


def choose_move(
    bench: Workbench, name: str, crew: "Crew | None", seed: int | None, megabytes: int
) -> Candidate:
    """Only the levels that look ahead need a `crew`."""
    level = LEVELS[name]
    own = as_seen_by(bench, level)
    if crew and len(own.position.racks) == 2:
        from tilewright.engine.champion import look_ahead

        return look_ahead(own, crew, seed, megabytes, whole_game=name == "champion")
    move = own.find(1)[0]
    if level.shares:
        widest = replace(bench, lexicon=own.lexicon) if level.everyday_only else bench
        return _without_throwing_the_game(widest, own, own.candidate(move))
    return own.candidate(move)


def _without_throwing_the_game(bench: Workbench, own: Workbench, chosen: Candidate) -> Candidate:
    """A weak robot uses any word of `bench` to go out and win, or to avoid a pass."""
    position = bench.position
    if not position.bag:
        plays = (move for move in bench.find(None) if move.kind == PLAY)
        outs = [move for move in plays if len(move.tiles) == len(position.rack)]
        out = max(outs, key=lambda move: move.score, default=None)
        caught = 2 * position.rules.tiles.value(position.unseen)
        if out and position.scores[0] + out.score + caught > max(position.scores[1:]):
            return bench.candidate(out)
    ends_game = position.scoreless_turns + 1 >= position.rules.scoreless_turns
    if chosen.move.kind == "pass" or (chosen.move.kind == "exchange" and ends_game):
        for seen, most_tiles in ((own, len(position.rack) - 1), (bench, _OBVIOUS_TILES)):
            for move in seen.find(1, most_tiles=max(most_tiles, 1)):
                return bench.candidate(move)
    return chosen
