"""The host's remarks: true to the log, rationed, fresh, and never in the way."""

import re
from itertools import pairwise

import pytest

from host.lang.en.script import fields_of, remarks
from host.narrate.dial import Banter
from host.narrate.lines import Say, in_sentences
from host.narrate.remarks import RECURRING, SMALL_TALK, Remarker
from tests.guests import Guests
from tests.table import Table

LINES = [wording for wordings in remarks().values() for wording in wordings]
FILLERS = "3H,6H,AH,3S,6S,AS,3D,6D,AD,3C,6C,AC"


def kind_of(remark):
    def fits(wording):
        return re.match(re.sub(r"\\\{\w+\\\}", ".+", re.escape(wording)), remark)

    return next((kind for kind, wordings in remarks().items() if any(map(fits, wordings))), None)


@pytest.fixture
def noticed(table, monkeypatch):
    """`noticed(deck, lines)` plays them, and gives the facts of each thing that the host could say about the last."""
    seen = {}
    monkeypatch.setattr(Remarker, "_is_due", lambda *_: True)
    monkeypatch.setattr(Remarker, "_make", lambda self, choices, *_: seen.update(choices) or [])

    def play(deck, lines, **options):
        game = table(deck, banter=Banter.LOTS, **options)
        for line in lines.split(", "):
            seen.clear()
            game.say(line)
        return dict(seen)

    return play


def test_there_are_plenty_and_each_is_short_and_fit_for_any_table():
    assert len(set(LINES)) == len(LINES) >= 200
    assert min(map(len, remarks().values())) >= 3
    assert SMALL_TALK | RECURRING.keys() <= remarks().keys()
    banned = r"drink\w*|drank|drunk|sips?|water|alcohol|beer|wine|shots?|chug|thirsty|sober|lightweight|she|her"
    for wording in LINES:
        assert len(wording.split()) <= 17 and wording.endswith(".") and "?" not in wording, wording
        assert not re.search(rf"\b({banned})\b", wording, re.IGNORECASE), wording


def test_no_sentence_of_a_remark_is_a_command(table):
    conversation = table().session.conversation
    book = conversation.evening.phrasebook(conversation.game)
    for wording in LINES:
        for part in in_sentences(wording, **dict.fromkeys(fields_of(wording), "Ben")):
            said = part.text.casefold().replace(",", "").rstrip(".")
            assert said not in book.spoken, part.text


def test_each_king_is_bigger_than_the_last_with_the_true_odds(table):
    game, said = table("KH,3H,3S,KS,3D,3C,KD,6H,6S,KC", banter=Banter.SOME), []
    for _ in range(10):
        game.say("draw")
        said += [game.remark] if game.remark else []
    assert [kind_of(remark)[:6] for remark in said] == ["king-1", "king-2", "king-3", "king-4"]
    assert "48" in said[1] and "45" in said[2] and set(re.findall(r"\d+", said[3])) <= {"43"}
    lengths = [[len(each.split()) for each in remarks()[f"king-{n}"]] for n in (1, 2, 3, 4)]
    means = [sum(each) / len(each) for each in lengths]
    assert means == sorted(means)


def test_of_two_kings_together_the_later_gets_the_remark(table):
    game = table("KH,KS,KD", banter=Banter.SOME)
    assert [kind_of(game.say("draw") and game.remark) for _ in range(3)] == [None, None, "king-3"]


def test_the_odds_follow_the_deck_and_real_cards_too(noticed):
    assert noticed("KH,KS,KD,3H", "draw, draw, draw, draw")["odds-long"] == {"left": 48, "next": "Ben"}
    assert noticed("", "king, king, king", physical_deck=True)["king-3"]["left"] == 49


@pytest.mark.parametrize("rules", ['options.centre = "can"', 'cards.3 = "kings-cup"', 'cards.K = "social"'])
def test_no_odds_are_given_where_the_fourth_king_is_nothing_special(noticed, rules):
    assert not [
        kind for kind in noticed("KH,KS,KD", "draw, draw, draw", rules_file=rules) if re.search(r"\d|odds", kind)
    ]


THREE_LOST = "draw, cat, pass, draw, day, may, say, pass, draw, bell, sell, pass"
RALLY = "draw, cat, hat, bat, mat, rat, sat, fat, chat, pass"


@pytest.mark.parametrize(
    ("deck", "lines", "kind", "facts"),
    [
        ("9H,9S,9D", THREE_LOST, "lost-three", {"player": "Ben", "streak": 3}),
        ("9H", RALLY, "rally-rhyme", {"count": 7, "topic": "cat"}),
        ("9H,9S", f"draw, day, may, pass, {RALLY}", "record", {"count": 7, "best": 1}),
        ("9H", "draw, cat, hat, bat, pass", "own-topic", {"player": "Ann"}),
        ("9H", "draw, cat, hat, bat, mat, hat", "own-repeat", {"player": "Ben"}),
        ("2H,3H,3S,3D,2S", "draw, Ben, draw, draw, draw, draw, Ann", "revenge", {"player": "Ben", "ago": 4}),
        ("2H,2S", "draw, Cy, that was Ben, draw, Ann", "revenge", {"player": "Ben", "other": "Ann"}),
        ("8H,2S", "draw, Ben, draw, Ann", "backfired", {"player": "Ben", "other": "Ann"}),
        (f"5H,{FILLERS}", ", ".join(["draw"] * 8), "forgotten-thumb", {"player": "Ann", "count": 7}),
        ("5H,5S", "draw, draw", "short-reign", {"former": "Ann"}),
        ("4H", "draw, Ann was last", "last-on-own-card", {"player": "Ann"}),
        ("JH,3H", "draw, no names, draw, Ann broke the rule", "broke-own-rule", {"player": "Ann"}),
        (f"JH,{FILLERS}", "draw, no names" + ", draw" * 5, "reminder", {"number": 1, "player": "Ann"}),
    ],
)
def test_what_happened_earlier_is_recalled(noticed, deck, lines, kind, facts):
    assert facts.items() <= noticed(deck, lines)[kind].items()


@pytest.mark.parametrize(
    ("deck", "lines", "kind"),
    [
        ("9H,9S,9D", THREE_LOST.replace("cat, pass", "cat, pass, that was Cy"), "lost-three"),
        ("9H,9S,9D", THREE_LOST.replace("cat, pass", "cat, pass, objection, skip"), "lost-three"),
        ("9H", RALLY, "record"),
        ("2H,2S", "draw, Ben, undo, Cy, draw, Ann", "revenge"),
        (f"5H,{FILLERS}", "draw, draw, draw, thumb Cy" + ", draw" * 5, "forgotten-thumb"),
        (f"5H,{FILLERS}", "draw, Di joins, Ann leaves" + ", draw" * 7, "forgotten-thumb"),
        ("JH,JS", "draw, no names, draw, no pointing, Ann broke the rule", "broke-own-rule"),
        (f"JH,{FILLERS}", "draw, no names, objection, skip" + ", draw" * 5, "reminder"),
    ],
)
def test_what_did_not_happen_or_was_taken_back_is_not(noticed, deck, lines, kind):
    assert kind not in noticed(deck, lines)


def test_a_record_stands_all_evening(noticed, monkeypatch):
    monkeypatch.setattr("host.session.session.shuffled", lambda _: ("9H", "3H"))
    later = noticed("9H", f"draw, day, may, say, pass, new game, yes, {RALLY}")
    assert later["record"]["best"] == 2


def test_awards_go_by_the_log_as_the_table_left_it(table):
    game = table("9H,2H", banter=Banter.LOTS)
    game.say("draw", "cat", "hat", "acrobat", "bat", "mat", "aristocrat", "challenge", "no")
    game.say("draw", "Ann", "objection", "Ben", "rules", "end game", "yes")
    rhyme, rally, appeals = "acrobat.*Cy|Cy.*acrobat", "4.*cat|cat.*4", "Ann"
    assert re.search(f"({rhyme}).*({rally}).*{appeals}", game.remark) and "aristocrat" not in game.remark
    assert "You found" not in game.said and game.said.endswith("Say new game for another.")


def test_a_drifting_table_is_woken_once_a_game_and_never_in_a_round(table):
    game = table("9H,3H,3S", banter=Banter.SOME)
    assert game.say("draw", "@wait 60") and not game.remark
    assert game.say("skip", "draw", "@wait 60").startswith(("Cy", "Now Cy")) and kind_of(game.remark) == "wake"
    assert game.say("@wait 600") == ""
    assert game.say("draw", "@wait 60") and not game.remark


def test_say_again_repeats_the_instruction_alone(table):
    game = table("KH", banter=Banter.SOME)
    said, remark = game.say("draw"), game.remark
    assert remark and f"{game.say('say again')} {remark}" == said


def test_the_dial_turns_by_voice_and_is_remembered(table):
    def level():
        return table(banter=None).session.conversation.evening.banter

    assert level() == "some"
    table(banter=None).play("more banter -> Full commentary\nmore banter -> Full commentary")
    assert level() == "lots"
    table(banter=None).play("less talk -> occasional")
    assert level() == "some"
    game = table("KH", banter=Banter.LOTS).play("no banter -> Just the cards\nless talk -> Just the cards\ndraw")
    assert (game.remark, level()) == ("", "off")
    table(banter=Banter.LOTS)
    assert level() == "lots"


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("banter", [Banter.SOME, Banter.LOTS])
def test_remarks_only_ever_follow_what_the_plain_host_says(tmp_path, banter, seed):
    plain, game = Table(tmp_path / "plain", seed=seed), Table(tmp_path / "banter", seed=seed, banter=banter)
    cards, added, total = [], 0, len(plain.said)
    for line in Guests(plain, seed).play():
        game.say(line)
        added, total = added + len(game.remark), total + len(plain.said)
        assert game.state == plain.state
        if game.remark and not game.state["over"] and kind_of(game.remark) != "wake":
            assert game.said == f"{plain.said} {game.remark}" and game.state["expects"] == "draw"
            cards.append(52 - game.state["cards_left"])
        elif not game.remark and line != "@wait 60":  # the wake-up took the turn of one nudge
            assert game.said == plain.said
    assert cards
    if banter is Banter.SOME:
        assert all(later - earlier >= 3 for earlier, later in pairwise(cards)) and added <= total / 4


def test_no_remark_comes_twice_in_three_games_though_the_host_is_switched_off_between(table, monkeypatch):
    games = []
    monkeypatch.setattr(
        "host.narrate.remarks.in_sentences",
        lambda wording, **facts: [Say(wording)] * bool(in_sentences(wording, **facts)),
    )
    for _ in range(4):
        game = table(banter=Banter.LOTS)
        games.append(
            [part.text for _ in Guests(game, 1).play() for part in game.speech if getattr(part, "text", "") in LINES]
        )
    for three in (games[:3], games[1:]):
        heard = [wording for each in three for wording in each]
        assert len(set(heard)) == len(heard) > 30


def test_a_seed_gives_the_same_remarks(tmp_path):
    first, second = (Table(tmp_path / home, banter=Banter.LOTS) for home in "ab")
    assert [first.said for _ in Guests(first, 2).play()] == [second.said for _ in Guests(second, 2).play()]


def test_nobody_who_has_left_the_table_is_talked_about(table):
    game = table("5H,3H,5S", players="Ann,Ben,Cy,Di", banter=Banter.LOTS)
    game.say("rules", "draw", "Ann's away", "draw", "draw")
    assert "Ann" not in game.said
