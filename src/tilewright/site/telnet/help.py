"""The text that the telnet `help` command shows."""

from tilewright.errors import unknown_name

_PAGES = {
    "intro": """Tilewright, by telnet. This connection is not encrypted, so never type a password.
  connect TOKEN   sign in, with a telnet token from {url}/account
  tables, watch   look at the games, which needs no token
  help            every command""",
    "index": """  Arriving   connect, who, quit
  Tables     tables, newboard, join, watch, leave
  Playing    place, commit, undo, exchange, pass, challenge, accept, resign
  Offers     pause, resume, agree, rematch, decline
  Looking    board, track, time, log
  Talking    talk, or begin a line with "
  Boards     design
Type help with any of these, or help here for what you can do now.""",
    "tables who join leave quit": """  who        who is playing, or on telnet
  tables     the robot, your games, offers, and games to watch
  join N     take a seat, or go back to your game. A link will do for N
  watch N    follow a game
  newboard   offer a game: see help newboard
  leave      get up, or withdraw your offer. A game's clock goes on""",
    "newboard": """  newboard                    offer a game to anyone, on telnet or in a browser
  newboard robot              play the robot; or name its level: beginner, casual,
                              club, greedy, static, network, expert or champion
  newboard club players=3     you, a robot, and one more person
Add rated, private (by link alone), or any of these:
  minutes=10 increment=5 overtime=1     days=3 bank=7     first=me
  rules=uk challenge=void words=open    board=super design=NAME""",
    "play place commit undo exchange pass challenge accept resign": """\
  place 8d WORD   show a play's score: 8d goes across, and d8 down. Spell the whole
                  word. To say which tile is the blank, write only that in lower case
  commit, undo    make that play, or take it back
  exchange UVW    ? is a blank
  pass
  challenge       all the words of the last play, or those that you name
  accept          a play that goes out
  resign yes
See also help watch, and help pause.""",
    "pause resume agree rematch decline": """\
  pause, agree, rematch   each happens once all have asked. To agree is to stop
                          and count up
  decline                 refuse an offer, or withdraw yours
  resume                  end a pause""",
    "watch board track time log talk": """  board       the board, the scores and your rack
  track       the tiles that you have not seen
  time, log   the clocks; the moves so far
  talk TEXT   to the other players or, if you are watching, to the other watchers
  leave""",
    "design": """  design                          list yours
  design NAME new                 from the usual board; or: design NAME new super
  design NAME size 11 11          an empty board of so many columns and rows
  design NAME square 3W A1 K11    or 2L, 3L, 4L, 2W, 4W, plain or wall
  design NAME start F6
  design NAME tile Q 2 10         two Qs, of 10 points. For blanks: tile ? 4
  design NAME delete""",
}
_TOPICS = {topic: page for topics, page in _PAGES.items() for topic in topics.split()}
_TOPICS |= {"connect": _PAGES["intro"], "help": _PAGES["index"]}


def help_page(topic: str, url: str) -> list[str]:
    if topic not in _TOPICS:
        raise unknown_name("help", topic, list(_TOPICS), "Try: help")
    return _TOPICS[topic].format(url=url).split("\n")
