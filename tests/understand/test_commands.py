"""What people say, in the ways that they put it, and the talk that is not meant for the host."""

import pytest

from host.lang.en.commands import COMMANDS
from host.lang.en.templates import wordings
from host.understand.acts import DOES
from host.understand.commands import act_on
from host.understand.conditions import condition
from host.understand.transcript import in_words

FOUR = "Ann,Ben,Cy,Di"
# For each command: the cards, what comes before, its wordings, and part of the reply.
WORDINGS = [
    ("3H", "", "draw|Draw!|okay, draw|um, draw please|I'll draw|can I draw a card|go on, draw|next card", "Three"),
    ("", "", "rules|what are the rules again?|can you explain the rules|rules please", "Ace, Waterfall ... King"),
    ("", "", "what is a seven|what's a 7 again|what does seven mean|explain sevens|whats a seven", "Seven: Heaven."),
    ("5H", "draw", "explain|what does that mean|wait, what do I do", "Five: Thumb Master. When"),
    ("3H", "draw", "say again|sorry, what?|can you repeat that|come again", "Three of hearts. Me. Ann drinks."),
    ("3H", "draw", "whose turn|whose turn is it now?|who's turn is it|who's next|is it my go", "It's Ben's turn."),
    ("9H", "draw|cat|hat", "whose turn", "It's Cy's turn. Then Ben draws."),
    ("5H,8H,KH", "draw|draw|Ann|draw", "status|how many cards are left|who's the thumb master",
     "Ann is Thumb Master. Ann drinks with Ben. One King drawn, and 49 cards left."),
    ("3H", "draw", "score|what's the score?|tally|who's winning", "Ann 1, Ben none, Cy none, Di none."),
    ("JH", "draw|no names", "house rules|what are the house rules", "Rule 1. No names."),
    ("2H", "draw", "Cy|cy.|um, Cy|I pick Cy|I choose you, Cy|I'm gonna go with Cy|Cy, I guess|Cy drinks", "Cy drinks."),
    ("2H", "draw", "me|myself|I'll drink|Ann", "Ann drinks."),
    ("4H", "draw", "Cy was last|I think Cy was last|Cy's last|last was Cy|Cy|Cy was last again", "Cy was last"),
    ("5H", "draw", "thumb Cy|thumbs, Cy|Cy missed the thumb", "Cy was last"),
    ("QH", "draw", "Cy answered|Cy just answered|oh, Cy answered my question|Cy, you answered", "Cy answered"),
    ("JH", "draw|no names", "Cy broke the rule|Cy broke a rule|Cy broke rule one|Cy just broke the rule", "Cy broke"),
    ("", "", "Cy broke the ring|Cy just broke the circle", "Cy broke the ring"),
    ("", "use the can", "Cy opened the can|Cy popped the can", "Cy opened the can"),
    ("9H", "draw|cat", "pass|I give up|okay, I pass|I've got nothing|ugh, I can't think of one", "Ben gives up"),
    ("10H", "draw|cars|bike", "challenge|I challenge that|that doesn't count|wait, challenge", "Does bike count?"),
    ("10H", "draw|cars|ford", "that's a repeat|that's been said|Di already said that|repeat!", "Has ford been said?"),
    ("9H", "draw|cat|dog", "objection|I object!|objection, your honor", "Ben doesn't drink."),
    ("4H", "draw|Ben", "that was Cy|no, that was Cy|actually it was Cy", "That drink is Cy's"),
    ("JH,JS", "draw|no names|draw", "cancel rule one|cancel rule 1|I'll cancel rule number one", "1 is cancelled."),
    ("3H", "draw", "undo|oops, undo|wait, undo that|take that back", "That card goes back. Ann, say draw."),
    ("2H", "draw", "skip|let's skip this one|can we skip it", "Skipped. Ben's turn."),
    ("", "", "pause|hold on, pause|can we pause the game|time out", "Paused."),
    ("", "pause", "resume|okay, carry on|unpause", "Resumed. Ann"),
    ("", "", "Eve joins|Eve is joining us|okay, Eve wants to play|Eve's joining", "Eve joins, after Di."),
    ("", "", "Eve joins after Ben|Eve sits after Ben", "Eve joins, after Ben."),
    ("", "", "Ben leaves|Ben's leaving|Ben has to go|Ben went home", "Ben has left."),
    ("", "", "Ben's away|Ben\u2019s away|bens away|Ben is taking a break", "Ben is away."),
    ("", "", "Ben's in the bathroom|Ben's going to the toilet|Ben went to the loo", "Ben is away."),
    ("", "", "Ben and Cy are guys|Ben and Cy are both boys|the guys are Ben and Cy", "Ben and Cy, with the guys."),
    ("", "", "Ann is a girl|Ann's a girl|Ann is with the girls", "Ann, with the girls."),
    ("JH", "draw", "okay so no swearing|Um, okay, my rule is: no swearing|no swearing", "Rule 1. No swearing."),
    ("JH", "draw", "okay is banned|so, okay is banned", "Rule 1. Okay is banned."),
    ("", "Ben's away", "Ben's back|okay, Ben is back", "Ben is back."),
    ("", "", "Ben is on water|Ben's on water|Ben's not drinking tonight", "Noted."),
    ("", "", "new game|let's play again|start over", "Start a new game?"),
    ("", "", "end game|let's end the game|quit", "End the game?"),
    ("", "end game", "yes|yeah|yes please|um, sure", "That's the game."),
    ("", "end game", "no|nope|no way|never mind", "Ann, say draw."),
    ("", "", "jacks are social|make jacks social|social on the jack|a jack is social", "Jacks are Social."),
    ("", "", "sixes are you and rhyme", "Sixes are You and Rhyme."),
]  # fmt: skip
TALK = (
    "it's a draw", "I can't draw", "don't draw yet", "draw a picture of a horse", "top drawer", "the rules are silly",
    "I hate this game", "what a score", "skip the queue", "pass the crisps", "I need to pause my show",
    "that was a challenge", "no objection from me", "I wish I could undo my haircut", "Ben was last seen at the bar",
    "has Ben answered your text", "Ben leaves his phone everywhere", "wait till Eve joins", "my mum joined",
    "is Ben back", "the new game is out on Friday", "this is the end game of my career", "Classic!", "Ben's out",
    "where is Ben", "come on, Ben", "stop it Ben you're killing me", "I said I was tired", "I poured beer on my jeans",
    "the king is dead", "sevens are my lucky number", "we have cards at home", "let's go", "yes", "\U0001f37a", "...",
)  # fmt: skip


@pytest.mark.parametrize(("deck", "before", "wordings", "reply"), WORDINGS, ids=[row[2][:20] for row in WORDINGS])
def test_wordings(table, deck, before, wordings, reply):
    game = table(deck, players=FOUR)
    for wording in wordings.split("|"):
        game.say("@restart", *filter(None, before.split("|")))
        game.play(f"{wording} -> {reply}")


@pytest.mark.parametrize(
    ("deck", "before"),
    [("", ""), ("2H", "draw"), ("5H,QH,JH,4H", "draw|draw|draw|no names|draw"), ("5H,QH,4H", "draw|draw|draw|pause")],
)
def test_talk_that_holds_a_command_word_is_ignored(table, deck, before):
    game = table(deck, players=FOUR)
    game.say(*filter(None, before.split("|")))
    for line in TALK:
        game.play(f"{line} -> (ignored)")


@pytest.mark.parametrize("said", ["Ben and Cy broke the rule", "Ben, Cy and Ben all broke a rule"])
def test_several_break_a_rule_in_one_event(table, said):
    game = table("JH,8H").play("draw\nno elbows\ndraw\nCy\nsorry Ann -> (ignored)")
    assert game.play(f"{said} -> Ben and Cy broke the rule. One drink each.").drinks == {"Ben": 1, "Cy": 1}
    assert game.play("undo").drinks == {}


@pytest.mark.parametrize(
    ("deck", "before", "said", "reply"),
    [
        ("JH", "draw\nno names", "I broke the rule", "Cy broke the rule"),
        ("JH,2H", "draw\nno names\ndraw", "oops, I broke the rule", "Cy broke the rule"),
        ("JH,10H", "draw\nno names\ndraw\nthings in a park", "I broke a rule", "Cy broke the rule"),
        ("JH,9H", "draw\nno names\ndraw", "I broke the rule", "Cy broke the rule"),
        ("4H", "draw", "I was last", "Cy was last"),
        ("5H", "draw", "I was last", "Cy was last"),
    ],
)
def test_owning_up_is_asked_for_a_name(table, deck, before, said, reply):
    game = table(deck).play(f"{before}\n{said} -> Who's that?")
    assert game.drinks == {}
    assert game.play(f"Cy -> {reply}").drinks == {"Cy": 1}


def test_a_name_long_after_owning_up_is_only_talk(table):
    table("JH").play("draw\nno elbows\nI broke the rule\n@wait 16\nCy -> (ignored)")


def test_every_command_has_its_phrasings_and_no_phrasing_lacks_a_command():
    assert DOES.keys() <= COMMANDS.keys()
    for command in COMMANDS.values():
        assert command.wordings and command.with_a_name in ("", *DOES)
        assert all(map(condition, filter(None, [*command.when, command.button])))


@pytest.mark.parametrize("key", [key for key, command in COMMANDS.items() if command.test])
def test_a_command_passes_its_own_test_in_every_wording_without_a_slot(table, key):
    scene, reply = COMMANDS[key].test.split(" -> ")
    card, *before = scene.split(", ")
    game = table(card)
    said = [each.replace("{draw}", "draw") for template in COMMANDS[key].wordings for each in wordings(template)]
    for wording in [each for each in said if "{" not in each and "*" not in each]:
        game.say("@restart", *before)
        game.play(f"{wording} -> {reply}")


def test_the_transcript_shows_spoken_commands_in_players_words(table):
    now = table("9H").play("draw\ncat").session.conversation.situation()
    spoken = now.phrasebook.spoken
    shown = {said: in_words(act_on(ways[0].intent, now), "draw") for said, ways in spoken.items()}
    wanted = {
        "i give up": "pass", "done": "done", "who's next": "whose turn", "ben broke a rule": "Ben broke the rule",
        "ben is away": "Ben's away", "you deal": "you deal", "already said": "that's a repeat", "quit": "end game",
        "remove rule two": "cancel rule 2", "seven of hearts": "seven of hearts", "poured half": "I poured half",
        "explain queens": "what is a queen",
    }  # fmt: skip
    assert {said: shown[said] for said in wanted} == wanted


def test_undo_can_be_said_again_back_to_the_start(table):
    game, states = table("8H,9H,JH,KH"), []
    for line in (
        "draw",
        "Ben",
        "draw",
        "cat",
        "hat",
        "dog",
        "objection",
        "pass",
        "Di joins",
        "draw",
        "no names",
        "draw",
    ):
        states.append(game.state)
        game.say(line)
    for state in reversed(states):
        game.say("undo")
        assert game.state == state
    game.play("undo -> There's nothing to undo.\ndraw -> Eight of hearts")


def test_a_question_and_its_reply_are_undone_together(table):
    game = table("10H").play("draw\ncars\nbike")
    before = game.state
    assert game.play("challenge\nno\npause\nresume\nundo").state == before
    game.play("challenge\nyes\nundo").shows(round={"kind": "categories", "topic": "cars", "answers": []})


def test_typed_commands_are_never_merged(table):
    table("3H,3S").play("draw\ndraw").shows(cards_left=50)


def test_stop_cuts_the_host_short_and_changes_nothing(table):
    game = table().play("stop -> (ignored)")
    assert [part.name for part in game.session.conversation.read("stop")] == ["hush"]


def test_new_game_keeps_the_table_and_its_rules(table):
    game = table("5H").play("draw\ntens are social\nDi joins\nthumb Ben\nnew game")
    game.shows(question={"kind": "new-game"}, expects="yes-no").play("no").shows(cards_left=51)
    game.play("new game\n@wait 16").shows(cards_left=51, question=None).play("new game\nyes -> New game. Ann")
    assert game.shows(cards_left=52, card=None, roles={}, players=["Ann", "Ben", "Cy", "Di"]).drinks == {}
    game.play("what is a ten -> Social\nundo -> nothing to undo")


def test_an_ended_game_stays_ended(table):
    game = table("9H").play("draw\ncat\ndog\nend game\nyes -> That's the game.\nobjection\nend game -> game is over")
    game.shows(over=True, expects="nothing").play("score -> Ben 1\nnew game\nno -> Good night\nnew game\nyes").shows(
        over=False
    )


def test_a_word_of_the_tables_own_for_draw(table):
    game = table("3H,3S,9H", draw_word="Banana")
    assert "say Banana" in game.said
    game.play("okay, banana -> Three\ndraw -> Three\nbanana\nbanana -> Not yet.")


@pytest.mark.parametrize(
    "name",
    ["José", "O'Brien", "Mary Jane", "{player}", "李明", "Олег", "DJ", "R2D2", "Jack", "Skip", "Drew", "King", "No"],
)
def test_any_name_plays(table, name):
    game = table("2H,4H,3H", players=f"Ann,Ben,{name}").play(f"""
        draw
        {name.lower()} -> {name} drinks.
        draw
        {name.upper()} was last -> {name} was last
        draw -> {name} drinks.
        {name}'s away -> {name} is away.
    """)
    assert game.drinks == {name: 3}


def test_a_name_typed_without_its_accent_or_its_surname(table):
    assert table("2H,2S", players="José,Mary Jane,Cy").play("draw\njose\ndraw\nmary").drinks.keys() == {
        "José",
        "Mary Jane",
    }


@pytest.mark.parametrize("before", ["", "draw", "draw|skip|draw", "draw|skip|draw|cat", "draw|skip|draw|skip|draw"])
def test_the_longest_lines_change_nothing(table, before):
    game = table("2H,9H,JH")
    game.say(*filter(None, before.split("|")))
    state = game.state
    for line in (
        "a" * 10_000,
        "draw " * 2000,
        "é" * 10_000,
        "9" * 10_000,
        "no I said " + "um " * 3000,
        "x " * 4990 + "joins",
    ):
        game.say(line)
        assert game.state == state
