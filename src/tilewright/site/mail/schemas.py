"""The request and response models of e-mail."""

from typing import Literal

from pydantic import Field

from tilewright.site.core.schemas import RequestModel, View


class MailAddressUpdate(RequestModel):
    address: str = Field(max_length=400)
    on: bool = True


class MailAddressView(View):
    sends: bool = Field(description="Whether this site sends mail.")
    takes_replies: bool
    address: str | None
    state: Literal["unconfirmed", "on", "off", "bounced"] | None


class MailStatus(View):
    held_up: int = Field(default=0, description="How many e-mails failed and will be tried again.")
    sending_problem: str = Field(default="", description="Why the newest of those failed.")
    reading_problem: str = Field(default="", description="Why replies cannot be fetched.")
