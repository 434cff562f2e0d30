import pytest

from host.lang.en.answers import answer_key, bare, sounds_like_talk
from host.lang.en.crude import crude_words, is_crude
from host.lang.en.lexicon import lexicon
from host.lang.en.sounds import pronounce


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("um, a dog", "dog"),
        ("I'll say hat", "hat"),
        ("how about the Beatles", "beatles"),
        ("Uh... okay, let's go with an, erm, owl, I guess", "owl"),
        ("well, cat", "cat"),
        ("Lord of the Rings", "lord of the rings"),
        ("wishing well", "wishing well"),
        ("um", "um"),
        ("um, the", "the"),
        ("um, well", "well"),
    ],
)
def test_bare(text, answer):
    assert bare(text) == answer


@pytest.mark.parametrize(
    "same",
    [
        "Dogs/a dog/um, dog",
        "mice/mouse",
        "corn flakes/cornflakes",
        "buses/bus",
        "glasses/glass",
        "berries/berry",
        "cookies/cookie",
        "horses/horse",
        "foxes/fox",
        "peaches/peach",
        "tomatoes/tomato",
        "toes/toe",
        "shoes/shoe",
        "wolves/wolf",
        "knives/knife",
        "olives/olive",
        "kiwis/kiwi",
        "emus/emu",
        "octopuses/octopi/octopus",
        "firemen/fireman",
        "lenses/lens",
        "pies/pie",
        "cheeses/cheese",
        "blorps/blorp",
        "McDonald's/mcdonalds",
        "Guns N' Roses/guns and roses",
        "7 Up/seven-up",
        "a T-shirt/t shirts",
    ],
)
def test_one_answer(same):
    assert len(set(map(answer_key, same.split("/")))) == 1


def test_different_answers():
    answers = ["dog", "hot dog", "new", "news", "to", "toes", "July", "Julie", "ramen", "raman", "us", "uses"]
    assert len(set(map(answer_key, answers))) == len(answers)


@pytest.mark.parametrize("word", ["bus", "glass", "paris", "news", "texas", "asparagus", "gas"])
def test_not_plurals(word):
    assert answer_key(word) == word


@pytest.mark.parametrize(
    "text",
    [
        "oh come on",
        "hurry up Ben",
        "that's a good one",
        "I don't know",
        "wait whose go is it",
        "oh no",
        "um",
        "ha ha",
        "well done",
        "I said that",
        "Ben already said that",
        "can someone get me a beer",
        "where's my phone",
        "Ben you have to drink",
        "this is so hard",
    ],
)
def test_talk(text):
    assert sounds_like_talk(text)


@pytest.mark.parametrize(
    "text",
    [
        "New York",
        "Lord of the Rings",
        "salt and vinegar",
        "Gone with the Wind",
        "The Who",
        "um, a dog",
        "I'll say hat",
        "I said hat",
        "what",
        "no",
        "um, go",
        "Let It Be",
        "I Am Legend",
        "Doctor Who",
        "How I Met Your Mother",
        "Catch Me If You Can",
        "how about cat",
    ],
)
def test_answers_are_not_talk(text):
    assert not sounds_like_talk(text)


@pytest.mark.parametrize(
    "title", ["Chicks", "Guys", "Social", "Toast", "Drunk", "Vodka", "Heaven", "Hell", "Cocktail", "Pass", "Give 2", ""]
)
def test_clean_titles(title):
    assert not is_crude(title)


@pytest.mark.parametrize("title", ["whores", "Dicks", "Four is for WHORES!", "d1cks", "Bitch's Brew", "Blow-job"])
def test_crude_titles(title):
    assert is_crude(title)


def test_a_crude_word_is_never_the_first_spelling_of_a_sound_that_has_a_clean_one():
    spellings = {}
    for word in lexicon().words:
        for sound in pronounce(word):
            spellings.setdefault(sound, []).append(word in crude_words())
    mixed = [crude for crude in spellings.values() if any(crude) and not all(crude)]
    assert mixed and not any(crude[0] for crude in mixed)
