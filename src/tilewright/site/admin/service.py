"""Lets an owner change the site's settings and manage its accounts."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, delete, select, update

from tilewright.errors import InputError
from tilewright.site.core.credentials import (
    credentials_topic,
    issue_credential,
    revoke_all_credentials,
)
from tilewright.site.core.feature_loader import FeatureLoader
from tilewright.site.core.people import (
    Person,
    account_name_key,
    add_person,
    check_new_name,
    get_person_by_name,
)
from tilewright.site.core.schemas import RequestModel, View, to_datetime
from tilewright.site.core.settings import SiteSettings, write_setting
from tilewright.site.core.site import Site
from tilewright.site.core.tables import keys, people

_MAX_LISTED = 200


class AccountView(View):
    name: str
    owner: bool
    closed: bool
    has_password: bool
    joined: datetime


class AccountUpdate(RequestModel):
    owner: bool | None = None
    closed: bool | None = None


class AdminService:
    def __init__(self, site: Site) -> None:
        self._site, self._database, self._pubsub = site, site.database, site.pubsub

    def change_settings(self, settings: SiteSettings) -> None:
        with self._database.writing() as db:
            write_setting(db, "site", settings.model_dump())

    def list_accounts(self, search: str) -> list[AccountView]:
        named = people.c.name_key.contains(account_name_key(search), autoescape=True)
        found = select(people).where(people.c.kind == "member", named).order_by(people.c.name_key)
        with self._database.reading() as db:
            return [_view(row) for row in db.execute(found.limit(_MAX_LISTED))]

    def add_account(self, name: str) -> AccountView:
        """Create an account, which cannot be used until a link has set its password."""
        with self._database.writing() as db:
            added = add_person(db, "member", check_new_name(db, name))
            return _view(_get_member(db, added.name))

    def create_password_link(self, name: str) -> str:
        """Return the secret of a link that sets a password, so that the owner need not know it."""
        with self._database.writing() as db:
            member = _get_member(db, name)
            if member.closed:
                raise InputError("this account is closed. Open it again first")
            is_link = keys.c.kind == "password-link"
            db.execute(delete(keys).where(keys.c.person == member.id, is_link))
            return issue_credential(db, "password-link", member.id)

    def change_account(self, owner: Person, name: str, change: AccountUpdate) -> AccountView:
        with self._database.writing() as db:
            member = _get_member(db, name)
            if member.id == owner.id:
                raise InputError("only another owner can close or demote your account")
            if values := change.model_dump(exclude_none=True):
                db.execute(update(people).where(people.c.id == member.id).values(values))
            if change.closed:
                revoke_all_credentials(db, member.id)
                for feature in self._site[FeatureLoader].load_all():
                    feature.account_closed(db, member.id)
            account = _view(_get_member(db, name))
        self._pubsub.publish(credentials_topic(member.id))
        return account


def _get_member(db: Connection, name: str) -> Row[Any]:
    row = get_person_by_name(db, name)
    if row.kind != "member":
        raise InputError(f"{row.name} is a {row.kind}, and has no account")
    return row


def _view(row: Row[Any]) -> AccountView:
    return AccountView(
        name=row.name,
        owner=row.owner,
        closed=row.closed,
        has_password=bool(row.password),
        joined=to_datetime(row.joined),
    )
