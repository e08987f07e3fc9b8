"""Reads and writes the site's settings, which are JSON values stored by name."""

from typing import Annotated, TypeVar, cast

from pydantic import Field
from sqlalchemy import Connection, insert, select, update

from tilewright.site.core.schemas import Label, RequestModel
from tilewright.site.core.tables import settings

T = TypeVar("T")


class SiteSettings(RequestModel):
    club: Annotated[Label, Field(description="Its name, for the home page.")] = ""
    sign_ups: Annotated[bool, Field(description="Whether anyone may make an account.")] = True


def read_setting(db: Connection, name: str, default: T) -> T:
    value = db.scalar(select(settings.c.value).where(settings.c.name == name))
    return default if value is None else cast(T, value)


def write_setting(db: Connection, name: str, value: object) -> None:
    if not db.execute(update(settings).where(settings.c.name == name).values(value=value)).rowcount:
        db.execute(insert(settings).values(name=name, value=value))


def site_settings(db: Connection) -> SiteSettings:
    return SiteSettings.model_validate(read_setting(db, "site", {}))
