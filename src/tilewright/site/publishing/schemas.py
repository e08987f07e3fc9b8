"""The requests and responses of publishing."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, SecretStr

from tilewright.publishing.destination import PublishProtocol
from tilewright.site.core.schemas import RequestModel, View

SubjectKind = Literal["event", "club", "ratings"]
PublicationState = Literal[
    "off", "unconfirmed", "archived", "failing", "publishing", "behind", "current"
]


class DestinationUpdate(RequestModel):
    protocol: PublishProtocol
    host: Annotated[str, Field(max_length=253)] = ""
    port: Annotated[int, Field(ge=0, le=65535, description="0 for the usual one.")] = 0
    user: Annotated[str, Field(max_length=200)] = ""
    folder: Annotated[str, Field(max_length=1000)] = ""
    password: Annotated[
        SecretStr,
        Field(max_length=1000, description="Empty to keep it, for the same server and user."),
    ] = SecretStr("")
    private_key: Annotated[
        SecretStr,
        Field(max_length=20_000, description="For SFTP, a key's text. The password unlocks it."),
    ] = SecretStr("")
    automatic: Annotated[bool, Field(description="Whether to publish after each change.")] = True
    host_key: Annotated[
        str, Field(max_length=100, description="The fingerprint that a question gave.")
    ] = ""
    replace: Annotated[
        bool, Field(description="Whether to overwrite another site that Tilewright made.")
    ] = False


class DestinationView(View):
    protocol: PublishProtocol
    host: str
    port: int
    user: str
    folder: str


class PublicationView(View):
    kind: SubjectKind
    subject: str
    name: str
    state: Annotated[
        PublicationState,
        Field(description="`unconfirmed` follows a restore. `behind` waits for a request."),
    ]
    protocol: PublishProtocol | None
    host: str
    automatic: bool
    succeeded: datetime | None
    sent: Annotated[int, Field(description="How many files were last sent.")]
    waiting: Annotated[int, Field(description="How many a long upload has yet to send.")]
    problem: Annotated[str, Field(description="Why the last attempt failed, if it did.")]
    destination: Annotated[DestinationView | None, Field(description="Only for the owner.")]
    has_password: bool
    offer: Annotated[DestinationView | None, Field(description="Where tsh published the event.")]


class DestinationQuestion(View):
    """Something that the owner must confirm, by sending the request again with the answer."""

    about: Literal["new-key", "changed-key", "other-site"]
    text: str
    fingerprint: str


class DestinationAnswer(View):
    question: Annotated[DestinationQuestion | None, Field(description="If nothing was saved.")]
    publication: PublicationView
