"""The evening's story, from the game's log. It never ranks anyone by their drinks."""

from collections import Counter

from host.game.play import Event
from host.game.state import State
from host.talk.lines import Lines, Speech, counted

WORTH_A_MENTION = 2  # answers in a round, or times that someone was last


def recap(lines: Lines, state: State, story: list[Event]) -> Speech:
    def happened(*kinds: str) -> list[Event]:
        return [event for event in story if event.kind in kinds]

    speech = lines.say("over") + lines.say("recap-cards", cards=counted(len(state.drawn), "card").capitalize())
    if state.kings and state.book.options.centre == "cup":
        speech += lines.say("recap-pours", players=tuple(dict.fromkeys(pour.player for pour in state.kings)))
        for pour in state.kings:
            speech += lines.say("recap-pour-amount", player=pour.player, text=pour.amount) if pour.amount else []
    for event in happened("cup", "cup-split")[-1:]:
        speech += lines.say("recap-cup", **event.facts)
    # A round that went on after an objection ended more than once, and the last ending stands.
    rounds = {event.facts["topic"]: event.facts for event in story if event.kind.startswith("lost-")}.values()
    longest = max(rounds, key=lambda facts: int(str(facts["count"])), default=None)
    if longest and (count := int(str(longest["count"]))) >= WORTH_A_MENTION:
        topic = f"rhymes with {longest['topic']}" if longest["round"] == "rhyme" else longest["topic"]
        speech += lines.say("recap-round", topic=topic, answers=counted(count, "answer"), player=longest["player"])
    if state.house_rules:
        breaches = counted(len(happened("broke-rule")), "breach", "breaches")
        speech += lines.say("recap-rules", rules=counted(len(state.house_rules), "rule"), breaches=breaches)
    for player, times in Counter(event.facts["player"] for event in happened("was-last")).most_common(1):
        speech += lines.say("recap-last", player=player, count=times) if times >= WORTH_A_MENTION else []
    if overturned := len(happened("overturned")):
        speech += lines.say("recap-overturned", times="once" if overturned == 1 else f"{overturned} times")
    return speech + lines.say("play-again")
