"""Moves as people type them in a hurry."""

import re
from dataclasses import replace

from tilewright.errors import AmbiguousError, IllegalError
from tilewright.game.moves import THROUGH, Move, Play, parse_move
from tilewright.game.position import Position
from tilewright.game.state import without
from tilewright.tiles.alphabet import BLANK, join


def read_move(text: str, position: Position) -> Move:
    """In a word of mixed case, lower case is a blank. In a word all of one case, a blank is
    used only for a letter that the rack lacks, or that follows a question mark."""
    alphabet = position.rules.tiles.alphabet
    square, _, word = " ".join(text.split()).partition(" ")
    literal = square.startswith("-") or word not in (word.lower(), word.upper())
    if not literal:
        word = re.sub(r"\?(\[.*?\]|\w)", lambda found: found[1].lower(), alphabet.upper(word))
    move = parse_move(f"{square} {word}", alphabet, greedy="[" not in text)
    if not isinstance(move, Play):
        return move
    play = position.board.fit(move)
    used = list(map(alphabet.on_rack, play.tiles))
    missing, spare = without(used, position.rack), without(position.rack, used).count(BLANK)
    if literal or not missing or BLANK in missing:
        return play
    if len(missing) > spare:
        raise IllegalError(f"the rack {join(position.rack)} lacks {join(missing)}")
    for letter in missing:
        if play.word.count(letter) > missing.count(letter):
            example = list(play.word)
            example[example.index(letter)] = alphabet.blank_for(letter)
            raise AmbiguousError(
                f"which {letter} is the blank? Write the word in capitals and the blank in lower "
                f"case, as in {replace(play, word=tuple(example))}"
            )
    blanked = (t if t == THROUGH or t not in missing else alphabet.blank_for(t) for t in play.word)
    return replace(play, word=tuple(blanked))
