"""Replies as mail programs really write them."""

from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright.site.mail.email_templates import REPLY_MARKER
from tilewright.site.mail.replies import parse_reply

DATABASES = ["sqlite"]  # it uses none
TOKEN = "abcdefgh" * 4
OURS = f"## {REPLY_MARKER} ##\nBo passed.\nresign\n[turn {TOKEN}]"
QUOTED = "".join(f"> {line}\n" for line in OURS.splitlines())


def reply(text, kind="plain", subject=f"Re: Your turn [turn {TOKEN}]", **coding):
    message = EmailMessage()
    message["Subject"] = subject
    message.set_content(text, subtype=kind, **coding)
    return message


@pytest.mark.parametrize(
    "message",
    [
        reply(f"8D WORD\n\nOn Mon, Tilewright <a@b.example>\nwrote:\n{QUOTED}"),
        reply(f"{QUOTED}\n8D WORD\n-- \npass", subject="Re:"),
        reply(f"Hi Bo,\n\n  8D\u00a0WORD for 32!\n\nSent from my phone\n{OURS}"),
        reply(f"play 8D WORD\n-----Original Message-----\nresign\n{OURS}"),
        reply(f"*8D WORD*\n\nFrom: Tilewright\nSent: Monday\n\nresign\n{OURS}", cte="base64"),
        reply(
            f"Voilà\n8D WORD (32)\n{OURS}",
            charset="latin-1",
            subject=f"Rép : à vous [turn {TOKEN}]",
        ),
        reply("Hi Bo\n8D WORD\n\nI am enjoying these so much that I just cannot\nstop!"),
        reply("<div><s>resign</s></div><div>Hello</div><div>8D WORD</div>", "html"),
        reply("8D WORD\n8D WORD\nよろしく", charset="shift_jis", cte="base64"),
        reply(
            f"<div>8D&nbsp;<b>WORD</b></div><div id=quote><div></div>pass<br>{OURS}</div>",
            "html",
            "",
        ),
        reply(
            "<style>\npass\n</style><blockquote><p>resign</blockquote><p>8D\nWORD<br>Ada", "html"
        ),
    ],
)
def test_the_move_is_found_among_quotes_and_signatures(message):
    message.add_attachment("resign", filename="notes.txt")
    found = parse_reply(message.as_bytes())
    assert (found.token, found.commands) == (TOKEN, (("play", "8D WORD"),))


@pytest.mark.parametrize(
    "text",
    [
        "I will pass tomorrow",
        "Will think.\n\nAnn Lee\n8H Street",
        "What a rack this is, but I am not going to\nresign.",
        "-Ada",
        "-",
        "Don't resign",
        QUOTED,
        OURS,
    ],
)
def test_talk_is_no_move(text):
    assert parse_reply(reply(text).as_bytes()).commands == ()


@pytest.mark.parametrize(
    "header", ["Precedence: bulk", "Return-Path: <>", "X-Autoreply: yes", "From: MAILER-DAEMON@x"]
)
def test_a_programs_answer_is_never_taken(header):
    found = parse_reply(f"{header}\n".encode() + reply("pass").as_bytes())
    assert found.automatic and not (found.token or found.bounced)


def test_a_delay_is_no_bounce():
    report = (
        "Content-Type: multipart/report; boundary=b\n\n--b\nContent-Type: message/delivery-status\n"
        f"\nA: b\n\nAction: {{}}\n\n--b\n\nMessage-ID: <tw.{TOKEN}@x>\n--b--\n"
    )
    found = [parse_reply(report.format(x).encode()).bounced for x in ("delayed", "failed")]
    assert found == ["", TOKEN]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "header", ["", "Content-Type: text/plain\n", "Content-Type: text/plain; charset=us-ascii\n"]
)
def test_a_reply_that_does_not_name_its_character_set_keeps_its_letters(header, encoding):
    content = f"Subject: Re: [turn {TOKEN}]\n{header}\n8D GRÜßE\n".encode(encoding)
    assert parse_reply(content).commands == (("play", "8D GRÜßE"),)


@given(st.lists(st.tuples(st.integers(0, 400), st.binary(max_size=6)), max_size=5))
def test_no_damage_to_a_message_stops_the_reader(changes):
    message = reply("8D WÖRD", subject=f"Ré: [turn {TOKEN}]")
    message.add_alternative("<p>8D WORD<![x", subtype="html")
    content = bytearray(message.as_bytes())
    for at, new in changes:
        content[at : at + 3] = new
    assert len(parse_reply(bytes(content)).token) in (0, 32)


def test_the_html_serves_where_a_phone_has_run_the_plain_text_together():
    message = reply("8D WORDSent from my Galaxy")
    message.add_alternative("<div>8D WORD</div><div>Sent from my Galaxy</div>", subtype="html")
    assert parse_reply(message.as_bytes()).commands == (("play", "8D WORD"),)


@pytest.mark.parametrize("charset", [b"=no-such-set", b"=hex", b"*=utf-8''utf-8"])
def test_text_in_a_character_set_that_cannot_be_read_gives_no_order(charset):
    content = reply("resign").as_bytes().replace(b'="utf-8"', charset)
    assert parse_reply(content).token == TOKEN and not parse_reply(content).commands
