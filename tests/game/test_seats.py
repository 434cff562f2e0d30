"""Joining, leaving, stepping away and going on water, at any moment."""

import pytest

FOUR = "Ann,Ben,Cy,Di"


def test_joining(table):
    game = table("3H").play("""
        draw
        Eve joins -> Eve joins, after Cy.
        zoë joins after Ben -> Zoë joins, after Ben.
        eve joins -> We have one Eve already.
        someone joins -> What's the new player's name?
        I'm Mo -> Mo joins
        new player
        skip
    """)
    game.shows(players=["Ann", "Ben", "Zoë", "Cy", "Eve", "Mo"], turn="Ben", expects="draw")
    assert game.state["drinks"]["Eve"] == 0


def test_twenty_is_the_limit(table):
    table(players=",".join(f"P{n}" for n in range(20))).play("Eve joins -> Twenty players is my limit.")


def test_a_newcomer_is_in_the_round_and_on_the_drawers_left(table):
    game = table("9H").play("draw\ncat\nEve joins after Ann -> Ben?\nhat\nbat\nmat -> Eve?\npass")
    assert game.shows(turn="Eve").drinks == {"Eve": 1}


def test_a_leavers_roles_and_mate_lapse(table):
    game = table("5H,8H,QH", players=FOUR)
    game.say("draw", "draw", "Ann", "draw", "Ann leaves")
    game.shows(players=["Ben", "Cy", "Di"], roles={"question-master": "Cy"}, mates=[], turn="Di")
    game.play("undo").shows(roles={"thumb-master": "Ann", "question-master": "Cy"}, mates=[["Ben", "Ann"]])


@pytest.mark.parametrize("goes", ["leaves", "is away"])
class TestGoing:
    def test_on_ones_turn(self, table, goes):
        table("3H", players=FOUR).play(f"draw\nBen {goes} -> Cy").shows(turn="Cy", asked="Cy")

    def test_when_called_in_a_round(self, table, goes):
        game = table("9H", players=FOUR).play(f"draw\ncat\n@wait 9\nBen {goes} -> Cy?\n@wait 9 -> (ignored)")
        game.play("hat -> Di?\nbat -> Ann?\nmat -> Cy?").shows(turn="Cy")

    def test_the_drawer_in_mid_round(self, table, goes):
        table("9H", players=FOUR).play(f"draw\ncat\nAnn {goes}\nhat\nbat\nmat -> Ben?\npass").shows(turn="Ben")

    @pytest.mark.parametrize("card", ["2H", "8H", "9H", "10H", "JH"])
    def test_the_drawer_who_still_owes_something(self, table, goes, card):
        table(card, players=FOUR).play(f"draw\nAnn {goes} -> Ben").shows(expects="draw", turn="Ben")

    @pytest.mark.parametrize("who", ["Cy", "Di"])
    def test_a_challenge_outlasts_a_bystander(self, table, goes, who):
        game = table("10H", players=FOUR).play(f"draw\ncars\nbike\nchallenge\n{who} {goes} -> Does bike count?\nno")
        assert game.drinks == {"Ben": 1}

    def test_a_challenge_lapses_with_its_player(self, table, goes):
        game = table("10H", players=FOUR).play(f"draw\ncars\nbike\nchallenge\nBen {goes} -> Cy?")
        assert game.shows(question=None).drinks == {}

    def test_the_partner_who_was_offered_half_the_cup(self, table, goes):
        game = table("KH,KS,KD,KC", players=FOUR, rules_file="options.split_cup = true")
        game.say("draw", "draw", "draw", "draw", "Ben")
        game.shows(asked="Ben").play(f"Ben {goes} -> Di, name a partner\nnobody").shows(over=True)

    def test_in_never_have_i_ever(self, table, goes):
        game = table("JH", players=FOUR, rules_file='cards.J = "never-have-i-ever"')
        game.play(f"draw\nI never ski\nBen {goes} -> Cy\nI never fly\npass").shows(expects="draw")

    @pytest.mark.parametrize("reply", ["yes", "end game"])
    def test_too_few_may_end(self, table, goes, reply):
        table().play(f"Ben {goes} -> Shall I end the game, or wait?\n{reply}").shows(over=True)

    @pytest.mark.parametrize("reply", ["no", "wait", "@wait 16"])
    def test_too_few_may_wait_with_the_clock_stopped(self, table, goes, reply):
        game = table("9H").play(f"draw\ncat\nBen {goes}\n{reply} -> We need three.\n@wait 50 -> (ignored)")
        game.play("Eve joins -> Cy?\nhat -> Eve?").shows(over=False)


def test_a_question_outlasts_a_newcomer(table):
    table("10H").play("draw\ncars\nbike\nchallenge\nEve joins -> Does bike count?").shows(question={"kind": "fits"})


def test_the_last_ones_leave_and_others_come(table):
    game = table("9H,3H").play("draw\ncat\nAnn leaves\nBen leaves\nCy leaves\nwait\ndraw -> at least three")
    game.shows(players=[], turn=None).play("score\nstatus\nwhose turn\nEve joins\nMo joins\nZack joins -> Eve\ndraw")
    assert game.drinks == {"Eve": 1}


def test_away_passes_over_turns_and_drinks(table):
    game = table("8H,6H,2H,3H", players=FOUR).play("""
        draw
        Di
        Di's away -> Di is away.
        draw
        draw
        Di -> Di is away.
        Ann -> Ann drinks.
        status -> Away: Di.
    """)
    assert game.shows(turn="Ann", away=["Di"]).drinks == {"Ann": 2, "Ben": 1, "Cy": 1}
    assert game.play("Di's back -> Di is back.\nDi's back -> Di is here.\ndraw").drinks["Di"] == 1


def test_water_is_noted_once_and_changes_nothing_that_is_said(table):
    lines = ("draw", "Ben", "draw", "draw", "score", "status", "end game", "yes")
    plain = table("2H,6H,AH")
    wanted = [plain.say(line) for line in lines]
    game = table("2H,6H,AH")
    assert game.say("Ben is on water") == "Noted."
    assert [game.say(line) for line in lines] == wanted
