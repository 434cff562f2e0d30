"""Rhyme and Categories, with their clocks and appeals."""

import pytest


@pytest.fixture
def rhyme(table):
    def opened(word, **options):
        return table("9H,9S,9D", **options).play(f"draw\n{word} -> {word}")

    return opened


@pytest.fixture
def categories(table):
    return lambda topic: table("10H").play(f"draw\n{topic} -> The category is")


def test_a_rhyme_goes_round_and_round_and_includes_the_drawer(rhyme):
    game = rhyme("went").play("bent -> Bent. Cy?")
    game.shows(round={"kind": "rhyme", "topic": "went", "answers": ["bent"]}, expects="answer", asked="Cy", turn="Ben")
    game.play("""
        um, sent -> Sent. Ann?
        I'll say tent -> Tent. Ben?
        dent -> Dent. Cy?
        tent -> Ann already said tent. Cy drinks. Ben's turn.
    """)
    assert game.shows(round=None, expects="draw", asked="Ben").drinks == {"Cy": 1}


@pytest.mark.parametrize(
    ("word", "answer", "ruling"),
    [
        ("cat", "cat", "Ann already said cat."),
        ("night", "knight", "Ann already said night."),
        ("cat", "dog", "Dog doesn't rhyme with cat."),
        ("cat", "pass", "Ben gives up"),
        ("cup", "I give up", "Ben gives up"),
    ],
)
def test_ways_to_lose_a_rhyme(rhyme, word, answer, ruling):
    assert rhyme(word).play(f"{answer} -> {ruling}").shows(round=None, turn="Ben").drinks == {"Ben": 1}


@pytest.mark.parametrize(
    ("word", "answer"),
    [("time", "line"), ("cat", "blat"), ("saw", "draw"), ("go", "no"),
     ("day", "okay"), ("ten", "ben"), ("stop", "pop"), ("deal", "meal"), ("well", "bell")],
)  # fmt: skip
def test_fair_rhymes(rhyme, word, answer):
    rhyme(word).play(f"{answer} -> Cy?").shows(round={"kind": "rhyme", "topic": word, "answers": [answer]})


@pytest.mark.parametrize("way", [{"rules_file": '[options]\nrhymes = "exact"'}, {}])
def test_exact_rhymes(rhyme, way):
    game = rhyme("time", **way)
    if not way:
        game.play("exact rhymes only -> Exact rhymes only. Ben?")
    game.play("dime -> Cy?\nline -> Line doesn't rhyme with time.")


@pytest.mark.parametrize(
    "line",
    ["draw", "score", "rules", "status", "help", "stop", "explain", "louder", "resume", "you pick", "whose turn",
     "Ben", "hurry up Ben", "go Ben", "oh crap", "haha", "um", "what", "I don't know", "that's a hard one"],
)  # fmt: skip
def test_commands_and_talk_are_never_a_miss(rhyme, line):
    game = rhyme("cat")
    before = game.state
    game.say(line)
    assert game.state == before


@pytest.mark.parametrize("again", ["dogs", "a dog", "um, dog", "The Dog!"])
def test_one_answer_in_many_forms(categories, again):
    game = categories("things in a park").play(f"dog -> Cy?\nhot dog -> Ann?\n{again} -> Ben already said")
    assert game.drinks == {"Ann": 1}


def test_an_arguable_rhyme_goes_to_the_table_unless_rhymes_are_exact(rhyme):
    game = rhyme("drunk").play("chipmunk -> Does Ben's word rhyme with drunk?\n@wait 16 -> Chipmunk. Cy?")
    assert game.drinks == {}
    rhyme("door").play("exact rhymes\nlaw -> Law doesn't rhyme with door.")


def test_a_command_that_rhymes_in_some_accent_is_an_answer(rhyme):
    rhyme("more").play("draw -> Draw. Cy?")


@pytest.mark.parametrize(
    ("first", "second", "reply"),
    [("F", "F#", "F sharp. Ann?"), ("A", "A#", "A sharp. Ann?"), ("C", "C++", "C plus plus. Ann?"),
     ("Rocky II", "Rocky 2", "Cy drinks."), ("Henry VIII", "Henry the 8th", "Cy drinks."),
     ("Rocky II", "Rocky III", "Ann?"), ("sofa", "couch", "Has that been said?")],
)  # fmt: skip
def test_same_answer_or_not(categories, first, second, reply):
    categories("things I know").play(f"{first} -> Cy?\n{second} -> {reply}")


def test_a_known_category_has_aliases_and_still_takes_anything(categories):
    categories("countries").play("""
        USA -> Cy?
        Narnia -> Ann?
        score -> Ann none
        America -> Ben already said ... Ann drinks.
    """)


def test_a_repeat_is_quoted_as_it_was_first_said(categories):
    game = categories("car brands").play("chevy\nchevrolet -> Ben already said chevy. Cy drinks.\nobjection")
    assert game.state["round"]["answers"] == ["chevy", "chevrolet"]


def test_in_an_unknown_category_a_lone_command_word_is_an_answer(categories):
    categories("things you can do at a football match").play("draw -> Draw. Cy?\nscore -> Score. Ann?")


@pytest.mark.parametrize(
    ("word", "reply"),
    [("pass", "gives up"), ("challenge", "Does bench count?"), ("objection", "no ruling"), ("undo", "Undone"),
     ("skip", "Skipped"), ("pause", "Paused")],
)  # fmt: skip
def test_six_words_are_always_commands_in_categories(categories, word, reply):
    categories("things in a park").play(f"bench\n{word} -> {reply}")


@pytest.mark.parametrize(
    ("said", "topic"),
    [("Animals!", "animals"), ("okay, the category is cars", "cars"), ("let's do 90s bands", "90s bands"),
     ("things that are not green", "things that are not green"), ("places you have to queue",) * 2],
)  # fmt: skip
def test_any_category(categories, said, topic):
    categories(said).shows(round={"kind": "categories", "topic": topic, "answers": []})


@pytest.mark.parametrize("card", ["9H", "10H", "JH"])
@pytest.mark.parametrize("aside", ["hmm, let me think", "what should I do", "I don't know", "yes", "oh no", "ha ha"])
def test_thinking_aloud_opens_nothing(table, card, aside):
    table(card).play(f"draw\n{aside} -> (ignored)")


@pytest.mark.parametrize("card", ["9H", "10H"])
def test_you_pick(table, card):
    assert table(card).play("draw\nyou pick -> Ben?").state["round"]["topic"]


def test_no_i_said_corrects_a_category_a_word_and_an_answer(table):
    game = table("10H,9H").play("""
        draw
        bears
        no, I said beers -> Beers it is. Ben?
        skip
        draw
        cap
        wrong word -> Ben
        cat
        dog -> Cy drinks.
        no I said hat -> Hat. Ann?
        I said I was sorry about that -> (ignored)
    """)
    assert game.shows(round={"kind": "rhyme", "topic": "cat", "answers": ["hat"]}).drinks == {}


@pytest.mark.parametrize("said", ["no wait I mean bat", "sorry bat", "no it's bat"])
def test_other_ways_to_correct_a_word(rhyme, said):
    rhyme("cat").play(f"hat\n{said} -> Bat. Cy?").shows(round={"kind": "rhyme", "topic": "cat", "answers": ["bat"]})
    rhyme("cap").play(f"{said} -> bat. Ben?").shows(round={"kind": "rhyme", "topic": "bat", "answers": []})


@pytest.mark.parametrize(
    "line", ["sorry mate", "sorry Ann", "sorry about that", "no it's not", "I mean seriously", "is Ann okay",
             "is that okay", "is everyone okay", "Ann isn't listening", "nice", "cool!", "ooh", "damn", "cheers"],
)  # fmt: skip
def test_apologies_and_applause_are_talk(rhyme, categories, line):
    rhyme("cat").play(f"hat\n{line} -> (ignored)")
    categories("things in a park").play(f"bench\n{line} -> (ignored)")


def test_applause_is_an_answer_if_it_rhymes_or_is_listed(rhyme, categories, tmp_path):
    rhyme("rice").play("brilliant -> (ignored)\nnice -> Nice. Cy?")
    (tmp_path / "categories").mkdir()
    (tmp_path / "categories" / "sitcoms.txt").write_text("Cheers\nFriends")
    categories("sitcoms").play("nice -> (ignored)\ncheers -> Cheers. Cy?")


@pytest.mark.parametrize("command", ["quit", "new game"])
def test_no_answer_is_ruled_on_while_the_table_is_asked_about_stopping(rhyme, command):
    rhyme("cat").play(f"{command}\ndog -> (ignored)\nno -> Ben?\nhat -> Cy?")


def test_exit_confirms_quit(rhyme):
    assert rhyme("cat").play("quit\nexit").shows(over=True).drinks == {}


@pytest.mark.parametrize(
    "line",
    ["that's not a country", "Paris isn't a country", "that's not a word", "Paris is not one", "does Paris count"],
)
def test_denying_an_answer_challenges_it(categories, line):
    categories("countries").play(f"Paris\n{line} -> Does Paris count?\nno -> Ben drinks.\n{line} -> (ignored)")


def test_an_answer_put_as_a_question(rhyme, categories):
    categories("beers").play("is Guinness okay -> Guinness. Cy?\num, does Corona count? -> Corona. Ann?")
    rhyme("cat").play("is the pizza okay -> (ignored)\ndoes hat work -> Hat. Cy?")


def test_asking_for_the_topic_gets_it_and_a_fresh_call(rhyme, categories):
    rhyme("cat").play("@wait 9\nwhat's the word -> cat. Ben?\n@wait 9 -> (ignored)")
    categories("cars").play("ford\nwait, what's the category again? -> Cars it is. Cy?")


@pytest.mark.parametrize("line", ["hold on", "hang on", "wait", "wait a second"])
def test_asking_for_time_gets_one_hint_a_game(rhyme, categories, line):
    for game in rhyme("cup"), categories("things in a park"):
        game.play(f"{line} -> Say pause if you need to.\n{line} -> (ignored)")


def test_wait_can_still_be_a_rhyme(rhyme):
    rhyme("late").play("wait -> Wait. Cy?")


def test_challenge(categories):
    game = categories("animals").play("""
        challenge -> Nobody has answered yet.
        dragon
        challenge -> Does dragon count?
    """)
    game.shows(question={"kind": "fits"}, expects="yes-no", asked="Cy").play("""
        unicorn -> (ignored)
        yes -> It stands. Cy?
        table
        challenge
        no way -> The table rejects table. Cy drinks.
    """)
    assert game.shows(question=None, round=None).drinks == {"Cy": 1}


def test_a_repeat_that_the_host_missed(categories):
    game = categories("things in a park").play("bench\nseat\nthat's a repeat -> Has seat been said?")
    game.shows(question={"kind": "repeat"}).play(
        "no -> It stands. Ann?\nrepeat that\nthat's a repeat\nyes -> Cy drinks."
    )
    assert game.drinks == {"Cy": 1}


def test_an_objection_lets_the_answer_stand_and_a_second_goes_to_the_table(rhyme):
    game = rhyme("cat").play("objection -> no ruling\ndog\nobjection -> Sustained. Ben doesn't drink. Cy?")
    assert game.shows(round={"kind": "rhyme", "topic": "cat", "answers": ["dog"]}).drinks == {}
    game.play("""
        fish
        objection -> Cy is cleared. Ann?
        hat
        bird -> Ben drinks.
        objection -> Table, do I overturn it?
        no -> It stands.
    """)
    assert game.drinks == {"Ben": 1}
    assert game.play("objection\nyes -> Ben doesn't drink. Cy?").drinks == {}


def test_an_objection_clears_the_mate_too(table):
    game = table("8H,4H")
    game.say("draw", "Cy", "draw", "Ann was last", "objection")
    assert game.drinks == {}
    assert game.play("Ben was last -> Ben").drinks == {"Ben": 1}


def test_a_new_ruling_closes_the_question_about_the_last(table):
    game = table("5H")
    game.say("draw", "thumb Ben", "objection", "thumb Ben", "objection", "thumb Cy")
    assert game.play("yes -> (ignored)").shows(question=None).drinks == {"Ben": 1, "Cy": 1}


def test_that_was_cy(rhyme):
    game = rhyme("cat").play("""
        hat
        that was Ben -> I have it as Ben's already.
        that was Cy -> That answer was Cy's. Ben?
        hat -> Cy already said hat. Ben drinks.
        that was Cy -> That drink is Cy's, not Ben's.
    """)
    assert game.drinks == {"Cy": 1}


def test_a_heckle_costs_nobody_their_turn(rhyme):
    rhyme("cat", players="Ann,Ben,Cy,Di,Eve").play("""
        hat -> Cy?
        that was Eve -> That answer was Eve's. Ben?
        that was Di -> That answer was Di's. Ben?
        bat -> Bat. Cy?
        that was Eve -> Ben?
        that was Ben -> That answer was Ben's. Cy?
        mat -> Mat. Di?
    """)


@pytest.mark.parametrize("gone", ["Ben leaves", "Ben's away"])
def test_a_heckled_player_who_has_gone_is_not_called_again(rhyme, gone):
    rhyme("cat", players="Ann,Ben,Cy,Di,Eve").play(f"hat\n{gone}\nthat was Eve -> That answer was Eve's. Cy?")


TWO_WAYS = [
    ("jaws", "pause", "Shall I pause the game?", "Paused."),
    ("grass", "pass", "Are you giving up?", "Ben gives up"),
    ("ship", "skip", "Shall I skip this round?", "Skipped"),
    ("blue", "undo", "Shall I undo the last move?", "A word, Ann."),
]


@pytest.mark.parametrize(("opening", "word", "question", "done"), TWO_WAYS)
@pytest.mark.parametrize("reply", ["yes", "no", "again"])
def test_a_command_that_a_table_needs_is_asked_about_when_it_rhymes(rhyme, opening, word, question, done, reply):
    game = rhyme(opening).play(f"@wait 9\n{word} -> {question}\n@wait 7 -> (ignored)")
    game.play(f"no -> {word.title()}. Cy?" if reply == "no" else f"{word if reply == 'again' else reply} -> {done}")
    assert game.shows(question=None).drinks == ({"Ben": 1} if word == "pass" and reply != "no" else {})


def test_a_table_that_says_pause_on_jaws_and_walks_away_is_paused(rhyme):
    game = rhyme("jaws").play("@as Cy pause -> Shall I pause the game?\n@wait 600 -> Paused.\nresume -> Ben?")
    assert game.drinks == {}


def test_a_pass_on_grass_that_nobody_explains_is_a_rhyme(rhyme):
    assert rhyme("grass").play("pass -> Are you giving up?\n@wait 17 -> Pass. Cy?").drinks == {}


def test_pause_is_no_repeat_of_paws(rhyme):
    assert rhyme("jaws").play("paws -> Paws. Cy?\npause -> Paused.").drinks == {}


def test_the_clock_ticks_for_its_last_three_seconds(rhyme):
    game = rhyme("cat")
    assert [game.play(f"@wait {seconds}").cues for seconds in (6.5, 1, 1, 1, 1)] == [[], *[["tick"]] * 3, ["foul"]]


def test_each_answer_has_a_clock_of_its_own_and_an_opening_has_none(table):
    table("9H").play("draw\n@wait 50 -> (ignored)\ncat\n@wait 9\nhat\n@wait 9 -> (ignored)\n@wait 1 -> Cy drinks.")


@pytest.mark.parametrize(
    "interruption", ["challenge\nyes", "challenge\n@wait 7\nyes", "@wait 1\nobjection", "Cy broke the ring", "Di joins"]
)
def test_the_clock_starts_afresh_when_the_host_calls_again(rhyme, interruption):
    game = rhyme("cat").play(f"hat\n@wait 9\n{interruption} -> Cy?")
    game.play("@wait 9.5 -> (ignored)\n@wait 0.5 -> Cy drinks.")


def test_a_pause_stops_the_clock_and_ignores_all_else(rhyme):
    game = rhyme("cat").play("@wait 6\npause -> Paused.").shows(paused=True)
    for line in (
        "@wait 600",
        "hat",
        "dog",
        "draw",
        "undo",
        "score",
        "Ben leaves",
        "end game",
        "anyone want ice",
        "let's go",
    ):
        game.play(f"{line} -> (ignored)")
    game.play("help -> Paused. Say resume.").shows(paused=True)
    game.play("resume -> Ben?\n@wait 3.5 -> (ignored)\n@wait 0.5 -> Ben drinks.")


@pytest.mark.parametrize(
    "report", ["Ben was last", "I was last", "@as Ben I was last", "Ben drinks", "Ben was the slowest", "we have cards"]
)
def test_what_must_wait_for_the_end_of_a_pause_is_answered(table, report):
    game = table("4H").play(f"draw\npause\n{report} -> We're paused. Say resume first.").shows(paused=True)
    assert game.drinks == {}
    game.play("resume\nBen was last -> Ben was last")


def test_the_rules_and_the_volume_change_in_a_pause_which_goes_on(table):
    game = table("3H").play("""
        pause
        classic rules -> Classic rules.
        threes are reverse -> Threes are Reverse.
        louder -> Like this?
        speak up
        Ben was last seen at the bar -> (ignored)
        this music could be louder -> (ignored)
        I hate the rules at my work -> (ignored)
    """)
    assert game.session.home.settings.volume == 2
    game.shows(paused=True).play("resume\ndraw -> Reverse")


@pytest.mark.parametrize(("command", "question"), [("challenge", "Does hat count?"), ("that's a repeat", "been said?")])
def test_an_unanswered_question_is_put_twice_and_settled_for_the_player(rhyme, command, question):
    game = rhyme("cat").play(f"hat\n{command}\n@wait 7.5 -> (ignored)\n@wait 0.5 -> {question}\n@wait 8 -> stands. Cy?")
    assert game.shows(question=None, asked="Cy").drinks == {}


def test_speech_holds_the_clock_for_ten_seconds_at_most_and_then_the_host_asks(rhyme):
    game = rhyme("cat")
    conversation = game.session.conversation
    for _ in range(19):
        conversation.advance(1, noise_db=-60, speech=True)
    game.shows(question=None).play("@wait 1 -> Did Ben answer?").shows(question={"kind": "answered"}, asked="Ben")
    assert game.play("@wait 16 -> Did Ben answer? Cy?").drinks == {}


def test_the_clock_waits_while_the_host_talks(rhyme):
    game = rhyme("cat")
    game.session.ears.miss(60)
    game.play("@wait 9.5 -> (ignored)")


def test_a_report_in_mid_round_loses_nobody_their_turn(table):
    game = table("5H,9H").play("draw\ndraw\ncat\nthumb Cy -> Cy was last, and drinks. Cy?\nhat -> Hat. Ann?")
    assert game.drinks == {"Cy": 1}
