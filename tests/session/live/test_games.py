"""Whole games, with speech in at the microphone and the host at the speaker."""

import json

from host.game import moves
from host.session.live import Live
from tests.session.live.table import until
from tests.speech import chatter

KINGS = "KH,KS,KD,KC"


def answers(state):
    return state["round"]["answers"] if state["round"] else []


def test_from_the_first_draw_to_the_fourth_king(card, start, brisk, tmp_path):
    rules = tmp_path / "patient.toml"
    rules.write_text("[options]\nrhyme_seconds = 40\ncategory_seconds = 40\n")
    host = start("--json", "--players", "Ann,Ben,Cy", "--rules", rules, "--deck", f"9H,10S,{KINGS}")
    host.wait_for("say draw")
    until(lambda: card.audible_s > 3)

    host.draw(over=True)
    host.insist("light", lambda state: state["round"])
    host.insist("night", answers)
    host.insist("I give up", lambda state: not state["round"], over=True)
    assert host.state["drinks"] == {"Ann": 0, "Ben": 0, "Cy": 1}

    host.draw(over=True)
    host.insist("animals", lambda state: state["round"])
    host.insist("elephant", answers)
    assert (host.state["round"]["topic"], answers(host.state)) == ("animals", ["elephant"])
    host.insist("I give up", lambda state: not state["round"], over=True)

    for _ in range(4):
        heard_s = card.audible_s
        host.draw(over=True)
        until(lambda before=heard_s: card.audible_s > before + 0.5)
    host.wait_for('"over": true')
    state = json.loads([line for line in host.text.splitlines() if line.startswith("{")][-1])["state"]
    assert (state["kings"], state["cards_left"], state["drinks"]) == (4, 46, {"Ann": 1, "Ben": 0, "Cy": 2})
    host.process.terminate()
    assert host.ended() == 0


def test_a_whole_game_with_echo_and_talk_that_never_stops(card, start, brisk, tmp_path):
    """Where the talk falls is chance. ../by_ear/test_in_talk.py holds this game to its exact category and drinkers."""
    rules = tmp_path / "patient.toml"
    rules.write_text("[options]\nrhyme_seconds = 40\ncategory_seconds = 40\n")
    card.leak(60)
    host = start("--explain", "--players", "Ann,Michael,Rachel", "--rules", rules, "--deck", f"2H,10S,9H,{KINGS}")
    host.wait_for("say draw")
    until(lambda: card.audible_s > 3)
    talk = card.keep_talking(chatter(400, -5))  # about 13 dB under the players

    host.draw()
    host.insist("Michael", lambda state: state["drinks"]["Michael"])
    host.draw()
    host.insist("animals", lambda state: state["round"])
    host.insist("elephant", answers)
    for _ in range(2):  # talk may fall right on the word, and a player then puts it right
        if answers(host.state) != ["elephant"]:
            host.insist("undo", lambda state: not answers(state))
            host.insist("elephant", answers)
    assert host.state["round"]["topic"] in ("animals", "animal")  # talk can hide the S, and the list is the same
    assert answers(host.state) == ["elephant"]
    host.insist("I give up", lambda state: not state["round"])
    host.draw()
    host.insist("light", lambda state: state["round"])
    host.insist("night", answers)
    host.insist("I give up", lambda state: not state["round"])
    assert sum(host.state["drinks"].values()) == 3
    for _ in range(4):
        host.draw()
    assert (host.state["over"], host.state["cards_left"], talk.poll()) == (True, 45, None)


def test_a_table_sets_itself_up_by_voice(card, start, brisk):
    host = start("--seed", "1", "--deck", f"3H,{KINGS}")
    host.wait_for("cards of your own")
    until(lambda: card.audible_s > 1)
    host.insist("no", lambda state: not state["question"])
    for seat, name in enumerate(["Michael", "Jessica", "David", "Rachel"]):
        host.insist(name, lambda state, seat=seat: len(state["players"]) > seat and not state["question"])
    host.insist("that's everyone", lambda state: state["expects"] == "draw")
    host.insist("threes are social", lambda state: "Threes are Social" in host.text, over=True)
    host.draw(over=True)
    assert host.state["drinks"] == {"Michael": 1, "Jessica": 1, "David": 1, "Rachel": 1}
    for _ in range(4):
        host.draw(over=True)
    assert host.state["over"]


def test_a_question_that_is_closed_with_nothing_said_is_still_printed(table, capsys):
    game = table("3H")
    Live(game.session, as_json=True)
    game.tap(moves.Ask(moves.Question.SAID, "draw", moves.Draw()))
    game.say("no", "what a lovely evening it is")
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(each["said"], bool(each["state"]["question"])) for each in printed] == [(["Draw?"], True), ([], False)]
