import pytest


@pytest.mark.parametrize(
    ("said", "card"),
    [("seven of hearts", "7H"), ("um, seven", "7"), ("I got the 7 of clubs", "7C"), ("it's an ace", "A"),
     ("10S", "10S"), ("Queen, spades", "QS"), ("I drew a king", "K")],
)  # fmt: skip
def test_the_drawer_says_the_card(table, said, card):
    table(physical_deck=True).play(said).shows(card=card, cards_left=51, turn="Ben")


def test_switching_by_voice(table):
    game = table("3H").play("""
        seven -> (ignored)
        we have cards -> Your cards. Ann, take a card
        draw -> Take a card, and tell me what it is.
        I have seven cousins -> (ignored)
        three of hearts
        you deal -> I'll deal.
        draw
    """)
    assert game.state["card"] != "3H"
    game.shows(cards_left=50)


def test_a_card_that_has_gone_is_queried(table):
    game = table(physical_deck=True).play("three of clubs\nthree of clubs -> the second Three of clubs. Are you sure?")
    game.shows(question={"kind": "card-gone", "text": "Three of clubs"}, cards_left=51, asked="Ben")
    game.play("no -> Ben").shows(cards_left=51).play("three of clubs\nthree of spades").shows(card="3S", question=None)
    game.play("three of clubs\nyes").shows(card="3C", cards_left=49)


def test_a_fifth_of_a_rank_is_queried_and_spoils_no_other_count(table):
    game = table(physical_deck=True)
    game.say("three", "three of hearts", "three", "three")
    game.play("three -> the fifth Three\nyes").shows(cards_left=47)
    for rank in ("ace", "two", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen"):
        for _ in range(4):
            game.play(rank).shows(question=None).say("skip")


def test_a_misheard_card_is_corrected(table):
    game = table(physical_deck=True).play("three\nno, I said six -> Six. Social.")
    assert game.shows(card="6", cards_left=51).drinks == {"Ann": 1, "Ben": 1, "Cy": 1}


@pytest.mark.parametrize("said", ["no wait it's a queen", "no it's a queen", "sorry queen", "I mean a queen"])
def test_a_misnamed_card_is_corrected(table, said):
    game = table(physical_deck=True).play(f"it's a king\nsorry I'm late -> (ignored)\n{said} -> Queen")
    game.shows(card="Q", kings=0, cards_left=51, roles={"question-master": "Ann"})


def test_a_card_waits_for_what_is_owed_but_a_rank_may_be_a_rhyme(table):
    game = table(physical_deck=True).play("jack\nsix of clubs -> Not yet.\nskip\nnine\nsing\nking -> King. Ann?")
    game.shows(kings=0, house_rules=[])


def test_a_player_called_jack(table):
    game = table(players="Jack,King,Drew", physical_deck=True).play("two\nJack -> Jack drinks.\nI drew a king")
    assert game.play("four\nKing was last").shows(kings=1).drinks == {"Jack": 1, "King": 1}
