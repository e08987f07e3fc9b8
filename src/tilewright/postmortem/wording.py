"""The sentences and tables of a review, which the terminal, the GCG and the page all use."""

from collections.abc import Iterable, Sequence

from tilewright.postmortem.model import Review, Reviewed
from tilewright.postmortem.summary import Table

Rows = tuple[Sequence[str], list[Sequence[str]]]  # headings, with > for numbers, and cells
LEGEND = (
    "Win lost and Points are the win chance and the equity that moves lost beside the best. They "
    "are added over the turns, and so may pass 100%. "
    "Luck is the points by which racks beat the average draw to the same leave. Mistakes "
    "include blunders. Missed are bingos, and Let by are phonies that were not challenged. "
    "Turns counts those that are added in: "
    "one that is not settled, or has a partial rack, is not."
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
    return (
        f"Word list: {review.lexicon}. {review.doubt}, so no word is called a phony. The grades "
        "and totals are less sure: the game may have allowed other moves than this list does."
    )


def about_word_lists(games: Sequence[Table]) -> str:
    lists = ", ".join(sorted({game["lexicon"] for game in games}))
    unsure = sum(not game["lexicon_is_the_games"] for game in games)
    doubt = (
        f" {unsure} of the games may have used another, so no word in them is called a phony, and "
        "their grades and totals are less sure."
    )
    return f"Word list: {lists}.{doubt if unsure else ''}"


def played_text(one: Reviewed) -> str:
    move = one.turn.move
    return one.turn.position.board.describe(move) if move else "exchange"


def verdict(one: Reviewed) -> str:
    if not (one.best and one.played):
        return f"Not graded: {one.why_not}."
    best = one.turn.position.board.describe(one.best.move)
    best += f" for {one.best.score}" * (one.best.move.kind == "play")
    is_estimate = one.search == "endgame" and not one.proven
    if one.grade == "best" and one.played.move != one.turn.move:
        text = "Nothing was better than a pass"
    elif one.grade == "best" and one.partial_rack:
        return "The best use of the tiles that are known."
    elif one.grade == "best":
        text = "Nothing better was found in the time" if is_estimate else "The best move"
    elif (
        any(flag.kind in ("phony", "unlisted") for flag in one.flags)
        and not one.win_loss + one.equity_loss
    ):
        text = f"The best move in this word list is {best}"
    elif one.grade == "unsettled" and is_estimate:
        return f"Not settled: the endgame is close, and was not solved. Try {best}, or more time."
    elif one.win_loss < 0.0005 and one.equity_loss < 0.05:
        text = f"As good as {best}"
    elif one.grade == "unsettled":
        text = f"Not settled. It may give up {_losses(one)} to {best}"
    elif one.too_close_to_call:
        text = f"Too close to call beside {best}"
    else:
        is_late = one.phase == "pre-endgame"  # where few of the rivals may have been solved
        likely = "probably " * (one.win_loss <= one.margin.win > 0)
        found = "that was found " * is_late
        is_off = one.turn.withdrawn and one.grade == "good"
        name = "It came off" if is_off else one.grade.capitalize()
        text = f"{name}. It gave up {_losses(one)}. The best move {found}was {likely}{best}"
    if one.search == "endgame":
        text += ", proven" if one.proven else ", estimated" * (one.grade != "best")
    return text + (", judging by the known tiles alone." if one.partial_rack else ".")


def remarks(review: Review, one: Reviewed) -> list[str]:
    return [
        f"{flag.text[0].upper()}{flag.text[1:]}."
        if flag.player == one.turn.player
        else f"{review.players[flag.player]} {flag.text}."
        for flag in one.flags
    ]


def totals_table(players: Iterable[Table]) -> Rows:
    """Of a folder, the losses and luck are those of an average game."""

    def row(player: Table) -> Sequence[str]:
        counts, turns, games = player["counts"], player["turns"], player.get("games", 1)
        return [
            player["name"],
            *([str(games)] if "games" in player else []),
            f"{turns}/{turns + player['ungraded_turns']}",
            f"{player['win_loss'] / games:.1%}" if player["has_win_chances"] else "",
            f"{player['equity_loss'] / games:.0f}" if turns else "",
            "" if player["luck"] is None else f"{round(player['luck'] / games):+}",
            str(counts["mistake"] + counts["blunder"]),
            *(str(counts[kind]) for kind in ("missed-bingo", "phony", "missed-challenge")),
        ]

    listed = list(players)
    many = bool(listed) and "games" in listed[0]
    means = [f">{name}{'/game' * many}" for name in ("Win lost", "Points", "Luck")]
    headings = ["Player", *[">Games"] * many, ">Turns", *means]
    return [*headings, ">Mistakes", ">Missed", ">Phonies", ">Let by"], [row(one) for one in listed]


def phases_table(players: Iterable[Table]) -> Rows:
    def cell(player: Table, phase: str) -> str:
        losses = player["phases"][phase]
        if not (turns := losses["turns"]):
            return ""
        wins = f"{losses['win_loss'] / turns:.1%}, " * bool(player["has_win_chances"])
        return f"{wins}{losses['equity_loss'] / turns:.1f}"

    rows: list[Sequence[str]] = [
        [player["name"], *(cell(player, phase) for phase in _PHASES)]
        for player in players
        if player["turns"]
    ]
    return ["Win and points lost a turn", *(f">{name}" for name in _PHASES.values())], rows


def _losses(one: Reviewed) -> str:
    wins = f"{one.win_loss:.1%}{_margin(100 * one.margin.win)} win chance"
    points = f"{one.equity_loss:.1f}{_margin(one.margin.equity)} points of equity"
    return " and ".join([wins] * (one.win_loss >= 0.0005) + [points] * (one.equity_loss >= 0.05))


def _margin(size: float) -> str:
    return f" (±{size:.1f})" if size >= 0.05 else ""
