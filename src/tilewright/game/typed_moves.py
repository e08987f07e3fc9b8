"""Parses moves that players type, which need not use capitals or mark their blanks."""

from dataclasses import replace

from tilewright.errors import AmbiguousError, IllegalError
from tilewright.game.moves import THROUGH, Move, Play, parse_move
from tilewright.game.position import Position
from tilewright.game.state import without
from tilewright.tiles.alphabet import BLANK, join_tiles


def parse_typed_move(text: str, position: Position) -> Move:
    """Parse a typed move, and work out from the rack which of its letters are blanks.

    In a word of mixed case, lower case marks a blank, if the rack has enough blanks. Otherwise case
    is ignored, and a blank is used for any letter that the rack lacks.
    """
    alphabet = position.rules.tiles.alphabet
    move = parse_move(text, alphabet, greedy="[" not in text)
    if not isinstance(move, Play):
        return move
    play, blanks = position.board._normalise(move), position.rack.count(BLANK)
    word = text.split()[1]
    mixed = word not in (word.lower(), word.upper())
    if mixed and sum(map(alphabet.is_blank, play.tiles)) <= blanks:
        return play
    play = replace(play, word=tuple(t if t == THROUGH else alphabet.letter(t) for t in play.word))
    missing = without(play.tiles, position.rack)
    if len(missing) > blanks:
        raise IllegalError(f"the rack {join_tiles(position.rack)} lacks {join_tiles(missing)}")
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
