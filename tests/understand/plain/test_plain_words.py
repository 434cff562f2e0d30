"""What is not in the phrasebook, typed. Each test is of a kind; tests/benchmarks/plain_words.py measures them all."""

import pytest

from tests.table import ASKS_FIRST

FOUR = "Ann,Ben,Cy,Di"


def each_does(table, deck, before, wordings, reply, **options):
    game = table(deck, **{"players": FOUR, **options})
    for wording in wordings.split("|"):
        game.say("@restart", *filter(None, before.split("|")))
        game.play(f"{wording} -> {reply}")


@pytest.mark.parametrize(
    ("deck", "before", "wordings", "reply"),
    [
        ("3H", "", "draw mate|yo draw|gimme a card|my go|draw draw draw|right, chuck us the next one", "Three"),
        ("2H", "draw", "drink up Ben|Ben, Ben|that'll be Ben|sorry Ben, it's you", "Ben drinks."),
        ("2H", "draw", "Cy, no wait, Ben", "Ben drinks."),
        ("8H", "draw", "Ben you're my date|I'm taking Ben with me", "Ben drinks whenever Ann does."),
        ("4H", "draw", "ha, Ben was last obviously|I think it was Ben|too slow Ben", "Ben was last"),
        ("4H", "draw", "Ben and Cy were last", "A tie. Ben and Cy drink."),
        ("QH", "draw", "ha Ben answered|Ben answered Ann's question", "Ben answered"),
        ("2H", "draw|Ben", "no wait actually Cy|Cy, not Ben", "That drink is Cy's"),
        ("8H", "draw|Ben", "no wait actually Cy", "Cy is Ann's mate."),
        ("9H", "draw", "rhyme with money|let's go with money|my word is money, good luck", "Rhyme with money."),
        ("9H", "draw|cat", "hat baby|bat no wait hat|oh shit uh hat", "Hat. Cy?"),
        ("9H", "draw|cat", "sod it, I'll drink|nah I'm out", "Ben gives up"),
        ("9H", "draw|cat", "I dunno", "Pass. Is that right?"),
        ("9H", "draw|cat", "stop the clock", "Paused."),
        ("9H", "draw|cat", "hang on, someone's at the door", "Paused."),
        ("10H", "draw", "do beer brands|the category is, um, beer brands", "The category is beer brands."),
        ("3H", "pause", "okay we're back|righto keep going", "Resumed."),
        ("3H", "draw", "Ben's nipped to the loo|skip Ben|Ben went for a smoke", "Ben is away."),
        ("3H", "Ben's away", "I'm back|he's back|Ben's here|deal Ben in", "Ben is back."),
        ("3H", "", "I gotta pee|I'm off home", "Who's that?"),
        ("3H", "", "add Eve|deal Eve in|Eve's playing", "Eve joins, after Di."),
        ("3H", "", "put Eve in next to Ben", "Eve joins, after Ben."),
        ("3H", "draw", "scrap that", "That card goes back."),
        ("3H", "draw", "who's drunk the most", "Ann 1"),
        ("3H", "draw", "are you there|is this thing on", "I'm listening. Ben"),
    ],
    ids=lambda value: value[:16],
)
def test_commands_as_people_say_them(table, deck, before, wordings, reply):
    each_does(table, deck, before, wordings, reply)


def test_a_real_card_among_other_words(table):
    each_does(
        table, "", "", "ooh a king|another king|I got a bloody king|a six, no wait, a king", "King.", physical_deck=True
    )
    each_does(table, "", "", "I hope it's not a king|I've had four beers", "(ignored)", physical_deck=True)


@pytest.mark.parametrize(
    ("deck", "before", "banter"),
    [
        ("JH", "draw", "here we go|oh make it a good one|I got a good one|can you pass the crisps"),
        ("10H", "draw", "pick something easy|not football again|ooh|categories"),
        ("9H", "draw", "not orange|dude|ooh"),
        ("9H", "draw|cat", "dude|bro|easy|drink|loser|tick tock|yeah nah|no|oh no"),
        ("10H", "draw|beers", "that stuff is disgusting|boo|strewth|tick tock|five four three two one|drink Ben"),
        ("3H", "draw", "drink up Ann|Ben's so drunk|I always get a three|turn the music down"),
        ("JH", "draw|no swearing", "Ben's on his phone|Ben pointed|I love that rule"),
    ],
    ids=lambda value: value[:16],
)
def test_banter_is_not_a_move(table, deck, before, banter):
    each_does(table, deck, before, banter, "(ignored)")


def test_doubt_is_one_question_and_undo_can_be_its_answer(table):
    game = table("3H").play("draw\ndrink up Ben -> Ben drinks. Is that right?").shows(expects="yes-no")
    assert game.play("no").drinks == {"Ann": 1}
    assert game.play("drink up Ben\nyes -> Ben drinks.").drinks == {"Ann": 1, "Ben": 1}


def test_ben_drinks_always_works_but_for_an_echo(table):
    game = table("3H,JH").play("""
        draw
        Ann drinks -> I have that one already.
        Ben drinks -> The table has spoken. Ben drinks.
        objection -> Ben doesn't drink.
        draw
        no swearing
        Cy drinks -> Cy broke the rule. One drink. No swearing.
    """)
    assert game.drinks == {"Ann": 1, "Cy": 1}


@pytest.mark.parametrize(
    ("report", "rule"),
    [
        ("Ben swore", "No swearing."), ("Ben broke rule one", "No swearing."),
        pytest.param("Ben said fuck", "No swearing.", marks=ASKS_FIRST),
        ("Ben broke the no swearing rule", "No swearing."), ("Ben's on his phone", "No texting."),
        ("Ben said Ann", "No first names."), ("Ben broke the last rule", "No first names."),
    ],
)  # fmt: skip
def test_a_breach_is_matched_to_its_rule(table, report, rule):
    game = table("JH,JS,JD").play("draw\nno swearing\ndraw\nno texting\ndraw\nno first names")
    assert game.play(f"{report} -> Ben broke the rule. One drink. {rule}").drinks == {"Ben": 1}


def test_a_rule_is_cancelled_by_what_it_is_about(table):
    game = table("JH,JS,JD").play("draw\nno swearing\ndraw\nno texting\ndraw")
    game.play("get rid of the swearing rule -> Rule 1 is cancelled.").shows(house_rules=["no texting"])


def test_a_rule_is_suggested_and_then_another(table):
    game = table("JH").play("draw\ngive me a rule -> Shall the rule be")
    first = game.state["question"]["text"]
    second = game.play("no -> Ann\nyou pick").state["question"]["text"]
    assert first != second
    game.play("go ahead -> Rule 1.").shows(house_rules=[second])


@pytest.mark.parametrize(
    ("topic", "title"),
    [("films", "You've Got Mail"), ("movies", "Nope"), ("bands", "yes"),
     ("French cities", "Nice"), ("Taylor Swift songs", "Is It Over Now"), ("songs", "One More Time"),
     ("swear words", "damn")],
)  # fmt: skip
def test_titles_are_answers(table, topic, title):
    table("10H").play(f"draw\n{topic}\n{title} -> Cy?").shows(asked="Cy")


def test_a_title_that_is_also_a_remark_is_asked_about(table):
    table("10H").play("draw\nsongs\nSorry -> Did Ben answer?\nyes -> Sorry. Cy?")


@pytest.mark.parametrize("words", ["tick tock", "hold on"])
def test_words_in_a_players_time_bring_a_question_before_the_ruling(table, words):
    game = table("10H").play(f"draw\nbeers\n{words}\n@wait 10 -> Did Ben answer?")
    assert game.drinks == {}
    assert game.play("no -> Time.").drinks == {"Ben": 1}


@pytest.mark.parametrize("word", ["cancel", "done", "ready", "never mind", "forget it"])
def test_a_newcomer_who_is_not_coming(table, word):
    table().play(f"new player\n{word} -> Ann").shows(players=["Ann", "Ben", "Cy"], expects="draw")


def test_me_is_no_newcomers_name(table):
    table().play("new player\nme -> name\nEve").shows(players=["Ann", "Ben", "Cy", "Eve"])


@pytest.mark.parametrize(
    ("said", "player"),
    [("Matt", "Matthew"), ("I pick Liz", "Elizabeth"), ("Benny", "Ben"), ("Benjamin", "Ben"), ("Dec", "Declan")],
)
def test_nicknames(table, said, player):
    assert table("2H", players="Matthew,Elizabeth,Ben,Declan").play(f"draw\n{said}").drinks == {player: 1}


def test_a_nickname_that_fits_two_players_is_neithers(table):
    table("2H", players="Samuel,Samantha,Ben").play("draw\nSam -> (ignored)")


def test_call_me_mo(table):
    game = table("2H,2S").play("call me Mo -> Who's that?\nCy -> Cy is Mo.\ndraw\nMo -> Cy drinks.")
    game.play("Ben goes by Ann -> We have one Ann\nBen goes by Bear\ndraw\nBear")
    assert game.drinks == {"Ben": 1, "Cy": 1}


def test_a_name_that_is_an_everyday_word(table):
    game = table("3H", players="Ann,Will,Cy,Di").play("I will go to the shops tomorrow -> (ignored)")
    game.play("will's nipped to the loo -> Will is away.")
