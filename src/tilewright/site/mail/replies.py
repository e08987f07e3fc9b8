"""Parses an incoming e-mail: whether it is automatic, its token, and its writer's commands."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.contentmanager import raw_data_manager
from email.message import Message
from html.parser import HTMLParser
from typing import NamedTuple, cast

from tilewright.files.text import decode_text, tidy
from tilewright.site.mail.email_templates import REPLY_MARKER
from tilewright.site.mail.failures import is_bad_address

MAX_MESSAGE_BYTES = 256 * 1024  # anything beyond this can only be an attachment
_MAX_LINES, _MAX_PARTS, _MAX_GREETING = 2000, 200, 25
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
_SYNONYMS = {"exch": "exchange", "swap": "exchange", "unsubscribe": "stop"}
# The first line of a signature, or of an original message that is quoted without > marks.
_END_OF_OWN_TEXT = re.compile(
    r"--|_{8,}|-{3,}.{3,40}-{3,}|\*?(From|Von|De|Van|Da|Från|Fra|Od) ?:\*? .*"
    rf"|(Sent from|Get Outlook) .*|.*{re.escape(REPLY_MARKER)}.*"
)
_AUTOMATIC_SUBJECT = re.compile(
    r"\s*(auto(matic|mated)?[ -]?(reply|response)|auto:|out of (the )?office|automatische antwort"
    r"|abwesenheit|réponse automatique|respuesta automática|undeliver|returned mail|read:)",
    re.IGNORECASE,
)


class ReplyCommand(NamedTuple):
    kind: str  # play, exchange, pass, challenge, accept, resign or stop
    text: str = ""


@dataclass(frozen=True)
class EmailReply:
    automatic: bool = False
    bounced: str = ""  # the id of an e-mail of ours that can never be delivered
    returned: str = ""  # the id of one that came back for a temporary reason, such as a quota
    status: str = ""  # the status code of that reason
    token: str = ""
    commands: tuple[ReplyCommand, ...] = ()


def parse_reply(content: bytes) -> EmailReply:
    content = content[:MAX_MESSAGE_BYTES]
    if content.lower().count(b"content-type:") > _MAX_PARTS:
        return EmailReply()
    # The older policy accepts malformed headers, and parses them in linear time.
    message = message_from_bytes(content, policy=policy.compat32)
    subject = _header(message, "Subject")
    if _is_automatic(message, subject):
        return _parse_failure_report(message, content)
    texts = list(_texts(message))
    token = _TOKEN.search(" ".join([subject, *(whole for _, whole in texts)]).replace(">", " "))
    commands = next(filter(None, (_find_commands(own) for own, _ in texts)), ())
    return EmailReply(token=token[1].lower() if token else "", commands=commands)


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


def _parse_failure_report(message: Message, content: bytes) -> EmailReply:
    """Parse an automatic message for a bounce. Ignore delay notices, as their server will retry."""
    statuses = [
        _header(part, "Status").strip()
        for part in message.walk()
        if _header(part, "Action").lower().startswith("failed")
    ]
    ours = _OUR_ID.search(content)
    if not ours or not (statuses or "X-Failed-Recipients" in message):
        return EmailReply(automatic=True)
    status = statuses[0] if statuses else ""
    if status in ("", "5.0.0") or is_bad_address(status):  # some servers give no reason
        return EmailReply(automatic=True, bounced=ours[1].decode())
    return EmailReply(automatic=True, returned=ours[1].decode(), status=tidy(status)[:20])


def _texts(message: Message) -> Iterator[tuple[str, str]]:
    """Yield a reply's text without and with quotations: first its plain part, then its HTML.

    The plain part is yielded whole both times, since its quotations are removed later.
    """
    found: dict[str, str] = {}
    parts = [message]
    while parts:
        part = parts.pop(0)
        if part.get_content_maintype() == "multipart" and part.is_multipart():
            parts[:0] = [child for child in part.get_payload() if isinstance(child, Message)]
        elif part.get_content_maintype() == "text" and not part.get_filename():
            found.setdefault(part.get_content_subtype(), _text_of(part))
    yield found.get("plain", ""), found.get("plain", "")
    page = _HtmlText()
    with suppress(AssertionError):  # which HTMLParser raises for markup that it cannot read
        page.feed(found.get("html", ""))
        page.close()
        yield "".join(page.own), "".join(page.everything)


def _text_of(part: Message) -> str:
    """Return a part's text, or nothing if it names a character set that does not exist."""
    try:
        if part.get_content_charset("us-ascii") in _NO_CHARSET:
            # Small mail programs send UTF-8 or Windows' code page without saying so.
            content = cast(bytes, part.get_payload(decode=True))
            return decode_text(content, "a reply", notices=[], code_pages=("cp1252",))
        return str(raw_data_manager.get_content(part))
    except (LookupError, TypeError, ValueError):
        return ""


def _find_commands(text: str) -> tuple[ReplyCommand, ...]:
    """Return the commands that start a paragraph, or follow a whole sentence or a greeting.

    That rules out the last word of a wrapped sentence, and a line inside a signature.
    """
    found, before, count = list[ReplyCommand](), "", 0
    for line in _own_lines(text):
        is_greeting = count == 1 and len(before) < _MAX_GREETING
        stands_alone = not before or before[-1] in ".!?:" or is_greeting or _parse_command(before)
        if (command := _parse_command(line)) and stands_alone and command not in found:
            found.append(command)
        before, count = line, count + bool(line)
    return tuple(found)


def _own_lines(text: str) -> list[str]:
    """Return the lines that the writer typed, without quotations and the signature."""
    lines = []
    for raw in text.splitlines()[:_MAX_LINES]:
        line = tidy(raw[:300].replace("\u200b", "")).strip("\ufeff")
        if not line.startswith((">", "|")):
            if _END_OF_OWN_TEXT.fullmatch(line):
                break
            lines.append(line)
    return lines


def _parse_command(line: str) -> ReplyCommand | None:
    line = line.strip('*_`"“” ')  # mail programs mark bold and italic text with these
    if play := _PLAY.fullmatch(line):
        return ReplyCommand("play", play[1].replace(",", ""))
    if command := _COMMAND.fullmatch(line):
        kind = (command[1] or command[2]).lower()
        return ReplyCommand(_SYNONYMS.get(kind, kind), (command[3] or "").strip())
    return None


class _HtmlText(HTMLParser):
    """Collects the text of an HTML reply, with and without what it quotes."""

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
            self._hidden_by = tag if self._depth else ""
        self._break(tag)

    def handle_data(self, data: str) -> None:
        self._add(re.sub(r"\s+", " ", data))

    def _break(self, tag: str) -> None:
        """Add the line breaks that a browser would show. Adjacent blocks share one break."""
        if tag in self._BREAKS:
            ends_line = tag == "br" or not "".join(self.own[-3:]).rstrip(" ").endswith("\n")
            blank_line = "\n" if tag in ("p", "blockquote") else ""
            self._add(f"\n{blank_line}" if ends_line else blank_line)

    def _add(self, text: str) -> None:
        self.everything.append(text)
        if text and not self._depth:
            self.own.append(text)
