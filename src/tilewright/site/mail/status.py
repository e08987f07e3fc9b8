"""Tells the site's owner whether mail is getting through."""

from typing import Annotated

from pydantic import Field
from sqlalchemy import Connection, func, select

from tilewright.site.core.schemas import View
from tilewright.site.core.settings import read_setting
from tilewright.site.mail.tables import outbox

READING_PROBLEM = "mail_reading_problem"  # the name of a setting, so that every process knows it


class MailStatus(View):
    held_up: Annotated[int, Field(description="Letters that failed, and will be tried again.")] = 0
    sending_problem: Annotated[str, Field(description="Why the newest of them failed.")] = ""
    reading_problem: Annotated[str, Field(description="Why replies cannot be fetched.")] = ""


def mail_status(db: Connection, *, takes_replies: bool) -> MailStatus:
    failed = outbox.c.due.is_not(None), outbox.c.problem.is_not(None)
    newest = select(outbox.c.problem).where(*failed).order_by(outbox.c.made.desc()).limit(1)
    return MailStatus(
        held_up=db.execute(select(func.count()).select_from(outbox).where(*failed)).scalar_one(),
        sending_problem=db.scalar(newest) or "",
        reading_problem=read_setting(db, READING_PROBLEM, "") if takes_replies else "",
    )
