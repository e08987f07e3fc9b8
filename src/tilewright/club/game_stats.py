"""Counts the statistics that need a game's full record, such as exchanges and phonies."""

from collections import Counter

from tilewright.club.models import Bingo, GameStats
from tilewright.game import events as ev
from tilewright.game.game import Game, Turn
from tilewright.game.moves import Exchange, Play
from tilewright.lexicon.lexicon import Lexicon
from tilewright.reviews.lexicon_fit import check_lexicon_fit, unlisted_words
from tilewright.reviews.recorded_turns import read_turns
from tilewright.study.index import load_index
from tilewright.study.letters import parse_codes
from tilewright.tiles.alphabet import BLANK
from tilewright.tiles.tileset import RACK_SIZE, TileSet

_MIN_POWER_TILE_POINTS = 8


def count_game_stats(game: Game, lexicon: Lexicon | None) -> list[GameStats]:
    """Count each player's statistics. Word checks are skipped unless `lexicon` suits the game."""
    tiles, facts = game.rules.tiles, [Counter[str]() for _ in game.players]
    fits = lexicon and not check_lexicon_fit(lexicon, game, chosen=True).doubt
    trusted = lexicon if fits else None
    for moment in read_turns(game):
        turn, own, other = moment.turn, facts[moment.turn.player], facts[1 - moment.turn.player]
        own.update(turns=1, exchanges=turn.move is None or isinstance(turn.move, Exchange))
        if not isinstance(turn.move, Play):
            continue
        phonies = unlisted_words(moment, trusted) if trusted and not moment.upheld else []
        is_phony = bool(phonies) or turn.withdrawn
        own.update(phonies=is_phony, caught=turn.withdrawn, upheld=moment.upheld)
        other.update(challenges_won=turn.withdrawn, challenges_lost=moment.upheld)
        if not turn.withdrawn:
            own.update(_play_stats(turn, turn.move, tiles))
            if len(turn.move.tiles) == RACK_SIZE:
                own.update(_bingo_stats("".join(turn.position.board.words(turn.move)[0]), trusted))
    for seat, rack in _leftover_racks(game).items():
        facts[seat].update(stuck=sum(_is_power(tile, tiles) for tile in rack))
    return [{name: int(count) for name, count in (+own).items()} for own in facts]


def list_bingos(game: Game) -> list[Bingo]:
    """Return the bingos that stayed on the board."""
    return [
        Bingo(turn.player, turn.position.board.spelled_out(turn.move).split()[1], turn.score)
        for turn in (moment.turn for moment in read_turns(game))
        if isinstance(turn.move, Play) and len(turn.move.tiles) == RACK_SIZE and not turn.withdrawn
    ]


def _play_stats(turn: Turn, play: Play, tiles: TileSet) -> dict[str, int]:
    premiums = [turn.position.rules.board.premiums(square) for square in play.placed()]
    return {
        "points": turn.score,
        "power": sum(_is_power(tiles.alphabet.on_rack(tile), tiles) for tile in play.tiles),
        "nines": len(play.word) >= 9,
        "triple_triples": sum(word == 3 for _, word in premiums) > 1,
        "letter_premiums": sum(letter > 1 for letter, _ in premiums),
        "word_premiums": sum(word > 1 for _, word in premiums),
    }


def _bingo_stats(word: str, lexicon: Lexicon | None) -> dict[str, int]:
    if lexicon is None or word not in lexicon:
        return {"bingos": 1}
    index = load_index(lexicon)
    rank = index.ranks.item(-1, index.id_of(parse_codes(word, index.alphabet)) or 0)
    return {"bingos": 1, "ranked_bingos": 1, "bingo_ranks": rank}


def _leftover_racks(game: Game) -> dict[int, tuple[str, ...]]:
    left = {}
    for event in game._events:
        if isinstance(event, ev.Adjusted) and event.reason in ("rack-left", "went-out"):
            left[event.seat if event.reason == "rack-left" else 1 - event.seat] = event.tiles
    return left


def _is_power(tile: str, tiles: TileSet) -> bool:
    return tile in (BLANK, "S") or tiles.value([tile]) >= _MIN_POWER_TILE_POINTS
