"""Every card of both books."""

import pytest

both_books = pytest.mark.parametrize("book", ["official", "classic"])
ALL = {"Ann": 1, "Ben": 1, "Cy": 1}


def test_ace(table):
    game = table("AH").play("draw -> Ace of hearts. Waterfall. Everyone drinks. Ann may stop at any time ... Ben")
    assert (game.drinks, game.cues) == (ALL, ["waterfall"])
    game.shows(card="AH", turn="Ben", cards_left=51, expects="draw", asked="Ben")


def test_classic_ace(table):
    assert table("AH", rules="classic").play("draw -> starts on Ann's left, and Ann stops last").drinks == ALL


@both_books
def test_two(table, book):
    game = table("2H,2S", rules=book).play("draw -> Two of hearts. You. Ann, who drinks?")
    game.shows(expects="player", asked="Ann", turn="Ben").play("""
        draw -> Not yet. Who drinks, Ann?
        I pick Dave -> Dave isn't playing.
        Cy -> Cy drinks. Ben's turn.
        draw
        Ben -> Ben it is.
    """)
    assert game.drinks == {"Ben": 1, "Cy": 1}


@both_books
def test_three(table, book):
    assert table("3H", rules=book).play("draw -> Me. Ann drinks. Ben's turn.").drinks == {"Ann": 1}


@both_books
@pytest.mark.parametrize(("cards", "title"), [("4H,4S,4D", "Four"), ("7H,7S,7D", "Seven")])
def test_four_and_seven_take_one_report_and_wait_for_none(table, book, cards, title):
    game = table(cards, rules=book).play(f"""
        draw -> {title}
        Cy was last -> Cy was last, and drinks.
        Ben was last -> I have that one already.
        draw -> {title}
        draw -> {title}
        Ann -> Ann
    """)
    assert (game.drinks, game.cues) == ({"Ann": 1, "Cy": 1}, ["last"])
    game.shows(turn="Ann", cards_left=49)


def test_a_report_may_come_just_after_the_next_draw(table):
    game = table("4H,QH").play("draw\ndraw\nCy was last -> Cy was last\nBen was last -> There's no race on.")
    assert game.shows(turn="Cy").drinks == {"Cy": 1}


def test_each_book_has_its_own_heaven(table):
    table("7H").play("draw -> The last to point up drinks.")
    table("7H", rules="classic").play("draw -> The last to raise a hand drinks.")


def test_five_until_the_next_five(table):
    game = table("5H,5S").play("""
        thumb Ben -> There's no Thumb Master yet.
        draw -> Ann is Thumb Master.
        thumb Ann -> Ann is the Thumb Master.
        thumb Ben -> Ben was last, and drinks.
        Cy was last -> Cy
        draw
        thumb Ann -> Ann
    """)
    assert game.shows(roles={"thumb-master": "Ben"}).drinks == ALL


def test_six(table):
    assert table("6H").play("draw -> Social. Everyone drinks.").drinks == ALL


def test_classic_five_and_six_count_only_declared_groups(table):
    game = table("5H,5S,6H", rules="classic").play("draw -> Guys drink. I count only those you declare.")
    assert game.drinks == {}
    game.play("""
        Ben is with the guys -> Ben, with the guys.
        Ann and Cy are with the girls -> Ann and Cy, with the girls.
        draw -> Guys.
    """)
    assert game.drinks == {"Ben": 1}
    assert game.play("draw -> Chicks drink.").shows(roles={}).drinks == ALL


@both_books
def test_eight_goes_one_way_until_the_next_eight(table, book):
    game = table("8H,3H,3S,3D,8S", rules=book).play("""
        draw -> until the next Eight. Ann, who's your mate?
        Ann -> Someone other than yourself.
        Ben -> Ben drinks whenever Ann does.
        draw
    """)
    assert game.shows(mates=[["Ann", "Ben"]]).drinks == {"Ben": 1}
    game.play("""
        draw
        draw -> Ann ... Ben too.
        draw
        Cy
    """)
    assert game.shows(mates=[["Ben", "Cy"]]).drinks == {"Ann": 1, "Ben": 2, "Cy": 1}


@pytest.mark.parametrize(("book", "seconds"), [("official", 10), ("classic", 6)])
def test_nine(table, book, seconds):
    game = table("9H", rules=book).play(f"draw -> Rhyme. {seconds} seconds each.")
    game.shows(expects="word", asked="Ann", round=None).play(f"""
        went -> Rhyme with went. Ben?
        @wait {seconds - 0.5} -> (ignored)
        @wait 0.5 -> Time. Ben drinks.
    """)


@both_books
def test_ten(table, book):
    game = table("10H", rules=book).play("draw -> Categories. 10 seconds each.")
    game.shows(expects="category", asked="Ann", round=None).play("""
        cheeses -> The category is cheeses. Ben?
        @wait 9.5 -> (ignored)
        @wait 0.5 -> Time. Ben drinks.
    """)


@pytest.mark.parametrize(("book", "cost", "drinks"), [("official", "one drink", 1), ("classic", "2 drinks", 2)])
def test_jack(table, book, cost, drinks):
    game = table("JH", rules=book).play(f"""
        Ben broke the rule -> There are no house rules yet.
        draw -> breaking it costs {cost}. Ann, what's your rule?
        no pointing -> Rule 1. No pointing.
        Ben broke the rule -> Ben broke the rule.
    """)
    assert game.shows(house_rules=["no pointing"], turn="Ben").drinks == {"Ben": drinks}


@both_books
def test_queen_until_the_next_queen(table, book):
    game = table("QH,QS", rules=book).play("""
        Ben answered -> There's no Question Master yet.
        draw -> Ann is Question Master.
        explain -> Who, me? is an answer. Any other question back is not.
        Ann answered -> Ann is the Question Master.
        Ben answered -> Ben answered, and drinks.
    """)
    assert (game.drinks, game.cues) == ({"Ben": 1}, ["answered"])
    game.play("draw").shows(roles={"question-master": "Ben"})


@both_books
def test_the_fourth_king_drinks_the_cup_and_ends_the_game(table, book):
    game = table("KH,KS,KD,KC", rules=book).play("""
        I poured half -> Nobody has poured yet.
        draw -> ends the game. Ann pours.
        draw -> Second King. Ben pours.
        I poured half -> Ben poured half.
        Cy poured half -> Cy hasn't poured.
        draw -> Third King. Cy pours.
        Ann poured a splash -> Ann poured a splash.
        I poured the last of my cider -> Cy poured the last of my cider.
    """)
    assert game.shows(kings=3, over=False).drinks == {}
    game.play("draw -> Fourth King. Ann pours the last. Ann drinks the cup. ... Ann, Ben and Cy.")
    assert "Ann poured a splash. Ben poured half. Cy poured the last of my cider." in game.said
    assert (game.drinks, game.cues) == ({"Ann": 1}, ["crown"])
    game.play("draw -> The game is over.").shows(kings=4, over=True, expects="nothing", asked=None, cards_left=48)
    game.play("undo -> That card goes back.").shows(kings=3, over=False, turn="Ann")


def test_the_ring(table):
    game = table(physical_deck=True)
    assert "ring" in game.said and "ring" in game.say("rules")
    assert game.play("Ben broke the ring -> Ben broke the ring, and drinks.").cues == ["ring"]
    assert game.drinks == {"Ben": 1}


@pytest.mark.parametrize("options", [{}, {"physical_deck": True, "rules": "classic"}])
def test_no_ring_is_mentioned_without_real_cards_or_in_the_classic_book(table, options):
    game = table(**options)
    assert " ring" not in game.said + game.say("rules")


def test_nobody_is_counted_twice_for_one_event(table):
    game = table("8H,6H,AH")
    game.say("draw", "Ben", "draw", "draw")
    assert game.drinks == {"Ann": 2, "Ben": 2, "Cy": 2}


def test_a_mate_drinks_as_much_as_their_partner(table):
    game = table("8H,JH", rules="classic")
    game.say("draw", "Cy", "draw", "no names", "Ann broke the rule")
    assert game.drinks == {"Ann": 2, "Cy": 2}
