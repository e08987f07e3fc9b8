"""Writes the site's e-mails. No line may read as a move, since a reply might quote it unmarked."""

from dataclasses import dataclass

from jinja2 import Environment, PackageLoader

from tilewright.game import colours
from tilewright.site.play import plain_text
from tilewright.site.play.schemas import GameView
from tilewright.wording import join_names

REPLY_MARKER = "Write your move above this line"
_HOW_TO_REPLY = (
    "Reply with one line, such as: 8D WORD (across), D8 WORD (down), exchange UVW, pass, challenge "
    "or resign. To say which tile is the blank, write only that one in lower case."
)
_HTML = Environment(loader=PackageLoader(__package__, "data"), autoescape=True)


@dataclass(frozen=True)
class Email:
    """An e-mail's content. The outbox stores it as JSON, with these field names as keys."""

    subject: str
    text: str
    html: str = ""
    stop: str = ""  # the link that turns mail off


@dataclass(frozen=True)
class EmailTemplates:
    """Writes each kind of e-mail. A `token` lets a reply make one move, and `stopping` is the
    secret of the link that turns mail off."""

    url: str
    takes_replies: bool

    def confirmation(self, name: str, secret: str) -> Email:
        text = (
            f"To get the turns of the account “{name}” by e-mail, open this link within three days:"
            f"\n\n{self.url}/mail#confirm={secret}\n\n"
            "If you did not ask for this, do nothing, and no more will come.\n"
        )
        return Email("Confirm your address for Tilewright", text)

    def unsubscribed(self) -> Email:
        text = (
            "As you asked, no more turns will be sent. Your games go on at the site, and so do "
            f"their deadlines.\n\nTo turn e-mail on again: {self.url}/account\n"
        )
        return Email("E-mail from Tilewright is turned off", text)

    def turn(self, view: GameView, token: str, stopping: str) -> Email:
        """Tell a player what has happened since their last turn, or that the game is over."""
        own = [n for n, line in enumerate(view.sheet) if line.turn and line.seat == view.you]
        news = []
        for line in view.sheet[max(own, default=0) :]:
            news += [plain_text.describe_line(view, line), *plain_text.describe_ruling(view, line)]
        news += [] if view.live else [plain_text.describe_outcome(view)]
        subject = "Your turn against" if view.live else "The end of your game against"
        return self._about_game(view, subject, news or ["A new game has begun."], token, stopping)

    def rejection(self, view: GameView, cause: str, token: str, stopping: str, last: bool) -> Email:
        """Tell a player why their reply made no move. `last` warns that no more answers follow."""
        news = [f"Your reply made no move: {cause}."]
        news += ["It is still your turn."] if token else []
        news += ["Later replies to it that make no move will not be answered."] if last else []
        subject = "About your reply, in your game against"
        return self._about_game(view, subject, news, token, stopping)

    def _about_game(
        self, view: GameView, subject: str, news: list[str], token: str, stopping: str
    ) -> Email:
        link, stop = f"{self.url}/games/{view.id}", f"{self.url}/mail#stop={stopping}"
        tag = f"[turn {token}]" if token and self.takes_replies else ""
        rack, details = [], [", ".join(plain_text.format_scores(view))]
        if token:
            rack = [f"Your rack: {plain_text.format_rack(view)}"]
            time_left = plain_text.format_time_left(view, view.on_turn)
            details.append(f"In the bag: {view.bag}. Unseen: {plain_text.format_unseen(view)}")
            details.append(f"You have {time_left}. Word list: {view.word_list}.")
        if token and view.awaiting_acceptance:
            details.append("That play went out, so your choice is to accept or to challenge it.")
        if tag:
            news = [f"## {REPLY_MARKER} ##", *news]
            warning = f"Whoever has this code can make this move, so do not pass it on: {tag}"
            details += [_HOW_TO_REPLY, warning]
        board = "\n".join(plain_text.format_board(view.rules.squares, view.board))
        links = [f"The game: {link}", f"To stop these e-mails: {stop}"]
        paragraphs = ["\n".join(news), board, plain_text.BOARD_LEGEND, *rack, *details, *links]
        text = "\n\n".join(paragraphs) + "\n"
        html = _HTML.get_template("turn.html").render(
            news=news, board=_board_cells(view), rack=rack, details=details, link=link, stop=stop
        )
        others = [player.name for seat, player in enumerate(view.players) if seat != view.you]
        return Email(f"{subject} {join_names(others)} {tag}".strip(), text, html, stop)


def _board_cells(view: GameView) -> list[list[tuple[str, str, str, bool]]]:
    """Return each square's background, text and ink colour, and whether it holds a tile."""
    plays = [line for line in view.sheet if line.kind == "play" and not line.withdrawn]
    latest = {(row, column) for line in plays[-1:] for row, column, _ in line.placed}
    blanks = {tile.blank for tile in view.rules.tiles}

    def cell(row: int, column: int, tile: str) -> tuple[str, str, str, bool]:
        if not tile:
            return *colours.SQUARES[view.rules.squares[row][column]], False
        colour = colours.LATEST_TILE if (row, column) in latest else colours.TILE
        return colour, tile, colours.BLANK_INK if tile in blanks else colours.INK, True

    return [[cell(y, x, tile) for x, tile in enumerate(row)] for y, row in enumerate(view.board)]
