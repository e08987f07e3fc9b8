import datetime
import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import serving
from club_site import NIGHT, Organiser
from helpers import ask, static_game
from serving import Served, eventually, hosted

from tilewright.site.clubs.repository import ClubRepository

SHEET = b"Date,Winner,Score,Loser,Score\n2031-02-25,Ada Quill,412,Bo Marsh,377\n"


@pytest.fixture
def club(host):
    return Organiser(host.member())


def test_each_club_has_its_own_organisers(host, club):
    other, unlisted = host.member(), Organiser(club.person, listed=False)
    Organiser(other)
    club.enter(("Ada", 400, "Bo", 300))
    for method, path, body in (
        ("PUT", "", {"name": "Mine"}),
        ("GET", NIGHT, None),
        ("POST", f"{NIGHT}/attendance", {"name": "Cy"}),
        ("PATCH", "/results/1", {"version": 1, "deleted": True}),
        ("GET", "/members", None),
        ("DELETE", "/members/1", None),
        ("POST", "/members/1/merge", {"into": 2}),
        ("PUT", f"/organisers/{other.name}", None),
        ("POST", "/imports", None),
        ("GET", "/export/csv", None),
    ):
        assert other.refused(method, club.path + path, body)[0] == 403
    assert other.get(f"{host.url}{club.path}/desk").status_code == 403
    listed = [f"/clubs/{one['id']}" for one in host.stranger().ask("GET", "/clubs")]
    assert club.path in listed and unlisted.path not in listed

    club.ask("PUT", f"/organisers/{other.name}")
    other.ask("DELETE", f"{club.path}/organisers/{club.person.name}")
    assert club.refused("GET", NIGHT)[0] == 403
    assert (
        "needs an organiser" in other.refused("DELETE", f"{club.path}/organisers/{other.name}")[1]
    )


def test_a_night_is_stored_whole_or_not_at_all_and_only_once(club):
    games = [{"names": ["Ada", "Bo"], "scores": [400, 300]}] * 2
    games[1] = games[1] | {"bingos": ["CAT 20", ""]}
    assert "Game 2: 'CAT 20'" in club.refused("POST", f"{NIGHT}/results", {"games": games})[1]
    assert club.members() == {}
    for _ in range(2):
        assert len(club.enter(("Ada", 400, "Bo", 300), request_id="once")["games"]) == 1


def test_an_error_names_a_game_by_the_number_that_its_sender_gave(club):
    games = [{"names": names, "scores": [400, 300]} for names in (["Ada", "Bo"], ["Cy", "Cy"])]
    for numbers, name in (([], "Game 2"), ([3, 7], "Game 7")):
        refusal = club.refused("POST", f"{NIGHT}/results", {"games": games, "numbers": numbers})
        assert refusal[1].startswith(name)


def test_a_note_too_long_to_type_can_come_from_a_sheet(club):
    note = "A long story. " * 20 + "The end"
    sheet = f"Date,Player 1,Score 1,Player 2,Score 2,Note\n2031-03-04,Ada,412,Bo,377,{note}\n"
    club.ask("POST", "/imports?store=true", content=sheet)
    assert club.ask("GET", NIGHT)["games"][0]["note"] == note


def test_two_organisers_cannot_overwrite_each_other(club):
    for name in ("Ada", "Bo"):
        club.ask("POST", f"{NIGHT}/attendance", {"name": name})
    [game] = club.ask("POST", f"{NIGHT}/pairings", {})["games"]

    def send(score):
        asked = {"version": game["version"], "card": {"names": game["names"], "scores": [score, 1]}}
        return club.person.patch(f"{club.path}/results/{game['id']}", json=asked).status_code

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(send, range(400, 404)))
    assert sorted(answers) == [200, 409, 409, 409]
    assert club.ask("GET", NIGHT)["games"][0]["scores"][0] == 400 + answers.index(200)
    status, said = club.refused("PATCH", "/results/1", {"version": 0, "deleted": True})
    assert status == 409 and f"{game['names'][0]} {400 + answers.index(200)}, " in said


def test_a_member_sends_the_result_of_their_own_game_tonight_and_no_other(host, club):
    tonight, ada, bo = f"/nights/{datetime.date.today()}", host.member(), host.member()
    for name in ("Ada", "Bo", "Cy", "Di"):
        club.ask("POST", "/members", {"name": name})
    for night, players in ((tonight, [1, 2]), (tonight, [3, 4]), ("/nights/2020-01-01", [1, 2])):
        club.ask("POST", f"{night}/pairings", {"players": players})
    own, sent = f"{club.path}/my-games", {"scores": [350, 410], "bingos": ["retains 74", ""]}
    for id, person in enumerate((ada, bo), 1):
        person.ask("POST", f"{club.path}/members/{id}/claim")
        assert person.refused("POST", f"{own}/1", sent)[0] == 403
        club.ask("PATCH", f"/members/{id}", {"claim": True})
    [game] = bo.ask("GET", own)["games"]
    assert (game["id"], game["opponent"], game["starts"]) == (1, "Ada", False)
    assert f'href="{club.path}/me"' in (home := bo.get(host.url).text) and ">Ada</b>" in home
    assert [bo.refused("POST", f"{own}/{id}", sent)[0] for id in (2, 3, 4)] == [403, 403, 404]
    assert "cannot be a score" in bo.refused("POST", f"{own}/1", {"scores": [9999, 1]})[1]
    for typed in ("RETAINS 740", "RETAINS 230, NASTIER 230"):
        slip = sent | {"bingos": [typed, ""]}
        assert "more than that player's score" in bo.refused("POST", f"{own}/1", slip)[1]

    for _ in range(2):
        assert bo.ask("POST", f"{own}/1", sent)["games"][0]["scores"] == [350, 410]
    status, said = ada.refused("POST", f"{own}/1", {"scores": [510, 350]})
    assert status == 409 and "Ada 410, Bo 350" in said
    ada.ask("POST", f"{own}/1", {"scores": [410, 350], "bingos": ["NASTIER 66", "STAINER 99"]})
    game = club.ask("GET", tonight)["games"][0]
    assert (game["scores"], game["starter"]) == ([410, 350], 0)
    assert game["bingos"] == ["NASTIER 66", "RETAINS 74"]
    assert "Tonight you play" not in bo.get(host.url).text
    club.ask("PATCH", "/results/1", {"version": game["version"], "deleted": True})
    assert bo.refused("POST", f"{own}/1", sent)[0] == 403


def test_anyone_sees_who_plays_whom_and_who_sits_out(host, club):
    for name in ("Ada", "Bo", "Cy"):
        club.ask("POST", f"{NIGHT}/attendance", {"name": name})
    [game] = club.ask("POST", f"{NIGHT}/pairings", {"odd_one": 2})["games"]
    figures, paired = host.stranger().ask("GET", f"{club.path}/pages/night-2031-03-04")["sections"]
    assert [[cell["text"] for cell in row] for row in paired["rows"]] == [game["names"]]
    assert (paired["note"], dict(figures["pairs"])["In progress"]) == ("Sitting out: Bo", "1")
    club.enter(("Ada", 400, "Cy", 300))
    assert "in progress" not in club.text("night-2031-03-04").lower()
    assert "<small>provisional" in club.text("ratings") and club.members()["Ada"]["provisional"]
    assert "download the pages" in club.text("night-2031-03-04")
    assert "settings#publishing" in club.text("night-2031-03-04")
    assert (
        "public already" not in host.stranger().get(f"{host.url}{club.path}/night-2031-03-04").text
    )


def test_a_visitor_is_added_in_one_step_and_a_slip_can_be_removed(club):
    club.ask("POST", "/nights/2031-02-25/attendance", {"name": "Ada"})
    club.ask("POST", f"{NIGHT}/attendance", {"name": "Zde"})
    assert {name: x["visitor"] for name, x in club.members().items()} == {"Ada": False, "Zde": True}
    assert "can only be merged" in club.refused("DELETE", "/members/2")[1]
    club.ask("POST", f"{NIGHT}/attendance", {"name": "zde", "state": "absent"})
    club.ask("DELETE", "/members/2")
    assert list(club.members()) == ["Ada"]
    assert "not a person" in club.refused("POST", f"{NIGHT}/attendance", {"name": "Bye"})[1]


def test_members_claim_their_records_and_their_game_here_counts(host, club):
    ada, bo, game = host.pair(host.member(), host.member())
    ada.move(game, "-")
    points = bo.move(game)["players"][1]["score"]
    bo.act(game, "resign")
    club.enter(("Ada", 400, "Bo", 300))
    night = "/nights/" + ada.ask("GET", f"/players/{ada.name}/games")["games"][0]["date"][:10]
    for id, person in enumerate((ada, bo), 1):
        person.ask("POST", f"{club.path}/members/{id}/claim")
        assert club.ask("GET", night)["played_here"] == []
        club.ask("PATCH", f"/members/{id}", {"claim": True})
    assert "claimed already" in host.member().refused("POST", f"{club.path}/members/1/claim")[1]
    [own] = bo.ask("GET", "/me/belongings")["clubs"]
    assert (own["name"], own["member"], own["organiser"]) == ("Mill Lane", 2, False)
    assert "My record" in ada.get(host.url + club.path).text
    assert club.ask("GET", night)["played_here"] == [{"game": game, "told": "Ada against Bo"}]
    [entered] = club.ask("POST", f"{night}/played-here/{game}")["games"]
    assert entered["record"] == game and entered["scores"] == [points + 1, points]
    assert club.refused("POST", f"{night}/played-here/{game}")[0] == 409
    assert "Score a turn" in club.text("player-1")


def test_a_record_is_attached_with_a_result_and_its_mistakes_come_later(
    host, club, engine, tmp_path
):
    game = static_game(engine, 3, until_bag=70)
    game.write(tmp_path / "game.gcg")
    record = club.person.upload((tmp_path / "game.gcg").read_bytes())
    club.ask("POST", "/members", {"name": "Bo"})
    club.ask("POST", "/members", {"name": "Ann"})
    club.ask("POST", f"{NIGHT}/pairings", {"players": [1, 2]})
    asked = {"version": 0, "card": {"names": ["Bo", "Ann"], "scores": [300, 400]}}
    assert club.refused("PATCH", "/results/1", asked | {"record": host.pair()[2]})[0] < 500
    [stored] = club.ask("PATCH", "/results/1", asked | {"record": record})["games"]
    assert (stored["scores"], stored["starter"], stored["record"]) == ([300, 400], 1, record)

    def mistakes():
        return dict(club.ask("GET", "/pages/player-1")["sections"][-2]["pairs"])["Mistakes a turn"]

    eventually(lambda: mistakes() != "–")


def test_a_preview_stores_nothing_and_bad_rows_must_be_skipped_knowingly(club):
    sheet = SHEET + b"2031-02-25,Ada Quil,lots,Cy,300\n"
    preview = club.ask("POST", "/imports", content=sheet)
    assert (preview["new"], preview["fault_count"], club.members()) == (1, 1, {})
    assert "row 3" in club.refused("POST", "/imports?store=true", content=sheet)[1]
    assert club.members() == {}
    batch = club.ask("POST", "/imports?store=true&skip_bad=true", content=sheet)["batch"]
    assert club.ask("POST", "/imports", content=sheet)["adds"] is False
    assert [x["games"] for x in club.ask("GET", "/imports")] == [1]
    site = zipfile.ZipFile(io.BytesIO(club.person.get(f"{club.path}/export/site").content))
    assert b"Ada Quill" in site.read("night-2031-02-25.html")
    club.ask("DELETE", f"/imports/{batch}")
    assert club.members() == {} and club.ask("GET", "/imports") == []


def test_peoples_text_stays_text(host):
    odd = "<img src=x>'\""
    club = Organiser(host.member(), name=odd, venue=odd, about=odd, word_list=odd, mark=odd)
    club.enter((odd, 400, "Bo", 300))
    club.ask("PUT", f"{NIGHT}/notes", {"word": odd, "note": odd})
    for page in ("home", "night-2031-03-04", "player-1", "all-time", "settings", "desk"):
        assert "<img src=x" not in club.text(page) and "&lt;img" in club.text(page)
    for page in ("night-2031-02-30", "player-9", "season-1", "season-999999999", "ladder-page-2"):
        assert club.refused("GET", f"/pages/{page}")[0] == 404


def test_what_is_read_back_from_the_database_is_what_was_in_memory(tmp_path):
    with hosted(tmp_path) as host:
        club = Organiser(host.member())
        id, elsewhere = club.path.split("/")[-1], ClubRepository(host.site.database)
        club.ask("POST", "/imports?store=true", content=SHEET)
        elsewhere.get(id)
        card = {"names": ["Ada Quill", "Cy"], "scores": [1, 2], "bingos": ["RETAINS 70", ""]}
        club.ask("PATCH", "/results/1", {"version": 0, "card": card})
        club.ask("POST", f"{NIGHT}/attendance", {"name": "Di"})
        club.ask("PATCH", "/members/1", {"name": "Ada Tern"})
        kept = host.site[ClubRepository].get(id).state
        for repository in (elsewhere, ClubRepository(host.site.database)):
            for part in ("settings", "members", "results", "nights"):
                assert getattr(repository.get(id).state, part) == getattr(kept, part)


@pytest.mark.slow
def test_a_result_survives_a_kill_and_the_terminal_shares_the_club(tmp_path, monkeypatch):
    (tmp_path / "old.csv").write_bytes(SHEET)
    with Served(tmp_path) as host:
        monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
        monkeypatch.setenv("TILEWRIGHT_DATABASE", serving.database_for(tmp_path) or "")
        club = Organiser(host.member())
        club.enter(("Ada Quill", 400, "Cy", 300))
        assert ask("club", "import", "mill lane", tmp_path / "old.csv")["new"] == 1
        assert "Bo Marsh" in club.text("all-time")
        club.enter(("Ada Quill", 500, "Cy", 300))
    ada = ask("club", "show", "Mill Lane", "all-time")["players"][0]
    assert (ada["name"], ada["games"], ada["spread"]) == ("Ada Quill", 3, 335)


def test_members_enter_a_tournament_with_their_ratings_and_accounts(host, club):
    club.enter(("Ada", 400, "Bo", 300), ("Cy", 400, "Di", 300))
    bo = host.member()
    bo.ask("POST", f"{club.path}/members/2/claim")
    assert "1 to confirm" in club.text("desk")
    club.ask("PATCH", "/members/2", {"claim": True})
    club.ask("POST", "/members/1/claim")
    assert club.members()["Ada"]["account"] == club.person.name

    event = "/events/" + club.person.ask("POST", "/events", {"name": "Cup"})["id"]
    theirs = "/events/" + bo.ask("POST", "/events", {"name": "Other"})["id"]
    source, chosen = "/players-from" + club.path.removeprefix("/clubs"), {"members": [1, 2, 4, 4]}
    assert bo.refused("POST", theirs + source, chosen)[0] == 403
    assert club.person.refused("POST", theirs + source, chosen)[0] == 403
    club.person.ask("POST", event + source, chosen)
    [division] = club.person.ask("GET", f"{event}/desk")["divisions"]
    ratings = {one["name"]: one["rating"] for one in division["players"]}
    assert sorted(ratings) == ["Ada", "Bo", "Di"] and ratings["Ada"] > ratings["Bo"] > 0
    assert [x.ask("GET", f"{event}/my-game")["name"] for x in (club.person, bo)] == ["Ada", "Bo"]
    profile = f"{host.url}/players/{bo.name}"
    assert "Cup" in bo.get(profile).text and "Cup" not in club.person.get(profile).text


def test_a_night_has_no_final_winner_while_games_go_on_and_no_figures_for_the_idle(club):
    club.enter(("Ada", 400, "Cy", 300))
    assert "so far" not in club.text("home")
    club.ask("POST", f"{NIGHT}/attendance", {"name": "Bo"})
    club.ask("POST", f"{NIGHT}/pairings", {})
    assert "<small>so far" in club.text("home") and "0–0" not in club.text("home")
    table = club.ask("GET", "/pages/all-time")["sections"][1]
    idle = [cell if isinstance(cell, str) else cell["text"] for cell in table["rows"][-1]]
    assert "Bo" in idle and not any("%" in text for text in idle)
