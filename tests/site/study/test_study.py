import io
import zipfile

import pytest
import serving
from serving import PASSWORD, hosted

from tilewright import Study


def step(visitor, quiz, name, **more):
    body = {"number": quiz["question"]["number"], **more}
    return visitor.ask("POST", f"/study/quizzes/{quiz['id']}/{name}", body)


def miss(visitor, letters):
    quiz = visitor.ask("POST", "/study/quizzes", {"query": letters})
    return step(visitor, quiz, "reveal")


def test_a_search_and_the_place_of_a_bad_one(host):
    visitor = host.stranger()
    found = visitor.ask("GET", "/words/search", params={"q": "RETINA.", "count": 2, "offset": 1})
    assert (found["total"], [x["word"] for x in found["words"]]) == (70, ["ANTIRED", "ANTSIER"])
    refusal = visitor.get("/words/search", params={"q": "length:7 A[B"})
    assert (refusal.status_code, refusal.json()["start"], refusal.json()["end"]) == (422, 10, 11)
    sheet = visitor.get("/words/search/file", params={"q": "QI", "form": "csv"}).text
    assert sheet.splitlines()[1].startswith("QI,,IQ,,NS,2,1,11,")


def test_a_list_is_never_taken_for_a_file(host, tmp_path):
    (file := tmp_path / "words.txt").write_text("QI\n")
    owner = host.owner()
    for asked in ({"q": f"in:{file}"}, {"q": f"list:{file}"}, {"word_list": file}, {"mark": file}):
        assert owner.refused("GET", "/words/search", params={"q": "QI"} | asked)[0] in (404, 422)
    for plan in ({"base": str(file)}, {"join": [str(file)]}, {"corrections": [str(file)]}):
        assert (
            owner.refused("POST", "/words/editions", {"name": "X", "base": "open"} | plan)[0] == 404
        )
    assert owner.refused("PUT", "/study/settings", {"word_list": str(file)})[0] == 404


def test_a_quiz_hides_its_answers_and_a_step_that_is_sent_twice_is_taken_once(host):
    visitor = host.guest()
    quiz = visitor.ask(
        "POST", "/study/quizzes", {"query": "words:QI,ZA,XU", "order": "alphabetical"}
    )
    assert quiz["question"]["answers"] == [] and "ZA" not in str(quiz["question"])
    assert host.guest().refused("GET", f"/study/quizzes/{quiz['id']}")[0] == 404
    for _ in range(2):
        step(visitor, quiz, "reveal")
    assert [step(visitor, quiz, "next")["question"]["number"] for _ in range(2)] == [2, 2]
    late = {"number": 1, "text": "ZA"}
    assert visitor.refused("POST", f"/study/quizzes/{quiz['id']}/guess", late)[0] == 409
    assert visitor.ask("GET", "/study/progress")["days"][-1]["missed"] == 1


def test_a_guests_studies_join_their_accounts(host):
    member, guest = host.member(), host.guest()
    for visitor, own in ((member, "ZA"), (guest, "XU")):
        miss(visitor, "QI"), miss(visitor, own)
        visitor.ask("POST", "/study/lists", {"name": "Mine", "words": own})
    guest.ask("POST", "/sign-in", {"name": member.name, "password": PASSWORD})
    cards = member.ask("GET", "/study/cards")["cards"]
    assert {x["question"]: x["missed"] for x in cards} == {"IQ": 2, "AZ": 1, "UX": 1}
    assert len(member.ask("GET", "/study/lists")) == 2
    with zipfile.ZipFile(io.BytesIO(member.get("/study/export").content)) as archive:
        assert archive.read("answers.jsonl").count(b"\n") + 1 == 4


def test_the_terminals_cards_become_the_owners(tmp_path, monkeypatch):
    monkeypatch.setattr("tilewright.site.study.local_study.data_folder", lambda: tmp_path)
    monkeypatch.setenv("TILEWRIGHT_DATABASE", serving.database_for(tmp_path) or "")
    with Study() as study:
        study.add("hooks", "QI")
    with hosted(tmp_path) as host:
        owner = host.owner()
        assert owner.ask("POST", "/study/quizzes", {})["question"]["text"] == "QI"
        with Study() as study:
            assert (study.player, study.resume().question.text) == (owner.name, "QI")


def test_words_are_closed_to_a_player_on_the_clock(host):
    first, _, game = host.pair(minutes=25)
    assert first.refused("GET", "/words/about/QI")[0] == 403
    assert first.refused("POST", "/study/quizzes", {"query": "QI"})[0] == 403
    first.act(game, "resign")
    assert first.ask("GET", "/words/about/QI")["entry"]["back_hooks"] == "NS"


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


@pytest.mark.usefixtures("home")
def test_an_edition_that_is_made_on_the_site_is_played_and_studied(tmp_path):
    with hosted(tmp_path) as host:
        owner, file = host.owner(), {"file": "few.txt"}
        owner.ask(
            "POST", "/settings/word-lists", content=b"CAT a pet [n]\nQI force [n]\n", params=file
        )
        changes = owner.ask("POST", "/words/corrections/file", content=b"+ACT\n-DOG\n", params=file)
        made = owner.ask(
            "POST", "/words/editions", {"name": "club", "base": "few", "changes": changes}
        )
        assert made["words"] == 3 and "DOG, which is not in the list" in made["reports"][0]
        compared = owner.ask("GET", "/words/comparison?first=few&second=club")
        assert (compared["added"], compared["removed"]) == (["ACT"], [])
        owner.ask("PUT", "/study/settings", {"word_list": "club", "mark": "few"})
        found = owner.ask("GET", "/words/search?q=TAC")["words"]
        assert [(x["word"] + x["mark"], x["definition"]) for x in found] == [
            ("ACT#", ""),
            ("CAT", "a pet [n]"),
        ]
        record = owner.upload(b"#lexicon club\n>A: ACT 8G ACT +10 10\n")
        owner.ask("DELETE", "/settings/word-lists/club")
        tried = {"at": {"game": record, "turn": 1}, "move": "8G ACT"}
        assert owner.ask("POST", "/analysis/try", tried)["not_in_list"] == []
        tried["move"] = "8G AT"
        assert owner.ask("POST", "/analysis/try", tried)["not_in_list"] == ["AT"]
