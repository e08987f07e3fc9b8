"""The sentences and tables of a review, which the terminal, the GCG and the page all use."""

from collections.abc import Iterable, Sequence

from tilewright.postmortem.model import Review, Reviewed
from tilewright.postmortem.summary import Table

Rows = tuple[Sequence[str], list[Sequence[str]]]  # headings, with > for numbers, and cells
LEGEND = (
    "Skill is what a move lost beside the best one. Luck is how many points better a rack was "
    "than the average draw to the same leave. Turns with a partial rack are not added in."
)
_PHASES = {
    "opening": "Opening",
    "middle": "Middle",
    "pre-endgame": "Pre-endgame",
    "endgame": "Endgame",
}


def about_word_list(review: Review) -> str:
    if review.lexicon_is_the_games:
        return f"Word list: {review.lexicon}."
    named = review._state.started.lexicon
    doubt = f"The game names {named}" if named else "The game does not name its own"
    return (
        f"Word list: {review.lexicon}. {doubt}, so no word is called a phony, and a best move "
        "may not have been allowed."
    )


def played_text(one: Reviewed) -> str:
    move = one.turn.move
    return one.turn.position.board.describe(move) if move else "exchange"


def verdict(one: Reviewed) -> str:
    if not (one.best and one.played):
        return f"Not graded: {one.why_not}."
    best = f"{one.turn.position.board.describe(one.best.move)} ({one.best.score})"
    if one.grade == "best":
        text = (
            "The best move"
            if one.played.move == one.turn.move
            else "Nothing was better than a pass"
        )
    elif one.win_loss < 0.0005 and one.equity_loss < 0.05:
        text = f"As good as {best}"
    else:
        losses = [f"{one.win_loss:.1%} win chance"] * (one.win_loss >= 0.0005)
        losses += [f"{one.equity_loss:.1f} points"] * (one.equity_loss >= 0.05)
        text = f"{one.grade.capitalize()}: lost {' and '.join(losses)} to {best}"
    if one.search == "endgame":
        text += ", proven" if one.proven else ", estimated"
    return text + (", judging by the known tiles alone." if one.partial_rack else ".")


def remarks(review: Review, one: Reviewed) -> list[str]:
    return [
        f"{flag.text[0].upper()}{flag.text[1:]}."
        if flag.player == one.turn.player
        else f"{review.players[flag.player]} {flag.text}."
        for flag in one.flags
    ]


def totals_table(players: Iterable[Table]) -> Rows:
    def row(player: Table) -> Sequence[str]:
        counts, turns = player["counts"], player["turns"]
        return [
            player["name"],
            *([str(player["games"])] if "games" in player else []),
            f"{turns}/{turns + player['ungraded_turns']}",
            f"{player['win_loss']:.1%}" if turns else "",
            f"{player['equity_loss']:.0f}" if turns else "",
            "" if player["luck"] is None else f"{player['luck']:+.0f}",
            str(counts["mistake"] + counts["blunder"]),
            *(str(counts[kind]) for kind in ("missed-bingo", "phony", "missed-challenge")),
        ]

    listed = list(players)
    games = [">Games"] if listed and "games" in listed[0] else []
    headings = [
        ">Graded",
        ">Wins lost",
        ">Points lost",
        ">Luck",
        ">Mistakes",
        ">Bingos missed",
        ">Phonies",
        ">Let stay",
    ]
    return ["Player", *games, *headings], [row(player) for player in listed]


def phases_table(players: Iterable[Table]) -> Rows:
    """The win chance and points lost in an average turn."""

    def cell(losses: Table) -> str:
        turns = losses["turns"]
        return (
            f"{losses['win_loss'] / turns:.1%}, {losses['equity_loss'] / turns:.1f}"
            if turns
            else ""
        )

    rows: list[Sequence[str]] = [
        [player["name"], *(cell(player["phases"][phase]) for phase in _PHASES)]
        for player in players
        if player["turns"]
    ]
    return ["Lost a turn: wins, points", *(f">{name}" for name in _PHASES.values())], rows
