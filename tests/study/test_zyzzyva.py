import pytest
from helpers import written

from tilewright import InputError, Words
from tilewright.study.zyzzyva.quizzes import shuffle

HEAD = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE {0} SYSTEM 'http://boshvark.com/dtd/{0}.dtd'>
"""
FOURS_AND_FIVES = 'type="Length" min="4" max="5"'


def search(*conditions, version=' version="1"', joint="and"):
    listed = "".join(f"<condition {one}/>\n" for one in conditions)
    body = f"<conditions><{joint}>\n{listed}</{joint}></conditions>"
    return f"<zyzzyva-search{version}>{body}</zyzzyva-search>"


def saved_search(folder, *conditions, **more):
    text = HEAD.format("zyzzyva-search") + search(*conditions, **more)
    return written(folder, "saved.zzs", text.encode("latin-1"))


def saved_quiz(folder, about="", parts="", kind="Anagrams", source="search", lexicon="few"):
    text = (
        f'{HEAD.format("zyzzyva-quiz")}<zyzzyva-quiz type="{kind}" lexicon="{lexicon}" {about}>'
        f'<question-source type="{source}">{search(FOURS_AND_FIVES)}</question-source>'
        f"{parts}</zyzzyva-quiz>"
    )
    return written(folder, "mine.zzq", text)


def questions(quiz):
    asked = []
    while quiz.question:
        asked.append(quiz.question.text)
        quiz.reveal()
        quiz.next()
    return asked


@pytest.mark.parametrize(
    ("condition", "query"),
    [
        ('type="Pattern Match" string="[^AEIOU].@X" negated="0"', "pattern:[^AEIOU]?*X"),
        ('type="Pattern Match" string="*E*" negated="1"', "not includes:E"),
        ('type="Anagram Match" string="AT??"', "AT??"),
        ('type="Subanagram Match" string="QUIZ?"', "subanagram:QUIZ?"),
        ('type="Takes Prefix" string="OUT" negated="0"', "takes-prefix:OUT"),
        ('type="Does Not Take Suffix" string="S"', "not takes-suffix:S"),
        ('type="Includes Letters" string="ZZ"', "includes:ZZ"),
        ('type="Includes Letters" string="EEA" negated="1"', "not includes:E not includes:A"),
        ('type="Must Exclude" string="AEIOU"', "vowels:0"),
        ('type="Consists of" string="AEIOU" min="70" max="99"', "consists:AEIOU,70-99"),
        ('type="Must Consist of" string="AEIOU" percent="70"', "consists:AEIOU,70-100"),
        ('type="Belongs to Group" string="Front Hooks" negated="1"', "not group:front-hooks"),
        ('type="In Lexicon" string="open" negated="0"', "in:open"),
        (f'type="In Word List" string="{"ZZZZZ " * 900}QUIZ CAT"', "words:QUIZ"),
        ('type="Number of Anagrams" min="6" max="999999"', "anagrams:6+"),
        ('type="Minimum Anagrams" number="6"', "anagrams:6+"),
        ('type="Maximum Anagrams" number="1"', "anagrams:1"),
        ('type="Number of Vowels" min="3" max="3"', "vowels:3"),
        ('type="Number of Unique Letters" min="0" max="2"', "unique:<3"),
        ('type="Point Value" min="20" max="150"', "points:20+"),
        ('type="Probability" min="0" max="900" int="1"', "ways:0-900,blanks=1"),
        ('type="Probability Order" min="5" max="5" int="2" bool="false"', "probability:5-5"),
        (
            'type="Probability Order" min="0" max="9" int="0" bool="true"',
            "probability:9,lax,blanks=0",
        ),
        ('type="Limit by Probability Order" min="3" max="9"', "limit-probability:3-9"),
        ('type="Playability Order" min="1" max="9" bool="false"', "playability:9"),
        ('type="Limit by Playability Order" min="2" max="9"', "limit-playability:2-9"),
    ],
    ids=range(26),
)
def test_each_condition_finds_what_ours_does(tmp_path, condition, query):
    words, file = Words("open"), saved_search(tmp_path, condition, 'type="Exact Length" number="4"')
    found = words.search(f'list:"{file}"')
    assert found and found == words.search(f"length:4 {query}")


def test_a_first_versions_probability_order_is_a_limit(tmp_path):
    conditions = 'type="Must Include" string="Z"', 'type="Probability Order" min="1" max="1"'
    file = saved_search(tmp_path, *conditions, 'type="Exact Length" number="4"', version="")
    found = Words("open").search(f'list:"{file}"')
    assert found and found == Words("open").search("includes:Z length:4 limit-probability:1")


def test_definitions_and_a_declared_encoding(tmp_path):
    listed = "BISTRO a small café [n -S]\nDINE to eat at a café [v]\nEAT to dine [v]\n"
    conditions = 'type="Definition" string="café"', 'type="Part of Speech" string="v"'
    words = Words(written(tmp_path, "defined.txt", listed))
    assert words.search(f'list:"{saved_search(tmp_path, *conditions)}"') == ["DINE"]


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ('type="Number of Hooks" min="1" max="2"', "'Number of Hooks' cannot be followed"),
        ('type="Belongs to Group" string="New in OWL2"', "no group called 'New in OWL2'"),
        ('type="In Lexicon" string="CSW19"', "'In Lexicon' .* no word list called 'CSW19'"),
        ('type="Definition" string="bird"', "'Definition' .* no definitions"),
        ('type="Length" min="3"', "'Length' .* its max .* is missing"),
        ('type="Length" min="3" max="3" negated="1"', "'Length' .* never negates"),
        ('type="Pattern Match" string="A[B"', "'Pattern Match' cannot be followed"),
        ('type="Length" min="3', "line 5: this is damaged or cut short"),
    ],
    ids=range(8),
)
def test_a_condition_is_never_dropped(study, tmp_path, condition, cause):
    with pytest.raises(InputError, match=cause):
        study.read(saved_search(tmp_path, condition))
    assert not study.lists()


def test_alternatives_are_refused(study, tmp_path):
    with pytest.raises(InputError, match="joined by 'or'"):
        study.read(saved_search(tmp_path, FOURS_AND_FIVES, FOURS_AND_FIVES, joint="or"))


def test_searches_and_lists_are_imported_as_saved_lists(study, tmp_path):
    file = saved_search(tmp_path, 'type="Length" min="2" max="2"')
    for _ in range(2):
        assert study.read(file).summary == "Saved the list saved, of 2 words, which length:2 finds."
    study.read(written(tmp_path, "saved.txt", "Q: AET\nA: EAT\nA: TEA\n"))
    assert study.words.search('list:"saved (imported)"') == ["EAT", "TEA"]
    assert "alphagrams" in study.read(written(tmp_path, "racks.txt", "ACERS\nAEPS\n")).notes[0]
    assert questions(study.quiz("anagrams", saved_list="racks", order="alphabetical")) == [
        "ACERS",
        "AEPS",
    ]


def test_a_list_in_a_named_encoding(study, tmp_path):
    imported = study.read(written(tmp_path, "old.txt", b"p\x8ese\nqi\n"), encoding="mac-roman")
    assert "“pése”" in imported.notes[0] and "PESE" in imported.notes[-1]


def test_the_shuffle_is_zyzzyvas():
    items = list(range(12))
    shuffle(items, 1234567890, 4321)
    assert items == [7, 6, 8, 10, 1, 3, 5, 0, 9, 11, 4, 2]


def test_a_quiz_goes_on_where_it_was_left(study, tmp_path):
    order = ["ACER", "ACERS", "ACRS", "AEPS", "EOPS", "EPST"]
    shuffle(order, 99, 7)
    parts = """<randomizer seed="99" seed2="7" algorithm="1"/>
        <timer type="per question" duration="20"/>
        <progress question="1" correct="2" question-complete="true">
        <missed-responses><response word="SCARE" count="1"/></missed-responses></progress>"""
    file = saved_quiz(tmp_path, 'question-order="Random"', parts)
    assert "4 questions to come" in study.read(file).summary
    assert "already" in study.read(file).summary and len(study.quizzes()) == 1
    assert study.resume().question.seconds == 20
    assert questions(study.resume()) == order[2:]
    assert study.words.search('list:"mine missed"') == ["SCARE"]


def test_a_quiz_of_another_list_starts_again(study, tmp_path):
    file = saved_quiz(
        tmp_path, 'question-order="Probability"', '<progress question="3"/>', lexicon="CSW19"
    )
    first, second = study.read(file).notes
    assert "CSW19, is not installed" in first and "starts again" in second
    likeliest = sorted(study.words.entries("length:4-5"), key=lambda x: (-x.ways, x.alphagram))
    assert questions(study.resume()) == list(dict.fromkeys(x.alphagram for x in likeliest))


def test_quizzes_of_hooks_recall_and_due_cards(study, tmp_path):
    study.read(saved_quiz(tmp_path, 'question-order="Alphabetical"', kind="Hooks"))
    assert questions(study.resume()) == ["CARE", "RACE", "SCAR"]
    study.read(saved_quiz(tmp_path, kind="Word List Recall"))
    assert study.resume().question.count == len(study.words.search("length:4-5"))
    scheduled = saved_quiz(tmp_path, 'method="Cardbox" question-order="Schedule"')
    with pytest.raises(InputError, match="Import its cardbox first"):
        study.read(scheduled)
    study.add("anagrams", "words:QI,PEST")
    study.read(scheduled)
    assert study.resume().question.text == "EPST" and study.quizzes()[0].total == 1
    study.read(saved_quiz(tmp_path, 'question-order="Schedule"', source="cardbox-ready"))
    assert study.resume().title == "Anagrams that are due"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"kind": "Build"}, "type of quiz, 'Build'"),
        ({"source": "random-letters"}, "'random-letters'"),
        ({"about": 'question-order="Backwards"'}, "'Backwards'"),
        ({"parts": "<hints/>"}, "'hints'"),
    ],
)
def test_a_quiz_that_cannot_be_followed_is_refused_by_name(study, tmp_path, changes, cause):
    with pytest.raises(InputError, match=cause):
        study.read(saved_quiz(tmp_path, **changes))
    assert not study.quizzes()
