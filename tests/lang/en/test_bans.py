import pytest

from host.lang.en.bans import Ban, ban_in
from host.lang.en.inflections import forms


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("nobody can say drink", "drink"),
        ("No one is allowed to say the word 'beer' anymore.", "beer"),
        ("nobody's allowed to say cup", "cup"),
        ("You're not allowed to say “like”", "like"),
        ("no saying yes or no", "yes,no"),
        ("nobody can say yes, no, maybe, sorry or please", "yes,no,maybe,sorry,please"),
        ("no saying yes no or maybe", "yes,no,maybe"),
        ("don't say drink, drank or drunk", "drink,drank,drunk"),
        ("you can't say drink drank drunk", "drink,drank,drunk"),
        ("From now on, we can't use the words dude bro or mate", "dude,bro,mate"),
        ("never say oh my god or you drink", "oh my god"),
        ("no saying sip or drink", "sip,drink"),
        ("if you say sorry you have to drink", "sorry"),
        ("if you say drink, drink", "drink"),
        ("Anyone who says literally takes a sip", "literally"),
        ("drink whenever you say um", "um"),
        ("the word card is banned", "card"),
        ('"okay" is a forbidden word', "okay"),
        ("saying please is not allowed", "please"),
        ("ban the word king", "king"),
        ("say beverage instead of drink", "drink"),
        ("no D words", "drink"),
        ("no saying what", "what"),
        ("nobody can say my name", "ann"),
        ("don't say Ben's name", "ben"),
        ("no saying cheers and no pointing", "cheers"),
        ("No saying cheers. If you do, finish your glass.", "cheers"),
    ],
)
def test_words(rule, words):
    assert ban_in(rule, "Ann") == Ban(tuple(words.split(",")))


@pytest.mark.parametrize(
    "rule",
    ["no first names", "No names!", "you can't call anyone by their real name", "no using people's names",
     "nicknames only", "if you say someone's name you drink", "nobody can say anybody's first name"],
)  # fmt: skip
def test_names(rule):
    assert ban_in(rule) == Ban(names=True)


@pytest.mark.parametrize(
    "rule",
    ["no swearing", "No cussing allowed", "nobody can curse", "whoever swears drinks", "no pointing or swearing",
     "don't use bad language", "swear words are banned", "you can't say any swear words"],
)  # fmt: skip
def test_swearing(rule):
    assert ban_in(rule) == Ban(swearing=True)


def test_several_kinds_in_one_rule():
    assert ban_in("no swearing, no names and no saying drink") == Ban(("drink",), names=True, swearing=True)


@pytest.mark.parametrize(
    "rule",
    ["no pointing", "no drinking with your right hand", "phones are banned", "you must say cheers before you drink",
     "nobody can drink without saying cheers", "don't forget to say please", "no saying drink unless you are standing",
     "Ben can't say drink", "nobody can say anything", "no saying words that start with S", "no saying numbers",
     "no nicknames", "no last names", "you have to swear in every sentence", "if you drink say cheers", "no", "say",
     "whenever someone says cheers everyone drinks", "don't say what card you have", "", ", , ,"],
)  # fmt: skip
def test_other_rules_are_left_to_the_table(rule):
    assert ban_in(rule) is None


@pytest.mark.parametrize(
    "family",
    ["drink drinks drinking drank drunk", "drunk drink drinks drinking drank", "sip sips sipped sipping", "no", "the",
     "cheers cheer cheered cheering", "party parties partying", "car cars", "thing things", "oh my god"],
)  # fmt: skip
def test_forms(family):
    words = [family] if family.startswith("oh") else family.split()
    assert set(forms(words[0])) - {"partied"} == set(words)
