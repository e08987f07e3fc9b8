import asyncio
import re
import socket

import pytest
import telnetlib3
from serving import best_move, deal, eventually, hosted

from tilewright.site.core.feature_loader import FeatureLoader
from tilewright.site.telnet import server, shell


@pytest.fixture(scope="module")
def host(database, tmp_path_factory):
    with hosted(tmp_path_factory.mktemp("site"), telnet=True) as running:
        yield running


class Terminal:
    def __init__(self, host, member=None):
        self.line, self._heard = (
            socket.create_connection(
                ("127.0.0.1", host.site[FeatureLoader].get("telnet").port), 60
            ),
            b"",
        )
        self.member = member
        self.hears("every command")
        if member:
            self.token = member.ask("POST", "/me/tokens", {"telnet": True})
            self.types(f"connect {self.token['secret']}", "or newboard.")

    def types(self, text, answer):
        self.line.sendall(text.encode() + b"\r\n")
        return self.hears(answer)

    def hears(self, pattern):
        """All up to that."""
        while not (found := re.search(pattern.encode(), self._heard)):
            more = self.line.recv(65_536)
            assert more, self._heard
            self._heard += more
        text, self._heard = self._heard[: found.end()], self._heard[found.end() :]
        return text.decode()

    def game(self):
        return self.member.ask("GET", "/lobby")["your_games"][0]["id"]

    def takes_turn(self, game):
        view = self.member.game(game)
        move = best_move(view)
        if move.startswith("-"):
            order = (
                "accept"
                if view["awaiting_acceptance"]
                else "pass"
                if move == "-"
                else f"exchange {move[1:]}"
            )
            self.types(order, "passed|exchanged|Game over")
        else:
            self.types(f"place {move}", "Type commit")
            self.types("commit", f"{self.member.name} played")


def test_a_telnet_player_meets_a_browser_player_and_they_play_to_the_end(host):
    terminal, browser, watcher = Terminal(host, host.member()), host.member(), Terminal(host)
    seek = (
        terminal.types("newboard minutes=10 first=me", r"/invitations/\w+\r").split("/")[-1].strip()
    )
    game = browser.ask("POST", f"/seeks/{seek}/accept")["game"]
    terminal.hears("Your turn")
    number = re.search(rf"(\d+) +{terminal.member.name} 0", watcher.types("tables", "newboard"))[1]
    assert "Rack" not in watcher.types(f"watch {number}", "is to move")
    terminal.types('"good luck', r"\] good luck")
    assert [x["text"] for x in browser.ask("GET", f"/games/{game}/chat")] == ["good luck"]
    assert "93 unseen" in terminal.types("track", "in the bag")
    assert f"{browser.name}: 10:00" in terminal.types("time", f"{browser.name}: .*\n")
    browser.game(game)
    eventually(lambda: browser.name in terminal.types("who", "always here"))
    while (view := browser.game(game))["live"]:
        if view["on_turn"]:
            browser.move(game)
            terminal.hears("Your turn|Game over")
        else:
            terminal.takes_turn(game)
    assert not re.search("Rack|good luck", watcher.hears("Game over"))


@pytest.mark.slow
def test_the_robot_is_always_there_and_a_board_is_configured(host):
    terminal = Terminal(host, host.member())
    for change in (
        "new",
        "size 9 9",
        "square 3W A1 I9",
        "square wall E1",
        "tile q 0 10",
        "tile ? 3",
    ):
        shown = terminal.types(f"design Little one {change}", "To play on it")
    assert " 1 = . . . # . . . ." in shown and "Blanks: 3" in shown and "Q:" not in shown
    terminal.types("design little one start E1", "starting square is blocked")
    terminal.types('newboard static design="Little one" first=me minutes=0', "Your turn")
    game = terminal.game()
    while terminal.member.wait_for_turn(game)["live"]:
        terminal.types("b", "triple word")
        terminal.takes_turn(game)
    terminal.types("rematch", "Word list")
    assert terminal.game() != game


def test_slips_are_explained_and_a_phony_is_challenged(host):
    deal("JOUSTA?", "AEINRST")
    terminal, other = Terminal(host, host.member()), host.guest()
    other.ask("POST", "/seeks", {"terms": {"first": "opponent"}})
    terminal.types("tables", f"2  {other.name}, wanting a game")
    terminal.types("join 2", "Your turn")
    game = terminal.game()
    for typed, answer in {
        "8d joust": "type: place 8d joust",
        "comit": "Did you mean commit",
        "commit": "Place a play first",
        "place 8d quiz": "lacks",
        "place 8d jousts": "Which S is the blank",
        "newboard minutes=x": "Minutes should be a number",
        "resign": "resign yes",
        "help here": "commit, undo",
        f"talk {'x' * 501}": "at most 500 characters",
        "place 8d jouxx\b\bsty": "8D JOUSTy scores 40",
    }.items():
        terminal.types(typed, answer)
    terminal.types("commit", "is to move")
    other.act(game, "challenge")
    terminal.hears("challenged JOUSTY: it comes off")
    other.move(game, "8G RNTS")
    terminal.hears("Your turn")
    terminal.types("challenge", "challenged RNTS: it comes off")


def test_it_takes_only_its_own_tokens_and_a_revoked_one_ends_the_line(host):
    member, stranger = host.member(), Terminal(host)
    stranger.types("newboard robot", "Sign in first")
    for secret in ("long enough", member.ask("POST", "/me/tokens", {})["secret"]):
        stranger.types(f"connect {member.name} {secret}", "not a telnet token")
    terminal = Terminal(host, member)
    assert host.stranger(terminal.token["secret"]).refused("GET", "/me")[0] == 401
    terminal.types("join 1", "Word list")
    member.ask("DELETE", f"/me/tokens/{terminal.token['id']}")
    terminal.hears("revoked")


def test_no_control_character_passes_from_one_user_to_another(host):
    first, second, game = host.pair(host.member(), host.member())
    ada, bo = Terminal(host, first), Terminal(host, second)
    for terminal in (ada, bo):
        terminal.types("join 2", "Rack")
    nasty = "a\x1b[2J\x07\x9b31m\u202e\u2028\x00b"
    ada.line.sendall(f"talk {nasty}".encode() + b"\xff\xff\xff\xf4 one\r\n")
    bo.hears(r"\[Member")
    first.ask("POST", f"/games/{game}/chat", {"text": f"{nasty}\r\nYour turn. two"})
    heard = bo.hears("two")
    assert heard.replace("\r\n", "").isprintable() and "\nYour turn" not in heard and "one" in heard


def test_a_long_line_a_flood_and_idleness_cost_only_their_own_line(host, monkeypatch):
    calm, long, flooding = Terminal(host), Terminal(host), Terminal(host)
    long.types("x" * 9000, "at most 600 characters")
    long.types("help", "Arriving")
    with pytest.raises((OSError, AssertionError)):
        flooding.types("who\r\n" * 50_000, "never")
    calm.types("help", "Arriving")
    monkeypatch.setattr(server, "MAX_ANONYMOUS", 2)
    monkeypatch.setitem(shell.IDLE_SECONDS, False, 0.2)
    Terminal(host).hears("typed nothing")


def test_one_who_never_reads_is_dropped(host, monkeypatch):
    monkeypatch.setattr(shell, "_SECONDS_PER_COMMAND", 0)
    monkeypatch.setattr(shell, "help_page", lambda *_: ["every command" + "x" * 100_000])
    deaf = Terminal(host)
    deaf.line.sendall(b"help\n" * 300)

    def is_dropped():
        try:
            return not deaf.line.send(b"\n")
        except OSError:
            return True

    eventually(is_dropped)


def test_a_real_client_and_a_script_that_closes_its_end_both_get_answers(host):
    async def visit_once():
        reader, writer = await telnetlib3.open_connection(
            "127.0.0.1", host.site[FeatureLoader].get("telnet").port, connect_maxwait=0.2
        )
        writer.write("who\r\nquit\r\n")
        return await reader.read()

    assert "The robot" in asyncio.run(visit_once())
    script = Terminal(host)
    script.line.sendall(b"who\r\0help\n")
    script.line.shutdown(socket.SHUT_WR)
    script.hears("(?s)The robot.*Arriving.*Goodbye")
