from tilewright.game.rules import all_rule_sets
from tilewright.site.reference.pages import NO_RECORDED_RULE


def test_the_countries_page_knows_every_rule_set_whose_challenge_rule_is_not_recorded():
    unrecorded = [name for name, rules in all_rule_sets().items() if "not recorded" in rules.about]
    assert sorted(unrecorded) == sorted(NO_RECORDED_RULE)
