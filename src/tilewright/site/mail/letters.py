"""What the site's e-mails say. No line of one may be a move by itself, in case it is sent back."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from tilewright.game import colours
from tilewright.site.play import telling
from tilewright.site.play.game_view import GameView
from tilewright.wording import join_names

MARK = "Write your move above this line"
_HOW_TO = (
    "Reply with one line, such as: 8D WORD (across), D8 WORD (down), exchange UVW, pass, challenge "
    "or resign. To say which tile is the blank, write only that one in lower case."
)
_RACK = "Your rack: "
_CELL = Markup('<td width="22" height="22" bgcolor="{}" style="color:{};{}">{}</td>')


@dataclass(frozen=True)
class Letter:
    subject: str
    text: str
    html: str = ""
    stop: str = ""  # the link that turns mail off


@dataclass(frozen=True)
class Stationery:
    url: str
    takes_replies: bool

    def confirmation(self, name: str, secret: str) -> Letter:
        text = (
            f"To get the turns of the account “{name}” by e-mail, open this link within three days:"
            f"\n\n{self.url}/mail#confirm={secret}\n\n"
            "If you did not ask for this, do nothing, and no more will come.\n"
        )
        return Letter("Confirm your address for Tilewright", text)

    def farewell(self) -> Letter:
        text = (
            "As you asked, no more turns will be sent. Your games go on at the site, and so do "
            f"their deadlines.\n\nTo turn e-mail on again: {self.url}/account\n"
        )
        return Letter("E-mail from Tilewright is turned off", text)

    def turn(self, view: GameView, token: str, stopping: str) -> Letter:
        own = [n for n, line in enumerate(view.sheet) if line.turn and line.seat == view.you]
        news = [
            said
            for line in view.sheet[max(own, default=0) :]
            for said in (telling.told(view, line), *telling.ruling_on(view, line))
        ]
        news += [] if view.live else [telling.outcome(view)]
        subject = "Your turn against" if view.live else "The end of your game against"
        return self._letter(view, subject, news or ["A new game has begun."], token, stopping)

    def refusal(
        self, view: GameView, cause: str, token: str, stopping: str, is_last: bool
    ) -> Letter:
        news = [f"Your reply made no move: {cause}."]
        news += ["It is still your turn."] * bool(token)
        news += ["Later replies to it that make no move will not be answered."] * is_last
        return self._letter(view, "About your reply, in your game against", news, token, stopping)

    def _letter(
        self, view: GameView, subject: str, news: Sequence[str], token: str, stopping: str
    ) -> Letter:
        link, stop = f"{self.url}/games/{view.id}", f"{self.url}/mail#stop={stopping}"
        tag = f"[turn {token}]" if token and self.takes_replies else ""
        before = [f"## {MARK} ##"] * bool(tag) + list(news)
        after = [", ".join(telling.score_lines(view))]
        if token:
            after[:0] = [f"{_RACK}{telling.rack_of(view)}"]
            after += [
                f"In the bag: {view.bag}. Unseen: {telling.unseen(view)}",
                f"You have {telling.time_left(view, view.on_turn)}. Word list: {view.word_list}.",
            ]
        if token and view.awaiting_acceptance:
            after.append("That play went out, so your choice is to accept or to challenge it.")
        after += [
            _HOW_TO,
            f"Whoever has this code can make this move, so do not pass it on: {tag}",
        ] * bool(tag)
        board = "\n".join([*telling.board_lines(view.rules.squares, view.board), "", telling.KEY])
        links = [f"The game: {link}", f"To stop these e-mails: {stop}"]
        page = Markup(
            '<div style="font-family:sans-serif">{}{}{}'
            '<p><a href="{}">Open the game</a> · <a href="{}">Stop these e-mails</a></p></div>'
        )
        others = [player.name for seat, player in enumerate(view.players) if seat != view.you]
        return Letter(
            f"{subject} {join_names(others)} {tag}".strip(),
            "\n\n".join(["\n".join(before), board, *after, *links]) + "\n",
            str(page.format(_paragraphs(before), _board(view), _paragraphs(after), link, stop)),
            stop,
        )


def _paragraphs(lines: Sequence[str]) -> Markup:
    plain, large = Markup("<p>{}</p>"), Markup("<h2>{}</h2>")
    return Markup("\n").join((large if x.startswith(_RACK) else plain).format(x) for x in lines)


def _board(view: GameView) -> Markup:
    """A table with its styles inline, which is all that every mail program shows."""
    plays = [line for line in view.sheet if line.kind == "play" and not line.withdrawn]
    latest = {(row, column) for line in plays[-1:] for row, column, _ in line.placed}
    blanks = {tile.blank for tile in view.rules.tiles}

    def cell(row: int, column: int) -> Markup:
        if tile := view.board[row][column]:
            colour = colours.LATEST_TILE if (row, column) in latest else colours.TILE
            ink = colours.BLANK_INK if tile in blanks else colours.INK
            return _CELL.format(colour, ink, "font:bold 14px sans-serif", tile)
        colour, label, ink = colours.SQUARES[view.rules.squares[row][column]]
        return _CELL.format(colour, ink, "", label)

    columns, edge = range(len(view.board[0])), Markup("<td>{}</td>")
    rows = [[edge.format(x) for x in ("", *(chr(ord("A") + n) for n in columns))]]
    rows += ([edge.format(n + 1), *(cell(n, x) for x in columns)] for n in range(len(view.board)))
    body = Markup("\n").join(Markup("<tr>{}</tr>").format(Markup().join(row)) for row in rows)
    table = '<table cellspacing="1" cellpadding="0" style="text-align:center;font:10px sans-serif">'
    return Markup(table) + body + Markup("</table>")
