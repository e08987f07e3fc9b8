"""The state that all of a telnet client's commands share: its connection and who is signed in."""

from dataclasses import dataclass

from tilewright.site.core.errors import NotSignedInError
from tilewright.site.core.people import Person
from tilewright.site.core.site import Site
from tilewright.site.telnet.connection import TelnetConnection

PROMPT = "> "


@dataclass(eq=False)
class TelnetSession:
    site: Site
    connection: TelnetConnection
    url: str  # of the web site, for links
    person: Person | None = None
    token: str = ""
    is_at_prompt: bool = True

    def require_person(self) -> Person:
        if self.person is None:
            raise NotSignedInError("sign in first, with: connect TOKEN")
        return self.person

    def identify(self) -> Person | None:
        """Look up the token's holder again, in case the token has been revoked."""
        return self.site.credentials.authenticate("telnet", self.token) if self.token else None

    def notify(self, *lines: str) -> None:
        """Send lines that no command asked for. At the prompt, they go above a fresh prompt."""
        if lines and self.is_at_prompt:
            self.connection.send("", *lines, prompt=PROMPT)
        elif lines:
            self.connection.send(*lines)


def as_sentence(cause: str) -> str:
    """Capitalise an error, and add a full stop unless it has a colon, as before a command."""
    needs_stop = cause[-1:] not in ".?" and ": " not in cause
    return cause[:1].upper() + cause[1:] + ("." if needs_stop else "")
