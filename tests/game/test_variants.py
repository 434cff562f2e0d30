"""Each variant and extra card, chosen in a rules file and again by voice."""

import pytest

KINGS = "KH,KS,KD,KC"
ALL = {"Ann": 1, "Ben": 1, "Cy": 1}


@pytest.fixture(params=["file", "voice"])
def variant(request, table):
    def chosen(deck, written, *spoken, **options):
        if request.param == "file":
            return table(deck, rules_file=written, **options)
        game = table(deck, **options)
        for line in spoken:
            assert line.lower() in game.session.conversation.situation().phrasebook.spoken
            assert game.say(line)
        return game

    return chosen


@pytest.fixture
def on_threes(variant):
    return lambda rule, deck="3H,3S": variant(deck, f'cards.3 = "{rule}"', f"threes are {rule.replace('-', ' ')}")


def test_the_classic_book(variant):
    variant("6H", 'extends = "classic"', "classic rules").play("what is a six -> Chicks\ndraw -> Chicks drink.")


def test_guys_and_girls(variant):
    written = '[cards]\n5 = "guys"\n6 = "girls"\n[groups]\nguys = ["Ben"]\ngirls = ["Ann", "Di"]'
    game = variant("5H,6H", written, "guys and girls", "Ben is with the guys", "Ann is with the girls")
    assert game.play("draw -> Guys drink.").drinks == {"Ben": 1}
    assert game.play("draw -> Girls drink.").drinks == {"Ann": 1, "Ben": 1}


def test_never_have_i_ever(variant):
    game = variant("JH,3H", 'cards.J = "never-have-i-ever"', "Jacks are Never Have I Ever")
    game.play("draw -> Never Have I Ever. ... Ann?").shows(expects="statement", asked="Ann").play("""
        never have I ever been to France -> Ben
        Ben has -> Ben drinks.
        Ben has -> I have that one already.
        me too -> (ignored)
        draw -> Not yet.
        I've never broken the rule -> Cy
        Ann, Ben and Cy have -> Ann, Ben and Cy drink.
        eaten a snail -> Ben's turn.
        Ann has -> Ann drinks.
    """)
    assert game.shows(expects="draw", house_rules=[]).drinks == {"Ann": 2, "Ben": 2, "Cy": 1}
    game.play("draw\nCy has -> We're not playing Never Have I Ever.")


def test_thumb_master_on_the_queen(variant):
    game = variant("QH", 'cards.Q = "thumb-master"', "thumb master on the queen")
    game.play("draw\nBen answered -> no Question Master").shows(roles={"thumb-master": "Ann"})


def test_thumb_master_beside_question_master(variant):
    game = variant("QH", 'cards.Q = ["question-master", "thumb-master"]', "queens are also thumb master")
    game.play("what is a queen -> Question Master ... Thumb Master\ndraw\nBen answered\nthumb Cy")
    assert game.shows(roles={"question-master": "Ann", "thumb-master": "Ann"}).drinks == {"Ben": 1, "Cy": 1}


def test_social_on_the_ten(variant):
    game = variant("10H", 'cards.10 = "social"', "social on the ten")
    assert game.play("rules -> Ten, Social\ndraw -> Social.").shows(expects="draw").drinks == ALL


def test_count_of_five(variant):
    game = variant("AH,AS", "options.waterfall_count = 5", "count of five")
    game.play("draw -> when I reach 5. One. Two. Three. Four. Five.\ndraw -> One. Two. Three. Four. Five.")


@pytest.mark.parametrize(
    ("ending", "drinks"),
    [
        ("Ben -> Ben, do you accept half the cup?\nyes -> Ann and Ben split the cup.", {"Ann": 1, "Ben": 1}),
        ("Ben\nno -> Ann drinks the cup.", {"Ann": 1}),
        ("Ben\n@wait 16 -> Ann drinks the cup.", {"Ann": 1}),
        ("nobody -> Ann drinks the cup.", {"Ann": 1}),
        ("skip -> Ann drinks the cup.", {"Ann": 1}),
    ],
)
def test_splitting_the_cup(variant, ending, drinks):
    game = variant(KINGS, "options.split_cup = true", "split the cup")
    game.play("draw\ndraw\ndraw\ndraw -> name a partner").shows(over=False, expects="player", asked="Ann")
    assert game.play(ending).shows(over=True).drinks == drinks


def test_the_can(variant):
    game = variant("", 'options.centre = "can"', "we have a can", physical_deck=True)
    said = " ".join(game.say(line) for line in ("king", "king", "king", "king", "rules"))
    assert "tab" in said and "pour" not in said
    game.shows(over=False).play("Cy opened the can -> Cy opened the can, and drinks it. That's the game.")
    assert game.shows(over=True).drinks == {"Cy": 1}


@pytest.mark.parametrize(
    ("written", "spoken", "cup"),
    [('options.ends = "last-card"', "play the whole deck", True), ('options.centre = "can"', "use the can", False)],
)
def test_the_last_card_ends_a_whole_deck_or_an_unopened_can(variant, written, spoken, cup):
    game = variant(KINGS, written, spoken)
    game.say("draw", "draw", "draw", "draw")
    assert game.drinks == ({"Ann": 1} if cup else {})
    while game.state["cards_left"]:
        game.shows(over=False).say("skip", "draw")
    game.say("skip")
    game.shows(over=True)


def test_no_ring(variant):
    game = variant("", "options.ring_penalty = false", "no ring penalty", physical_deck=True)
    assert game.play("Ben broke the ring -> no ring penalty").drinks == {}


def test_a_variant_that_is_already_on(table):
    table().play("near rhymes -> That's how we're playing.")


def test_give(on_threes):
    game = on_threes("give").play("draw -> who gets two?\nCy -> Two for Cy.\ndraw\nAnn and Cy -> One each")
    assert game.drinks == {"Ann": 1, "Cy": 3}


def test_take(on_threes):
    assert on_threes("take").play("draw -> Two drinks for Ann.").drinks == {"Ann": 2}


@pytest.mark.parametrize("gesture", ["floor", "heaven"])
def test_floor_and_heaven_masters(on_threes, gesture):
    game = on_threes(f"{gesture}-master").play(f"""
        {gesture} Ben -> Master yet.
        draw -> Ann is {gesture.title()} Master.
        {gesture} Ann -> Ann is the
        {gesture} Ben -> Ben was last
        Cy was last
        draw
    """)
    assert game.shows(roles={f"{gesture}-master": "Ben"}).drinks == {"Ben": 1, "Cy": 1}


def test_nose(on_threes):
    assert on_threes("nose").play("draw -> Nose!\nCy was last\nBen was last -> already").drinks == {"Cy": 1}


def test_reverse(on_threes):
    game = on_threes("reverse", "3H,9H,3S").play("""
        draw -> Play changes direction. Cy's turn.
        draw
        cat -> Ben?
        hat -> Ann?
        pass
    """)
    game.shows(turn="Ben").play("draw").shows(turn="Cy")


def test_questions(on_threes):
    game = on_threes("questions").play("draw -> Ann first.\nCy answered -> Cy drinks.\ndraw\nBen stalled -> Ben")
    assert game.drinks == {"Ben": 1, "Cy": 1}


def test_toilet_pass(on_threes):
    game = on_threes("toilet-pass").play("draw -> Ann has the Toilet Pass\nBen uses the pass -> Ben has no pass.")
    game.shows(roles={"toilet-pass": "Ann"}).play("Ann uses her pass -> spent\nAnn uses her pass -> Ann has no pass.")
    game.play("Di joins\ndraw\nBen's away -> Ben's pass is spent.").shows(roles={})


def test_a_chain_of_mates_ends_even_in_a_circle(variant):
    game = variant("8H,8S,8D,3H", 'options.mates = "chain"', "chain mates")
    game.say("draw", "Ben", "draw", "Cy", "draw", "Ann", "draw")
    assert game.shows(mates=[["Ann", "Ben"], ["Ben", "Cy"], ["Cy", "Ann"]]).drinks == ALL


def test_mutual_mates(variant):
    game = variant("8H,3H", "options.mutual_mates = true", "mates go both ways")
    game.play("draw\nBen -> Ann and Ben drink together.\ndraw")
    assert game.shows(mates=[["Ann", "Ben"], ["Ben", "Ann"]]).drinks == {"Ann": 1, "Ben": 1}


def test_several_rules_on_one_card_are_played_in_order(table):
    game = table("3H,3S", rules_file='cards.3 = ["me", "you", "rhyme", "make-a-rule"]').play("""
        draw -> Ann drinks. ... Ann, who drinks?
        Cy -> Cy drinks. Ann, your word?
        cat
        dog -> Ben drinks. Ann, what's your rule?
        no names -> Ben's turn.
        draw
        skip -> Cy
    """)
    assert game.shows(expects="draw").drinks == {"Ann": 1, "Ben": 2, "Cy": 1}


@pytest.mark.parametrize(
    ("who", "drinks"),
    [("everyone", ALL), ("drawer", {"Ann": 1}), ("chosen", {"Cy": 1}), ("left", {"Ben": 1}), ("right", {"Cy": 1}),
     ("nobody", {})],
)  # fmt: skip
def test_a_card_of_ones_own(table, who, drinks):
    game = table("6H,6S", rules_file=f'cards.6 = {{ title = "Toast", say = "Toast {{them}}", drinks = "{who}" }}')
    game.play("rules -> Six, Toast.\nwhat is a six -> Toast. Toast {them}.\ndraw -> Toast. Toast {them}.\nCy")
    assert game.drinks == drinks
    assert "them" not in game.say("draw")


def test_the_tables_own_times_and_penalty(table):
    options = "[options]\nrhyme_seconds = 8\ncategory_seconds = 15\nrule_penalty = 3"
    game = table("9H,10H,JH", rules_file=options).play("""
        rules -> 8 seconds for a rhyme. 15 seconds in Categories. Breaking a rule costs 3 drinks.
        draw
        cat
        @wait 8 -> Ben drinks.
        draw
        cars
        @wait 14 -> (ignored)
        skip
        draw
        no names
        Ann broke the rule
    """)
    assert game.drinks == {"Ann": 3, "Ben": 1}


@pytest.mark.parametrize("change", ["official rules", "classic rules", "guys and girls", "sixes are social"])
def test_a_card_that_the_table_wrote_is_never_dropped_unasked(table, change):
    game = table(rules_file='[cards]\n6 = { title = "Toast", say = "Make a toast." }').play("count of five")
    game.play(f"{change} -> That drops your own Toast. Go ahead?\nno\n{change}\n@wait 20\nwhat is a six -> Toast")
    game.play(f"{change} -> Go ahead?\nyes")
    assert "Toast" not in game.say("what is a six")
