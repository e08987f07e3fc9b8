"""The sentences and tables of a review, which the terminal, the GCG and the page all use."""

from collections.abc import Iterable, Sequence

from tilewright.reviews.models import GradedGame, ReviewedTurn
from tilewright.reviews.summary import ReviewSummary

TextTable = tuple[Sequence[str], list[Sequence[str]]]  # headings, with > for numbers, and cells
LEGEND = (
    "Win lost is the chance of winning that an average turn gave up beside the best move, and "
    "Points is the equity given up over the whole game. "
    "Luck is the points by which racks beat the average draw to the same leave. Mistakes "
    "include blunders. Missed are bingos, and Let by are phonies that were not challenged. "
    "Turns counts those that are added in: "
    "one that is not settled, or has a partial rack, is not."
)
SEARCHES = {
    "sim": "simulation",
    "pre-endgame": "the pre-endgame solver",
    "endgame": "the endgame solver",
    "static": "static equity",
}
_PHASES = {
    "opening": "Opening",
    "middle": "Middle",
    "pre-endgame": "Pre-endgame",
    "endgame": "Endgame",
}


def word_list_note(review: GradedGame) -> str:
    if review.lexicon_is_the_games:
        return f"Word list: {review.lexicon}."
    return (
        f"Word list: {review.lexicon}, which may not be the game's. {review.doubt}. Each loss "
        "holds only if the game allowed the same words, so none is marked or added up, and no "
        "word is called a phony."
    )


def word_lists_note(games: Sequence[ReviewSummary]) -> str:
    lists = ", ".join(sorted({game["lexicon"] for game in games}))
    unsure = sum(not game["lexicon_is_the_games"] for game in games)
    doubt = (
        f" {unsure} of the games may have used another, so their losses are not marked or added "
        "up, and no word in them is called a phony."
    )
    return f"Word list: {lists}.{doubt if unsure else ''}"


def played_text(one: ReviewedTurn) -> str:
    move = one.turn.move
    return one.turn.position.board.describe(move) if move else "exchange"


def verdict(one: ReviewedTurn) -> str:
    if not (one.best and one.played):
        return f"Not graded: {one.why_not}."
    best = one.turn.position.board.describe(one.best.move)
    best += f" for {one.best.score}" if one.best.move.kind == "play" else ""
    if one.conditional:
        return _conditional_verdict(one, best)
    is_estimate = one.search == "endgame" and not one.proven
    if one.grade == "best" and one.played.move != one.turn.move:
        text = "Nothing was better than a pass"
    elif one.grade == "best" and one.partial_rack:
        return "The best use of the tiles that are known."
    elif one.grade == "best":
        text = "Nothing better was found" if is_estimate else "The best move"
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
        likely = "probably " if one.win_loss <= one.margin.win > 0 else ""
        found = "that was found " if is_late else ""
        is_off = one.turn.withdrawn and one.grade == "good"
        name = "It came off" if is_off else one.grade.capitalize()
        text = f"{name}. It gave up {_losses(one)}. The best move {found}was {likely}{best}"
    if one.search == "endgame":
        text += ", proven" if one.proven else "" if one.grade == "best" else ", estimated"
    return text + (", judging by the known tiles alone." if one.partial_rack else ".")


def _conditional_verdict(one: ReviewedTurn, best: str) -> str:
    if one.best == one.played and not one.turn.withdrawn:
        text = "nothing better was found"
    elif one.too_close_to_call or not _losses(one):
        text = f"it was about as good as {best}"
    else:
        text = f"it gave up {_losses(one)} to {best}"
    known = ", judging by the known tiles alone" if one.partial_rack else ""
    return f"If the game used the {one.assumed_list} list, {text}{known}."


def remarks(review: GradedGame, one: ReviewedTurn) -> list[str]:
    return [
        f"{flag.text[0].upper()}{flag.text[1:]}."
        if flag.player == one.turn.player
        else f"{review.players[flag.player]} {flag.text}."
        for flag in one.flags
    ]


def moves_table(one: ReviewedTurn) -> TextTable:
    """Return the table of a turn's best move, the next best, and the move that was played."""
    describe = one.turn.position.board.describe
    rows: list[Sequence[str]] = [
        [
            describe(valued.move) + (" (as played)" if valued == one.played else ""),
            str(valued.score),
            valued.leave,
            "" if valued.win is None else f"{valued.win:.1%}",
            f"{valued.equity:.1f}",
        ]
        for valued in filter(None, dict.fromkeys([one.best, *one.others, one.played]))
    ]
    return ["Move", ">Score", "Leave", ">Win", ">Equity"], rows


def totals_table(players: Iterable[ReviewSummary]) -> TextTable:
    """Of a folder, the points and luck are those of an average game."""

    def row(player: ReviewSummary) -> Sequence[str]:
        counts, turns, games = player["counts"], player["turns"], player.get("games", 1)
        sure_games = games - player["conditional_games"]
        faults = [counts["mistake"] + counts["blunder"]]
        faults += (counts[kind] for kind in ("missed-bingo", "phony", "missed-challenge"))
        return [
            player["name"],
            *([str(games)] if "games" in player else []),
            f"{turns}/{turns + player['ungraded_turns']}",
            f"{player['win_loss'] / turns:.1%}" if player["has_win_chances"] else "",
            f"{player['equity_loss'] / sure_games:.0f}" if turns else "",
            "" if player["luck"] is None else f"{round(player['luck'] / games):+}",
            *(str(count) if sure_games else "" for count in faults),
        ]

    listed = list(players)
    many = bool(listed) and "games" in listed[0]
    means = [">Points/game", ">Luck/game"] if many else [">Points", ">Luck"]
    headings = ["Player", *([">Games"] if many else []), ">Turns", ">Win lost/turn", *means]
    return [*headings, ">Mistakes", ">Missed", ">Phonies", ">Let by"], [row(one) for one in listed]


def phases_table(players: Iterable[ReviewSummary]) -> TextTable:
    def cell(player: ReviewSummary, phase: str) -> str:
        losses = player["phases"][phase]
        if not (turns := losses["turns"]):
            return ""
        wins = f"{losses['win_loss'] / turns:.1%}, " if player["has_win_chances"] else ""
        return f"{wins}{losses['equity_loss'] / turns:.1f}"

    rows: list[Sequence[str]] = [
        [player["name"], *(cell(player, phase) for phase in _PHASES)]
        for player in players
        if player["turns"]
    ]
    return ["Win and points lost a turn", *(f">{name}" for name in _PHASES.values())], rows


def _losses(one: ReviewedTurn) -> str:
    wins = f"{one.win_loss:.1%}{_margin(100 * one.margin.win)} win chance"
    points = f"{one.equity_loss:.1f}{_margin(one.margin.equity)} points of equity"
    shown = wins if one.win_loss >= 0.0005 else "", points if one.equity_loss >= 0.05 else ""
    return " and ".join(filter(None, shown))


def _margin(size: float) -> str:
    return f" (±{size:.1f})" if size >= 0.05 else ""
