import pytest
from serving import hosted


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
