"""Warns about the ways in which Quackle, MAGPIE and Macondo will misread a game's GCG."""

from tilewright.game import events as ev
from tilewright.game.gcg.portable import PortableGame, exact_line, is_adjustment
from tilewright.game.lexicon_names import published_name
from tilewright.game.rules import has_own_equipment
from tilewright.game.state import GameState
from tilewright.lexicon.registry import BUNDLED
from tilewright.tiles.catalogue import layouts, tile_sets

_MAGPIE_MAX_LINES = 200
_ENDINGS: dict[ev.Ending, str] = {
    "resigned": "a resignation",
    "out-of-time": "a loss on time",
    "challenge": "a loss by a challenge",
}


def gcg_notices(state: GameState, portable: PortableGame, *, as_scored: bool) -> list[str]:
    """Return a sentence for each difference between the game and what other programs show."""
    notices = _about_as_scored(state, portable) if as_scored else _about_scores(state, portable)
    if state.ended and state.ended.how in _ENDINGS:
        winners = " and ".join(map(state.name, state.ended.winners))
        notices.append(
            f"GCG has no line for {_ENDINGS[state.ended.how]}, so other programs will not show "
            f"that {winners} won by it."
        )
    elif state.ended and not portable.ends and not as_scored:
        notices.append("Other programs will show this game as unfinished.")
    elif state.ended and len(state.ended.winners) < state.scores.count(max(state.scores)):
        notices.append("Other programs will show a tie, which this game's rules break.")
    if portable.awaits_count:
        notices.append(
            "The last play went out, so Quackle will add the tiles left to its player's score, "
            "though this game has not counted them."
        )
    list_name = state.started.lexicon
    if list_name not in ("", BUNDLED) and not published_name(list_name):
        notices.append(f"Other programs will use their own word list, and not {list_name}.")
    return notices + _about_refusals(state, portable) + _about_equipment(state)


def _about_as_scored(state: GameState, portable: PortableGame) -> list[str]:
    lines = [[exact_line(state, at)] for at in range(len(state.sheet))]
    deducts = any(is_adjustment(entry.event, "rack-left") for entry in state.sheet)
    if portable.lines == lines and not deducts:
        return []
    return [
        "These lines are as the game was scored. Quackle may show other scores for them, and "
        "MAGPIE or Macondo may refuse them."
    ]


def _about_scores(state: GameState, portable: PortableGame) -> list[str]:
    notices = []
    shown, true = ("–".join(map(str, scores)) for scores in (portable.scores, state.scores))
    if len({a - b for a, b in zip(portable.scores, state.scores, strict=True)}) > 1:
        notices.append(
            f"Other programs will show {shown}, which is not the true spread of {true}: they can "
            "give points only to a player who has made a play."
        )
    elif shown != true:
        notices.append(
            f"Other programs will show {shown} for {true}. The spread is the same: points that "
            "they cannot take from one player go to the other."
        )
    if portable.ends and not state.board.tiles:
        notices.append("Quackle does not end a game on an empty board, and will show 0–0.")
    if not any(portable.lines):
        notices.append("Quackle shows nothing of a game that has no moves.")
    if portable.other_turns:
        notices.append(
            "Other programs will show some passes that were not made, or leave some turns out, "
            "since they follow only the usual rules for scoreless turns and the order of play."
        )
    if any(isinstance(x.event, ev.Exchanged) and not x.event.tiles for x in state.sheet):
        notices.append("Other programs will show made-up tiles for an exchange of unknown ones.")
    return notices


def _about_refusals(state: GameState, portable: PortableGame) -> list[str]:
    if len(state.racks) > 2:
        notices = ["MAGPIE and Macondo do not open a game of more than two players."]
        if state.gone:
            notices.append("Quackle cannot show that a player left, and its scores may be wrong.")
        return notices
    plays = ((x.board, x.event.play) for x in state.sheet if isinstance(x.event, ev.Played))
    if any(board._placement_fault(play) or board.after(play)._surplus() for board, play in plays):
        return ["MAGPIE and Macondo will refuse this game, which has a play that is not possible."]
    if sum(map(len, portable.lines)) > _MAGPIE_MAX_LINES:
        return [f"MAGPIE does not open a game of more than {_MAGPIE_MAX_LINES} lines."]
    return []


def _about_equipment(state: GameState) -> list[str]:
    rules = state.rules
    if has_own_equipment(rules):
        return [
            "GCG holds only the names of this game's own tiles and board. Other programs do not "
            "have them, and Tilewright needs the same --rules to read it."
        ]
    if rules.board != layouts()["standard"] or rules.tiles != tile_sets()["english"]:
        return [
            f"Quackle must first be set to the {rules.tiles.name} tiles and the {rules.board.name} "
            "board, and MAGPIE and Macondo must have them."
        ]
    return []
