import serving
from serving import PASSWORD, hosted

from tilewright import Lexicon, Study
from tilewright.site.judge.stations import JudgeStations


def test_a_locked_station_judges_and_does_nothing_else(host):
    director = host.member()
    station = director.ask("POST", "/judge/stations", {"name": "=Hall", "password": "1234"})
    path = f"/judge/stations/{station['id']}"
    assert director.refused("POST", f"{path}/challenges", {"count": 2, "words": "qi"})[0] == 422
    verdict = director.ask("POST", f"{path}/challenges", {"count": 2, "words": "qi crababble"})
    assert verdict == {"words": ["QI", "CRABABBLE"], "acceptable": False, "word_list": "open"}
    for method, other in (("GET", "/words/about/QI"), ("GET", "/judge/log"), ("DELETE", path)):
        assert director.refused(method, other)[0] == 403
    assert director.get(f"{host.url}/words").headers["location"] == f"/judge/{station['id']}"
    assert director.refused("POST", f"{path}/leave", {"password": "4321"})[0] == 403
    assert host.guest().refused("DELETE", path)[0] == 404
    director.ask("POST", f"{path}/leave", {"password": "1234"})
    [row] = director.get("/judge/log/file").text.splitlines()[1:]
    assert row.endswith(",'=Hall,open,QI CRABABBLE,not acceptable")
    assert host.guest().ask("GET", "/judge/log")["total"] == 0
    assert director.refused("POST", f"{path}/challenges", {"count": 1, "words": "qi"})[0] == 404


def test_a_guests_station_follows_them_into_their_account(host):
    member, guest = host.member(), host.guest()
    station = guest.ask("POST", "/judge/stations", {"name": "Hall"})
    assert member.ask("GET", "/judge/log")["stations"] == []
    guest.ask("POST", "/sign-in", {"name": member.name, "password": PASSWORD})
    assert member.ask("GET", "/judge/log")["stations"] == [station]


def test_the_terminals_station_becomes_the_owners(tmp_path, monkeypatch):
    monkeypatch.setattr("tilewright.site.study.local_study.data_folder", lambda: tmp_path)
    monkeypatch.setenv("TILEWRIGHT_DATABASE", serving.database_for(tmp_path) or "")
    with Study() as study:
        station = JudgeStations(study._database).open(study._person, "", Lexicon.load("open"), "")
    with hosted(tmp_path) as host:
        host.owner()
        with Study() as study:
            log = JudgeStations(study._database).log(study._person, None, None)
    assert log.stations == [station]


def test_only_wrong_passwords_count_against_a_station(host):
    station = host.guest().ask("POST", "/judge/stations", {"password": "1234"})["id"]
    path = f"/judge/stations/{station}/join"
    for _ in range(12):
        host.stranger().ask("POST", path, {"password": "1234"})
    guesses = [host.stranger().refused("POST", path, {"password": "4321"})[0] for _ in range(14)]
    assert guesses[0] == 403 and 429 in guesses
