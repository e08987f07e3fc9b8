"""The `X-Notes` header, which carries remarks about a file that is uploaded or downloaded."""

import json
from collections.abc import Sequence
from urllib.parse import quote

from fastapi import Response


def set_notes_header(response: Response, notes: Sequence[str]) -> None:
    """Store the notes as a percent-encoded JSON list. Scripts read it with `readNotes()`."""
    response.headers["X-Notes"] = quote(json.dumps(notes), safe=' ",')
