"""The messages of a terminal game: the welcome, the help, and the report of each move."""

from collections.abc import Iterator, Sequence

from tilewright.game import events as ev
from tilewright.game.game import Game
from tilewright.game.state import GameState

HELP = (
    "8H WORD plays across from row 8, column H, and H8 WORD plays down.",
    "A blank fills in for a letter that you lack; to choose, put it in lower case: WOrD.",
    "exchange UVW | pass | challenge [WORD...] | accept | resign | agree (to stop)",
    "hint | shuffle | sort | sheet | save [FILE.json or FILE.gcg] | quit",
)


def welcome(game: Game, *, resumed: bool) -> list[str]:
    rules, words = game.rules, game.lexicon.name
    about = f"Rules: {rules.name}, {rules.challenge} challenge. Word list: {words}"
    about += " (unofficial)." if words == "open" else "."
    people = [player.name for player in game._state.started.players if not player.robot]
    if len(people) > 1:
        about += f" At this keyboard: {', '.join(people)}. Out of turn: challenge by NAME."
    advice = "Type 8H WORD to play across, H8 WORD to play down, hint, or help."
    if resumed:
        advice = "Your game goes on where it stopped. `tilewright play --new` starts another."
    return [about, advice]


def narrate(state: GameState, events: Sequence[ev.Event]) -> Iterator[str]:
    """Yield a sentence for each public event. Drawn and exchanged tiles are never named."""
    for event in events:
        match event:
            case ev.Played(seat, play, score):
                entry = next(line for line in reversed(state.sheet) if line.event is event)
                yield f"{state.name(seat)} played {entry.board.spelled_out(play)} for {score}."
            case ev.Exchanged(seat, count=count):
                yield f"{state.name(seat)} exchanged {count}."
            case ev.Passed(seat, lost_turn):
                yield f"{state.name(seat)} {'lost the turn' if lost_turn else 'passed'}."
            case ev.Challenged(seat, words, acceptable):
                verdict = "acceptable" if acceptable else "not acceptable"
                ruling = f"{verdict} in the {state.started.lexicon} list"
                yield f"{state.name(seat)} challenged {', '.join(words)}: {ruling}."
            case ev.Withdrawn():
                yield "The play came off."
            case ev.Adjusted(seat, points, "challenge-bonus" | "challenge-penalty"):
                yield f"{state.name(seat)}: {points:+} for the challenge."
            case ev.Left(seat):
                yield f"{state.name(seat)} left the game."
