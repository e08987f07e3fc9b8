"""Reads a reply: whether a person wrote it, its token, and the orders in its own words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.contentmanager import raw_data_manager
from email.message import Message
from html.parser import HTMLParser
from typing import NamedTuple, cast

from tilewright.files.text import tidy
from tilewright.site.mail.failures import is_bad_address
from tilewright.site.mail.letters import MARK

LARGEST = 256 * 1024  # of a message, no more is read: the rest can only be attachments
_MOST_LINES, _MOST_PARTS, _LONGEST_GREETING = 2000, 200, 25
_NO_CHARSET = ("us-ascii", "ascii", "unknown-8bit", "")
_TOKEN = re.compile(r"\[\s*turn\s+([a-z2-9]{32})\s*\]", re.IGNORECASE)
_OUR_ID = re.compile(rb"<tw\.([a-z0-9]{32})@")
_PLAY = re.compile(
    r"(?:(?:play|place|move):? )?((?:\d\d?[a-z]|[a-z]\d\d?),? \S{2,60}?)"
    r"(?:,? (?:for )?\(?\+?\d{1,4}\)?(?: points| pts)?\.?)?[!,]*",
    re.IGNORECASE,
)
_COMMAND = re.compile(
    r"(pass|accept|resign|stop|unsubscribe)[.!]*|(exchange|exch|swap|challenge)\b:?(.{0,80}?)[.!]*",
    re.IGNORECASE,
)
_SAME = {"exch": "exchange", "swap": "exchange", "unsubscribe": "stop"}
# A signature, or the message that is being answered, where that has no > in front.
_THE_REST = re.compile(
    r"--|_{8,}|-{3,}.{3,40}-{3,}|\*?(From|Von|De|Van|Da|Från|Fra|Od) ?:\*? .*"
    rf"|(Sent from|Get Outlook) .*|.*{re.escape(MARK)}.*"
)
_AUTOMATIC_SUBJECT = re.compile(
    r"\s*(auto(matic|mated)?[ -]?(reply|response)|auto:|out of (the )?office|automatische antwort"
    r"|abwesenheit|réponse automatique|respuesta automática|undeliver|returned mail|read:)",
    re.IGNORECASE,
)


class Order(NamedTuple):
    kind: str  # play, exchange, pass, challenge, accept, resign or stop
    text: str = ""


@dataclass(frozen=True)
class Reply:
    automatic: bool = False
    bounced: str = ""  # the id of a letter of ours that will never arrive
    returned: str = ""  # the id of one that came back for a reason that may pass, such as a quota
    status: str = ""  # the code of that reason
    token: str = ""
    orders: tuple[Order, ...] = ()


def read_reply(content: bytes) -> Reply:
    content = content[:LARGEST]
    if content.lower().count(b"content-type:") > _MOST_PARTS:
        return Reply()
    # The older policy takes any header as it comes, and in linear time.
    message = message_from_bytes(content, policy=policy.compat32)
    subject = _header(message, "Subject")
    if _is_automatic(message, subject):
        return _failure_report(message, content)
    texts = list(_texts(message))
    token = _TOKEN.search(" ".join([subject, *(whole for _, whole in texts)]).replace(">", " "))
    orders = next(filter(None, (_orders_in(own) for own, _ in texts)), ())
    return Reply(token=token[1].lower() if token else "", orders=orders)


def _header(message: Message, name: str) -> str:
    text = str(message.get(name, ""))[:2000].replace("\r", "").replace("\n", "")
    return str(policy.default.header_factory("Subject", text))


def _is_automatic(message: Message, subject: str) -> bool:
    def has(name: str, pattern: str) -> bool:
        return name in message and bool(re.search(pattern, _header(message, name), re.IGNORECASE))

    return (
        has("Auto-Submitted", r"^(?!\s*no\b)")
        or has("Precedence", "bulk|junk|list|auto")
        or has("Return-Path", r"^\s*<\s*>")
        or has("From", "mailer-daemon|postmaster@")
        or any(name in message for name in ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients"))
        or message.get_content_type() == "multipart/report"
        or bool(_AUTOMATIC_SUBJECT.match(subject))
    )


def _failure_report(message: Message, content: bytes) -> Reply:
    """Read what a program sent back. A delay needs nothing done, since its server tries again."""
    statuses = [
        _header(part, "Status").strip()
        for part in message.walk()
        if _header(part, "Action").lower().startswith("failed")
    ]
    ours = _OUR_ID.search(content)
    if not ours or not (statuses or "X-Failed-Recipients" in message):
        return Reply(automatic=True)
    status = statuses[0] if statuses else ""
    if status in ("", "5.0.0") or is_bad_address(status):  # some servers give no reason
        return Reply(automatic=True, bounced=ours[1].decode())
    return Reply(automatic=True, returned=ours[1].decode(), status=tidy(status)[:20])


def _texts(message: Message) -> Iterator[tuple[str, str]]:
    """Of the plain part and then the HTML: what may be the writer's own, and all of it."""
    found: dict[str, str] = {}
    parts = [message]
    while parts:
        part = parts.pop(0)
        if part.get_content_maintype() == "multipart" and part.is_multipart():
            parts[:0] = [one for one in part.get_payload() if isinstance(one, Message)]
        elif part.get_content_maintype() == "text" and not part.get_filename():
            found.setdefault(part.get_content_subtype(), _text_of(part))
    yield found.get("plain", ""), found.get("plain", "")
    page = _Page()
    with suppress(AssertionError):  # as the parser says that a page is beyond it
        page.feed(found.get("html", ""))
        page.close()
        yield "".join(page.own), "".join(page.everything)


def _text_of(part: Message) -> str:
    """Return a part's text, or nothing if it names a character set that does not exist."""
    try:
        if part.get_content_charset("us-ascii") in _NO_CHARSET:
            return _guessed_text(cast(bytes, part.get_payload(decode=True)))
        return str(raw_data_manager.get_content(part))
    except (LookupError, TypeError, ValueError):
        return ""


def _guessed_text(content: bytes) -> str:
    """Small mail programs send UTF-8, or Windows' code page, and do not say so."""
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def _orders_in(text: str) -> tuple[Order, ...]:
    """An order begins a paragraph, or follows a whole sentence or a greeting. So neither the end
    of a sentence that was wrapped nor a line of a signature is one."""
    found, before, said = list[Order](), "", 0
    for line in _own_lines(text):
        is_greeting = said == 1 and len(before) < _LONGEST_GREETING
        stands_alone = not before or before[-1] in ".!?:" or is_greeting or _order(before)
        if (order := _order(line)) and stands_alone and order not in found:
            found.append(order)
        before, said = line, said + bool(line)
    return tuple(found)


def _own_lines(text: str) -> list[str]:
    lines = []
    for line in (
        tidy(x[:300].replace("\u200b", "")).strip("\ufeff") for x in text.splitlines()[:_MOST_LINES]
    ):
        if not line.startswith((">", "|")):
            if _THE_REST.fullmatch(line):
                break
            lines.append(line)
    return lines


def _order(line: str) -> Order | None:
    line = line.strip('*_`"“” ')  # as a mail program writes bold type
    if play := _PLAY.fullmatch(line):
        return Order("play", play[1].replace(",", ""))
    if command := _COMMAND.fullmatch(line):
        kind = (command[1] or command[2]).lower()
        return Order(_SAME.get(kind, kind), (command[3] or "").strip())
    return None


class _Page(HTMLParser):
    """The text of an HTML reply, with and without what it quotes."""

    _BREAKS = ("br", "p", "div", "tr", "li", "hr", "blockquote")
    _QUOTING = re.compile("quote|signature|divRplyFwdMsg|moz-cite", re.IGNORECASE)

    def __init__(self) -> None:
        super().__init__()
        self.own: list[str] = []
        self.everything: list[str] = []
        self._hidden_by, self._depth = "", 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._break(tag)
        names = " ".join(value or "" for name, value in attrs if name in ("class", "id"))
        hides = tag in ("blockquote", "style", "script", "title", "s", "strike", "del")
        if not self._depth and (hides or (tag == "div" and self._QUOTING.search(names))):
            self._hidden_by = tag
        self._depth += tag == self._hidden_by

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._depth -= 1
            self._hidden_by *= bool(self._depth)
        self._break(tag)

    def handle_data(self, data: str) -> None:
        self._add(re.sub(r"\s+", " ", data))

    def _break(self, tag: str) -> None:
        """Blocks that meet make one new line between them, as they show."""
        if tag in self._BREAKS:
            ends_line = tag == "br" or not "".join(self.own[-3:]).rstrip(" ").endswith("\n")
            self._add("\n" * (ends_line + (tag in ("p", "blockquote"))))

    def _add(self, text: str) -> None:
        self.everything.append(text)
        self.own += [text] * bool(text and not self._depth)
