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


@pytest.mark.parametrize("path", ["/study/lists/file?name=Old&", "/study/import?"])
def test_advice_on_an_encoding_names_no_terminal_option(host, path):
    status, error = host.guest().refused(
        "POST", f"{path}file=old.txt&encoding=utf-8", content="été\n".encode("cp1252")
    )
    assert status == 422 and "choose another encoding" in error and "--" not in error
