"""Every command of the game, spoken where it makes sense. It is right if it does what the same words do typed."""

from collections import Counter

from tests.benchmarks.scenes.stage import recorded
from tests.speech import VOICES, spoken

ROUND = ("9H", "draw", "light", "night")
# The deck and what has been typed, and then the commands.
COMMANDS = {
    ("3H",): "draw; okay, draw; draw a card; rules; what is a seven; whose turn; status; score; house rules; help; "
    "pause; new game; end game; Eve joins after Ben; Ben leaves; Ben's away; Ben is on water; louder; quieter; "
    "faster; slower; classic rules; Jacks are never have I ever; we have cards; Ben is with the guys",
    ("3H", "draw"): "explain; say again; undo; Ann broke the ring",
    ("3H", "pause"): "resume",
    ("3H", "Ben's away"): "Ben's back",
    ("3H", "end game"): "yes; no",
    ("3H", "we have cards"): "seven of hearts; queen; ten of clubs",
    ("3H", "we have a can"): "Ben opened the can",
    ("2H", "draw"): "Ben; um, Dina; I pick Omar; skip",
    ("4H", "draw"): "Ben was last",
    ("4H", "draw", "Ben was last"): "objection; that was Cy",
    ("5H", "draw"): "thumb Ben",
    ("QH", "draw"): "Ben answered",
    ("KH", "draw"): "I poured half",
    ("JH,JS", "draw", "no pointing"): "Ben broke the rule",
    ("JH,JS", "draw", "no pointing", "draw"): "cancel rule one",
    ("JH", "Jacks are never have I ever", "draw"): "never have I ever been to Spain; Dina has",
    ("9H", "draw"): "you pick",
    ROUND: "pass; I give up; challenge; that's a repeat; Ben drinks",
}


def commands(stage):
    count, missed = Counter(), Counter()
    for (deck, *typed), wordings in COMMANDS.items():
        for text in wordings.split("; "):
            reference = stage.table(deck, *typed)
            before = reference.state
            wanted = reference.say(text), reference.state
            for voice in VOICES:
                table = stage.table(deck, *typed)
                outcome = "first_try" if (stage.play(table, spoken(text, voice)), table.state) == wanted else "missed"
                if (table.state["question"] or {}).get("kind") == "said":
                    table.say("yes")
                    outcome = "after_a_question" if table.state == wanted[1] else "missed"
                elif outcome == "missed" and table.state not in (before, wanted[1]):
                    outcome = "wrong_move"
                count.update(["trials", outcome])
                missed[text] += outcome in ("missed", "wrong_move")
    stage.notes["often_missed"] = [text for text, times in missed.items() if times > 1]
    return count


def real_cards(stage):
    """The two recordings that name one card, from several seats."""
    count = Counter()
    for text, card in [("seven of clubs", "7C"), ("ten of clubs", "10C")] * 6:
        table = stage.table("", physical_deck=True)
        stage.play(table, recorded("cards", text)[0].samples())
        asked = (table.state["question"] or {}).get("text") == text
        outcomes = {card: "first_try", None: "after_a_question" if asked else "missed"}
        count.update(["trials", outcomes.get(table.state["card"], "wrong_move")])
    return count
