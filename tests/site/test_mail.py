"""Play by e-mail, through a real SMTP server and a real IMAP server."""

import re
from email import policy
from email.message import EmailMessage
from email.utils import make_msgid
from itertools import count

import pytest
from daemons import Mail, or_skip
from serving import best_move, deal, eventually, hosted

_numbers = count()


@pytest.fixture(scope="module")
def mail(database):
    with or_skip(Mail) as servers:
        yield servers


@pytest.fixture(scope="module")
def host(database, mail, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tilewright.services.mail.post._SECONDS_BETWEEN_LOOKS", 0)
        patch.setattr("tilewright.services.mail.post._SECONDS_BETWEEN_SENDINGS", 0)
        patch.setattr("tilewright.services.chores._TICK", 0.05)
        with hosted(tmp_path_factory.mktemp("site"), mail=mail) as running:
            yield running


class Reader:
    def __init__(self, host, mail):
        self.site, self.mail, self.read = host.member(), mail, 0
        self.address = f"player{next(_numbers)}@home.example"
        self.site.ask("PUT", "/mail", {"address": f"Me <{self.address}>"})
        self.site.ask("POST", "/mail/confirm", {"secret": secret_in(self.next(), "confirm")})

    def next(self):
        self.read += 1
        return eventually(lambda: self.mail.to(self.address)[self.read - 1 :])[0]

    def answer(self, letter, text, **headers):
        reply = EmailMessage()
        headers = {"From": "else@where.example", "Subject": f"Re: {letter['Subject']}"} | headers
        for name, value in (headers | {"Message-ID": make_msgid(domain="x.example")}).items():
            reply[name.replace("_", "-")] = value
        quoted = "".join(f"> {line}\n" for line in text_of(letter).splitlines())
        reply.set_content(f"{text}\n\nOn Monday, Tilewright wrote:\n{quoted}")
        self.mail.send(reply)
        return reply


def text_of(letter):
    return letter.get_body(("plain",)).get_content()


def secret_in(letter, kind):
    return re.search(f"/mail#{kind}=(\\S+)", text_of(letter))[1]


def all_is_read(host, mail):
    """Replies are taken in order, so when a new one has had its answer, so have those before it."""
    other = Reader(host, mail)
    host.pair(other.site, days=1)
    other.answer(other.next(), "Hello")
    other.next()


def test_a_whole_game_is_played_by_replies(host, mail):
    readers = [Reader(host, mail), Reader(host, mail)]
    game = host.pair(readers[0].site, readers[1].site, days=3)[2]
    view = readers[0].site.game(game)
    while view["live"]:
        reader = readers[view["on_turn"]]
        letter, view = reader.next(), reader.site.game(game)
        racks = ["".join(x.site.game(game)["players"][n]["rack"]) for n, x in enumerate(readers)]
        assert f"Your rack: {racks[view['you']]}\n" in text_of(letter).replace("\r", "")
        assert len(racks[1 - view["you"]]) < 7 or racks[1 - view["you"]] not in str(letter)
        move = "accept" if view["awaiting_acceptance"] else best_move(view)
        reader.answer(letter, "pass" if move == "-" else move.replace("-", "exchange "))
        view = reader.site.ask("GET", f"/games/{game}?after={view['revision']}&wait=60")
    for reader in readers:
        assert "end of your game" in reader.next()["Subject"]


def test_a_reply_counts_only_with_its_token_and_only_once(host, mail, monkeypatch):
    deal(monkeypatch, "JOUSTAB")
    ada = Reader(host, mail)
    _, other, game = host.pair(ada.site, days=1)
    letter = ada.next()
    for token in ("", f"[turn {'a' * 32}]"):
        forged = f"From: {ada.address}\r\nSubject: Re: Your turn {token}\r\n\r\nresign\r\n"
        mail.send(forged.encode())
    sent = ada.answer(letter, "8d joust", Subject="my move")
    mail.send(sent)
    eventually(lambda: other.game(game)["sheet"])
    other.move(game, "-")
    assert "passed" in text_of(ada.next())
    for _ in range(2):
        ada.answer(letter, "pass")
    assert "no longer open" in text_of(ada.next())
    all_is_read(host, mail)
    assert [line["move"] for line in other.game(game)["sheet"]] == ["8D JOUST", "-"]
    assert len(mail.to(ada.address)) == ada.read and not mail.to("else@where.example")


def test_an_unreadable_move_gets_one_answer_and_a_loop_comes_to_an_end(host, mail, monkeypatch):
    deal(monkeypatch, "JOUSTAB")
    ada = Reader(host, mail)
    game = host.pair(ada.site, days=1)[2]
    letter = ada.next()
    ada.answer(letter, "pass", Auto_Submitted="auto-replied")
    ada.answer(letter, "pass", Subject=f"Out of office: {letter['Subject']}")
    causes = {
        "8D QUIZ": "lacks",
        "1A JOUST": "H8",
        "8D JOUST\npass": "more than one",
        "<b>": "no move was found",
        "exchange": "name the tiles",
    }
    for text, cause in causes.items():
        mail.send(ada.answer(letter, text))
        letter = ada.next()
        assert cause in text_of(letter) and letter["Auto-Submitted"] == "auto-generated"
    ada.answer(letter, "I am away until Monday")
    all_is_read(host, mail)
    assert len(mail.to(ada.address)) == ada.read and ada.site.game(game)["sheet"] == []
    ada.answer(letter, "8D JOUST.\n\nAda\n12B Baker")
    assert eventually(lambda: ada.site.game(game)["sheet"])[0]["points"] == 40


def test_mail_waits_while_its_server_is_away_and_keeps_its_id(host, mail):
    ada = Reader(host, mail)
    mail.smtp.stop()
    host.pair(ada.site, days=1)
    with host.site.database.reading() as db:
        [id] = db.exec_driver_sql("SELECT id FROM outbox WHERE due IS NOT NULL").one()
    tried = f"SELECT tries FROM outbox WHERE id = '{id}'"

    def tries():
        with host.site.database.reading() as db:
            return db.exec_driver_sql(tried).scalar()

    eventually(tries)
    mail.start_smtp()
    assert ada.next()["Message-ID"] == f"<tw.{id}@club.example>" and tries() > 0


@pytest.mark.parametrize("how", ["link", "reply", "page", "refused", "bounced"])
def test_mail_stops_for_one_who_opts_out_or_whose_address_fails(host, mail, how):
    ada = Reader(host, mail)
    _, other, game = host.pair(ada.site, days=1)
    letter = ada.next()
    if how == "link":
        host.stranger().ask("POST", "/mail/stop", {"secret": secret_in(letter, "stop")})
    elif how == "reply":
        ada.answer(letter, "STOP")
        assert "turned off" in ada.next()["Subject"]
    elif how == "page":
        ada.site.ask("PUT", "/mail", {"address": ada.address, "on": False})
    elif how == "refused":
        mail.refusals[ada.address] = "550 5.1.1 No such user"
        host.pair(ada.site, days=1)
    else:
        mail.send(
            b"Content-Type: multipart/report; report-type=delivery-status; boundary=b\r\n\r\n"
            b"--b\r\nContent-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; x\r\n\r\n"
            b"Action: failed\r\nStatus: 5.1.1\r\n\r\n--b\r\nContent-Type: message/rfc822\r\n\r\n"
            + letter.as_bytes(policy=policy.SMTP)
            + b"\r\n--b--\r\n"
        )
    state = "bounced" if how in ("refused", "bounced") else "off"
    eventually(lambda: ada.site.ask("GET", "/mail")["state"] == state)
    mail.refusals.clear()
    ada.site.move(game, "-")
    other.move(game, "-")
    Reader(host, mail)  # whose letter is sent after any of Ada's
    assert len(mail.to(ada.address)) == ada.read


def test_an_address_that_is_not_confirmed_gets_nothing_more(host, mail):
    member = host.member()
    for bad in (
        "x",
        "a@b",
        "a@b.example\r\nBcc: c@d.example",
        "a b@c.example",
        "a@b.example, c@d.example",
    ):
        assert "not an e-mail address" in member.refused("PUT", "/mail", {"address": bad})[1]
    member.ask("PUT", "/mail", {"address": "stranger@home.example"})
    host.pair(member, days=1)
    assert member.refused("POST", "/mail/confirm", {"secret": "guess"})[0] == 404
    Reader(host, mail)
    assert [x["Subject"][:7] for x in mail.to("stranger@home.example")] == ["Confirm"]
