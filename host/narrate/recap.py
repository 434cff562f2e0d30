"""The evening's story, from the game's log. It never ranks anyone by their drinks."""

from collections import Counter

from host.game.play import Event
from host.game.state import State
from host.lang.en.grammar import counted, times
from host.narrate.history import LOSSES, History
from host.narrate.lines import Lines, Speech

WORTH_A_MENTION = 2  # answers in a round, or times that someone was last


def climax(lines: Lines, story: list[Event]) -> Speech:
    """Who drinks the cup or the can, until the next card."""
    for event in reversed(story):
        if event.kind in ("cup", "cup-split", "opened-can"):
            return lines.say(event.kind, **event.facts)
        if event.kind == "drew":
            break
    return []


def recap(lines: Lines, state: State, story: list[Event], awards: dict[str, Speech]) -> Speech:
    happened = History(story).happened
    speech = lines.say("over")
    if state.drawn:
        speech += lines.say("recap-cards", cards=counted(len(state.drawn), "card"))
    if state.kings and state.book.options.centre == "cup":
        speech += lines.say("recap-pours", players=tuple(dict.fromkeys(pour.player for pour in state.kings)))
        for pour in state.kings:
            speech += lines.say("recap-pour-amount", player=pour.player, text=pour.amount) if pour.amount else []
    for event in happened("cup", "cup-split")[-1:]:
        speech += lines.say("recap-cup", **event.facts)
    for event in happened("opened-can")[-1:]:
        speech += lines.say("recap-can", **event.facts)
    longest = max((event.facts for event in happened(*LOSSES)), key=lambda facts: int(str(facts["count"])), default={})
    if (count := int(str(longest.get("count", 0)))) >= WORTH_A_MENTION and "award-rally" not in awards:
        speech += lines.say(f"recap-{longest['round']}", topic=longest["topic"], count=count, player=longest["player"])
    if made := len(happened("rule-made")) - len(happened("rule-struck")):
        breaches = len(happened("broke-rule", "several-broke-rule"))
        line = "recap-rules-broken" if breaches else "recap-rules-kept"
        speech += lines.say(line, rules=counted(made, "rule"), breaches=counted(breaches, "breach"))
    for player, count in Counter(event.facts["player"] for event in happened("was-last")).most_common(1):
        speech += lines.say("recap-last", player=player, times=times(count)) if count >= WORTH_A_MENTION else []
    if overturned := len(happened("overturned")):
        speech += lines.say("recap-overturned", times=times(overturned))
    return speech + [part for award in awards.values() for part in award] + lines.say("play-again")
