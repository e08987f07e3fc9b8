import pytest
from events import Event
from serving import PASSWORD, hosted

from tilewright.site.accounts import passwords
from tilewright.site.core import rate_limits
from tilewright.site.core.credentials import issue_owner_link
from tilewright.site.core.database.all_tables import metadata
from tilewright.site.core.errors import RateLimitError
from tilewright.site.core.people import Person


def signing(name, password=PASSWORD):
    return "POST", "/sign-in", {"name": name, "password": password}


def test_a_guest_keeps_their_games_live_or_finished_when_they_make_an_account(host):
    guest, opponent, finished = host.pair()
    guest.act(finished, "resign")
    _, _, live = host.pair(guest, opponent)
    record, old_cookie = guest.upload(b">A: CAT 8G CAT +10 10\n"), dict(guest.cookies)
    guest.ask("POST", "/accounts", {"name": " Zoë  O'Neil ", "password": PASSWORD})
    elsewhere = host.stranger()
    elsewhere.ask(*signing("zoë o'neil"))
    assert {game["id"] for game in elsewhere.ask("GET", "/library")["games"]} == {finished, record}
    assert elsewhere.move(live, "-")["players"][0]["name"] == "Zoë O'Neil"
    assert "#player1 Zoë_O'Neil Zoë O'Neil" in opponent.get(f"/games/{finished}/gcg").text
    left_behind = host.stranger()
    left_behind.cookies.update(old_cookie)
    assert left_behind.ask("GET", "/me") is None


def test_a_guest_cannot_sign_in_as_their_opponent_and_hold_both_racks(host):
    member, guest, _ = host.pair(host.member())
    assert "you are playing" in guest.refused(*signing(member.name))[1]


@pytest.mark.parametrize(
    "name",
    ["TAKEN", "ｔａｋｅｎ", "Guest 9", "Club robot", "a", "<b>", "a/b", "x" * 31],
)
def test_a_name_that_could_mislead_is_refused(host, name):
    host.stranger().post("/accounts", json={"name": "Taken", "password": PASSWORD})
    wanted = {"name": name, "password": PASSWORD}
    assert host.stranger().refused("POST", "/accounts", wanted)[0] in (409, 422)


def test_no_secret_is_stored_as_it_is(host):
    member = host.member()
    token = member.ask("POST", "/me/tokens", {})["secret"]
    with host.site.database.reading() as db:
        everything = str([db.execute(table.select()).all() for table in metadata.sorted_tables])
    assert "$argon2id$" in everything
    assert not any(secret in everything for secret in (PASSWORD, token, *member.cookies.values()))


def test_a_new_password_signs_out_other_browsers(host):
    member, other = host.member(), host.stranger()
    other.ask(*signing(member.name))
    assert member.refused("PUT", "/me/password", {"old": "wrong", "new": "another one"})[0] == 403
    member.ask("PUT", "/me/password", {"old": PASSWORD, "new": "another one"})
    assert (member.ask("GET", "/me")["name"], other.ask("GET", "/me")) == (member.name, None)
    assert other.refused(*signing(member.name))[0] == 401


def test_guessing_is_stopped_for_one_account_and_not_for_the_club(host):
    guessed, neighbour = host.member(), host.member()
    statuses = [host.stranger().refused(*signing(guessed.name, "wrong"))[0] for _ in range(11)]
    assert statuses == [401] * 10 + [429]
    link = host.owner().ask("POST", f"/settings/accounts/{guessed.name}/password-link")["url"]
    guessed.ask("POST", "/links/use", {"secret": link.split("#")[1], "password": PASSWORD})
    host.stranger().ask(*signing(guessed.name))
    assert host.stranger().ask(*signing(neighbour.name))["name"] == neighbour.name


def test_the_owners_link_works_once_and_is_not_offered_again(tmp_path):
    with hosted(tmp_path) as host:
        secret = issue_owner_link(host.site.database, even_if_owned=False)
        use = {"secret": secret, "name": "Owner", "password": PASSWORD}
        assert host.stranger().refused("POST", "/links/use", use | {"name": "?"})[0] == 422
        assert host.stranger(secret).refused("GET", "/me")[0] == 401
        assert host.stranger().ask("POST", "/links/use", use)["owner"]
        assert host.stranger().refused("POST", "/links/use", use)[0] == 404
        assert issue_owner_link(host.site.database, even_if_owned=False) is None


def test_the_owner_makes_resets_and_closes_accounts(host):
    owner, member = host.owner(), host.stranger()
    owner.ask("POST", "/settings/accounts", {"name": "Newcomer"})
    assert member.refused(*signing("Newcomer", " " * 8))[0] == 401
    secret = owner.ask("POST", "/settings/accounts/newcomer/password-link")["url"].split("#")[1]
    assert not member.ask("POST", "/links/use", {"secret": secret, "password": PASSWORD})["owner"]
    bot = host.stranger(member.ask("POST", "/me/tokens", {})["secret"])
    owner.ask("PATCH", "/settings/accounts/Newcomer", {"closed": True})
    assert (member.ask("GET", "/me"), bot.refused("GET", "/me")[0]) == (None, 401)
    assert member.refused(*signing("Newcomer"))[0] == 403
    assert owner.refused("PATCH", f"/settings/accounts/{owner.name}", {"owner": False})[0] == 422


def test_the_owner_can_close_sign_ups(tmp_path):
    with hosted(tmp_path) as host:
        host.owner().ask("PUT", "/settings", {"club": "<i>Ours</i>", "sign_ups": False})
        wanted = {"name": "Newcomer", "password": PASSWORD}
        assert host.stranger().refused("POST", "/accounts", wanted)[0] == 403
        assert "&lt;i&gt;Ours" in host.stranger().get(host.url).text


def test_a_limit_is_each_accounts_own_and_guests_share_one_more():
    now, limit = [0.0], rate_limits.RateLimit("things", 2, 3, 60)
    allowed = rate_limits.RateLimiter(lambda: now[0])

    def taken(number, kind):
        for count in range(10):
            try:
                allowed.spend(limit, Person(number, kind, "", False, None))
            except RateLimitError:
                return count
        return None

    assert [taken(1, "member"), taken(2, "member"), taken(3, "guest"), taken(4, "guest")] == [
        2,
        2,
        2,
        1,
    ]
    now[0] = 30
    assert [taken(1, "member"), taken(5, "guest")] == [1, 1]


def test_a_flood_of_chat_is_told_when_to_come_back(host):
    first, second, game = host.pair()
    answers = [first.post(f"/games/{game}/chat", json={"text": "hi"}) for _ in range(60)]
    refused = next(answer for answer in answers if answer.status_code == 429)
    assert int(refused.headers["retry-after"]) > 0 and "30 in 1 minute" in refused.json()["error"]
    second.ask("POST", f"/games/{game}/chat", {"text": "hello"})


def test_a_guests_cards_and_events_are_the_members_once_they_sign_in(host):
    member, guest = host.member(), host.guest()
    theirs, own = Event(host.member(), 2), Event(member, 2)
    club = member.ask("POST", "/clubs", {"name": "<b>Ours</b>"})["id"]
    theirs.hand_code(guest, 2)
    own.hand_code(guest, 2)
    guest.ask("POST", "/study/cards", {"kind": "anagrams", "query": "words:QI,ZA"})
    guest.ask("POST", "/sign-in", {"name": member.name, "password": PASSWORD})
    found = member.ask("GET", "/me/belongings")
    assert (found["cards"], found["cards_due"]) == (2, 2)
    assert [(x["id"], x["organiser"], x["member"]) for x in found["clubs"]] == [(club, True, None)]
    assert [(x["id"], x["roles"]) for x in found["events"]] == [
        (own.id, ["director", "player"]),
        (theirs.id, ["player"]),
    ]
    for page in ("/", "/account"):
        text = member.get(host.url + page).text
        assert f"/events/{theirs.id}/me" in text and "&lt;b&gt;Ours" in text
        assert f"/events/{theirs.id}/desk" not in text
    assert "belongings" not in host.guest().get(host.url).text


def test_a_password_that_is_replaced_while_it_is_being_checked_signs_nobody_in(host, monkeypatch):
    member, verify = host.member(), passwords.verify_password

    def verify_then_reset(password, stored):
        monkeypatch.undo()
        member.ask("PUT", "/me/password", {"old": PASSWORD, "new": "another password"})
        return verify(password, stored)

    monkeypatch.setattr(passwords, "verify_password", verify_then_reset)
    thief = host.stranger()
    assert thief.refused("POST", "/sign-in", {"name": member.name, "password": PASSWORD})[0] == 401
    assert thief.ask("GET", "/me") is None
