"""The evening's story, from the game's log. It never ranks anyone by their drinks."""

from collections import Counter

from host.game.play import Event
from host.game.state import State
from host.lang.en.grammar import counted, times
from host.narrate.lines import Lines, Speech

WORTH_A_MENTION = 2  # answers in a round, or times that someone was last
LOSSES = tuple(f"lost-{how}" for how in ("repeat", "no-rhyme", "pass", "time", "challenged", "repeated", "by-table"))
# The events that cost one player a drink, which the table may overturn or hand to someone else.
RULINGS = (*LOSSES, "was-last", "broke-rule", "broke-ring", "answered-question", "chosen", "given-both")


def recap(lines: Lines, state: State, story: list[Event]) -> Speech:
    standing = _standing(story)

    def happened(*kinds: str) -> list[Event]:
        return [event for event in standing if event.kind in kinds]

    speech = lines.say("over")
    if state.drawn:
        speech += lines.say("recap-cards", cards=counted(len(state.drawn), "card"))
    if state.kings and state.book.options.centre == "cup":
        speech += lines.say("recap-pours", players=tuple(dict.fromkeys(pour.player for pour in state.kings)))
        for pour in state.kings:
            speech += lines.say("recap-pour-amount", player=pour.player, text=pour.amount) if pour.amount else []
    if not state.ending:  # or it has only just been announced
        for event in happened("cup", "cup-split")[-1:]:
            speech += lines.say("recap-cup", **event.facts)
    longest = max((event.facts for event in happened(*LOSSES)), key=lambda facts: int(str(facts["count"])), default={})
    if (count := int(str(longest.get("count", 0)))) >= WORTH_A_MENTION:
        speech += lines.say(f"recap-{longest['round']}", topic=longest["topic"], count=count, player=longest["player"])
    if made := len(happened("rule-made")) - len(happened("rule-struck")):
        breaches = len(happened("broke-rule", "several-broke-rule"))
        line = "recap-rules-broken" if breaches else "recap-rules-kept"
        speech += lines.say(line, rules=counted(made, "rule"), breaches=counted(breaches, "breach"))
    for player, count in Counter(event.facts["player"] for event in happened("was-last")).most_common(1):
        speech += lines.say("recap-last", player=player, times=times(count)) if count >= WORTH_A_MENTION else []
    if overturned := len(happened("overturned")):
        speech += lines.say("recap-overturned", times=times(overturned))
    return speech + lines.say("play-again")


def _standing(story: list[Event]) -> list[Event]:
    """The story with each ruling as the table left it."""
    events: list[Event] = []
    latest = None  # the ruling that an appeal would be against
    for event in story:
        if event.kind in RULINGS:
            latest = len(events)
        elif event.kind in ("confessed", "several-broke-rule"):  # no earlier ruling can be appealed after these
            latest = None
        elif event.kind == "drink-reassigned" and latest is not None:
            events[latest] = Event(events[latest].kind, events[latest].facts | {"player": event.facts["player"]})
        elif event.kind == "overturned" and latest is not None:
            del events[latest]
            latest = None
        events.append(event)
    return events
