import pytest


def test_rules_stack_and_a_later_jack_may_cancel_one(table):
    game = table("JH,JS,JD").play("""
        house rules -> There are no house rules yet.
        draw
        no pointing -> Rule 1. No pointing.
        cancel rule one -> Table, shall I cancel rule 1: no pointing?
        no
        draw
        My rule is don't say drink! -> Rule 2. Don't say drink! I'll be listening for 'drink'. Cy
        house rules -> Rule 1. No pointing. Rule 2. Don't say drink!
        draw
        cancel rule three -> There is no rule 3.
        cancel rule 1 -> Rule 1 is cancelled.
    """)
    game.shows(house_rules=["don't say drink!"], expects="draw", turn="Ann")


def test_an_objection_strikes_the_new_rule_and_the_drawer_makes_another(table):
    game = table("JH").play("draw\nBen drinks double\nobjection -> That rule is struck. Make a rule, Ann.")
    game.shows(house_rules=[], expects="rule", asked="Ann").play("no names").shows(house_rules=["no names"])


@pytest.mark.parametrize(
    "rule", ["sevens are social", "from now on kings mean everyone drinks", "Jacks are Never Have I Ever"]
)
def test_a_rule_may_not_change_a_card(table, rule):
    game = table("JH").play(f"draw\n{rule} -> A house rule can't change a card.").shows(house_rules=[], expects="rule")
    game.play("rules -> Seven, Heaven ... Jack, Make a Rule ... King, pour")


@pytest.mark.parametrize("rule", ["no saying draw", "nobody leaves", "you can't say I", "everyone joins in on a toast"])
def test_a_rule_may_hold_a_command_word(table, rule):
    table("JH").play(f"draw\n{rule}").shows(house_rules=[rule], players=["Ann", "Ben", "Cy"])


def test_no_replaces_a_rule_but_only_while_it_is_fresh(table):
    game = table("JH").play("""
        draw
        something about elbows
        no -> Ann
        no elbows on the cable
        no, I said no elbows on the table -> Rule 1. No elbows on the table.
        no way! -> (ignored)
        @wait 20
        score
        no -> (ignored)
    """)
    game.shows(house_rules=["no elbows on the table"])


def test_a_speech_is_no_rule(table):
    table("JH").play(f"draw\n{'no pointing and ' * 30} -> Shorter, please.").shows(expects="rule")
