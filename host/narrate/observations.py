"""What the host notices when something has just happened. Each watcher gives its best observation first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from host.game.cards import DECK, RANKS, SUITS
from host.game.moves import UNHEARD
from host.game.play import Event
from host.game.rules import RULES, rules_on
from host.game.state import State
from host.lang.en.grammar import plural, times
from host.narrate import cards
from host.narrate.history import LOSSES, History, Observation, Round, noticed, who

RALLY = 7  # fair answers
RECORD = 4  # likewise: fewer is no record, whatever came before
FORGOTTEN = 7  # cards since a master last caught anyone
SHORT_REIGN = 2  # cards
UNBROKEN = 12  # cards since a rule was made, with no breach reported
REMIND_AFTER = 5  # cards since a rule was made or broken
LONGEST_QUOTE = 30  # characters of a player's word or topic
LONGEST_RULE = 60  # characters of a rule that is read out again
HOW_LOST = {"lost-no-rhyme": "no-rhyme", "lost-time": "out-of-time", "lost-pass": "gave-up"}
Noticed = Iterator[Observation]


@dataclass(frozen=True)
class Moment:
    state: State
    history: History
    earlier: list[Round]  # those of tonight's earlier games


def news(events: list[Event], now: Moment) -> Noticed:
    for event in events:
        if watcher := WATCHERS.get(event.kind):
            yield from watcher(event, now)


def background(now: Moment) -> Noticed:
    """What has been true for a while, and can be said after any card."""
    state, history, card = now.state, now.history, len(now.history.cards)
    for reign in history.reigns:
        kind = {"thumb": "forgotten-thumb", "answered": "forgotten-question"}.get(str(RULES[reign.role].role))
        if kind and not reign.ended and (idle := card - max(reign.began, reign.used)) >= FORGOTTEN:
            yield noticed(kind, player=reign.player, role=cards.title(state.book, reign.role), count=idle)
    mentions = [each.number for each, _ in history.dated("rule-made", "broke-rule", "several-broke-rule")]
    if state.house_rules and (quiet := card - mentions[-1]) >= REMIND_AFTER:
        number = card % len(state.house_rules)
        rule = state.house_rules[number]
        if len(rule.text) <= LONGEST_RULE:
            yield noticed("reminder", number=number + 1, player=rule.player, recite=rule)
        if quiet >= UNBROKEN and not history.happened("broke-rule", "several-broke-rule"):
            yield noticed("unbroken", player=rule.player, count=quiet)
    if card == len(DECK) // 2:
        yield noticed("halfway")


def quoted(text: object) -> str:
    """A player's words, if they were made out and are short enough to say again."""
    return text if isinstance(text, str) and text != UNHEARD and len(text) <= LONGEST_QUOTE else ""


def _lost(event: Event, now: Moment) -> Noticed:
    *before, this = now.history.rounds
    tonight, player = [*now.earlier, *before], this.loser
    facts = {"player": player, "topic": quoted(this.topic), "count": this.count}
    streak = len(list(takewhile(lambda each: each.loser == player, reversed(now.history.rounds))))
    best = max((max(each.count, len(each.answers)) for each in tonight), default=0)
    if streak >= 3:
        yield noticed("lost-three", streak=streak, **facts)
    if best and this.count > best and this.count >= RECORD:
        yield noticed("record", best=best, **facts)
    if this.count >= RALLY:
        yield noticed("rally-rhyme" if this.rhyming else "rally-categories", **facts)
    if event.kind == "lost-repeat" and (first := event.facts["first"]):
        yield noticed("own-repeat" if first == player else "repeat", first=first, **facts)
    if streak == 2:
        yield noticed("lost-two", **facts)
    if event.kind == "lost-by-table":  # the host followed only part of it
        return
    if this.opener == player and this.count < RALLY:
        yield noticed("own-topic", **facts)
    if this.opener and not this.count:
        yield noticed("no-answers")
    survived = sum(any(said.player == player for said in each.answers) for each in before)
    if survived >= 4 and all(each.loser != player for each in before):
        yield noticed("first-loss", survived=len(before), **facts)
    if this.topic and this.topic.casefold() in (each.topic.casefold() for each in tonight):
        yield noticed("topic-again", **facts)
    if event.kind == "lost-challenged":
        yield noticed("challenged", **facts)
    if event.kind in HOW_LOST:
        yield noticed(HOW_LOST[event.kind], text=quoted(event.facts.get("text")), **facts)


def _chose(event: Event, now: Moment) -> Noticed:
    choices = now.history.choices
    if not choices or choices[-1].card != len(now.history.cards):
        return
    *before, (card, player, other) = choices
    facts = {"player": player, "other": other}
    if player == other:
        yield noticed("chose-self", **facts)
        return
    between = [each for each in before if {each.player, each.other} == {player, other}]
    if between and between[-1].player == other:
        ago = card - between[-1].card
        yield noticed("revenge" if len(between) == 1 else "feud", ago=ago if ago > 1 else 0, **facts)
    elif between:
        yield noticed("same-target", **facts)
    if (other, player) in now.state.mates:
        yield noticed("backfired", **facts)
    elif (player, other) in now.state.mates:
        yield noticed("chose-mate", **facts)
    if not between:
        yield noticed("chose", **facts)


def _mated(event: Event, now: Moment) -> Noticed:
    *before, (_, player, other) = now.history.mates
    facts = {"player": player, "other": other}
    former = next((each.other for each in reversed(before) if each.player == player), "")
    if former == other:
        yield noticed("mate-again", **facts)
    elif any((each.player, each.other) == (other, player) for each in before):
        yield noticed("mate-returned", **facts)
    elif former and (player, former) not in now.state.mates:
        yield noticed("mate-replaced", former=former, **facts)
    else:
        yield noticed("mate", **facts)


def _rule(event: Event, now: Moment) -> Noticed:
    player, reigns = who(event), now.history.reigns
    theirs = [each for each in reigns if each.role == event.facts["rule"]]
    if len(theirs) > 1 and (last := theirs[-2]).ended == theirs[-1].began:
        length = last.ended - last.began
        if last.player == player:
            yield noticed("role-kept", player=player)
            return
        if length <= SHORT_REIGN:
            yield noticed("short-reign", former=last.player)
        elif length >= FORGOTTEN and not last.used:
            yield noticed("idle-reign", former=last.player, count=length)
    if theirs and sum(each.player == player and not each.ended for each in reigns) == 2:
        yield noticed("two-roles", player=player)


def _drew(event: Event, now: Moment) -> Noticed:
    drawn, rules = now.history.cards, rules_on(now.state)
    this = drawn[-1]
    if any(rule.cup for rule in rules):
        return
    facts = {"player": this.drawer, "rank": RANKS[this.rank], "ranks": plural(RANKS[this.rank])}
    run = len(list(takewhile(lambda each: each.rank == this.rank, reversed(drawn))))
    alike = [each.drawer for each in drawn if each.rank == this.rank]
    if run in (2, 3):
        yield noticed("rank-twice" if run == 2 else "rank-thrice", **facts)
    if alike.count(this.drawer) == 3:
        yield noticed("same-card", **facts)
    if len(alike) == len(SUITS):
        yield noticed("last-of-rank", **facts)
    if any(rule.drinks == "everyone" for rule in rules):
        yield noticed("everyone")


def _caught(event: Event, now: Moment) -> Noticed:
    player, card = who(event), now.history.cards[-1]
    count = sum(who(each) == player for each in now.history.happened(event.kind))
    kind = "last" if event.kind == "was-last" else "answered"
    if count >= (3 if kind == "last" else 2):
        yield noticed(f"{kind}-again", player=player, times=times(count))
    if kind == "last" and player == card.drawer and now.state.ruling and now.state.ruling.report:
        yield noticed("last-on-own-card", player=player)
    yield noticed(kind, player=player)


def _legislated(event: Event, now: Moment) -> Noticed:
    if (count := len(now.state.house_rules)) >= 3:
        yield noticed("many-rules", count=count)
    yield noticed("rule-made", player=who(event))


def _broke(event: Event, now: Moment) -> Noticed:
    """A report does not say which rule, so it is their own only if they made every one."""
    player, rules = who(event), now.state.house_rules
    makers = {rule.player for rule in rules}
    count = sum(who(each) == player for each in now.history.happened("broke-rule"))
    if makers == {player}:
        yield noticed("broke-own-rule", player=player)
    if len(rules) == 1 and any(each.kind == "rule-made" for each in now.history.cards[-1].events):
        yield noticed("broke-at-once", player=player)
    if count >= 2:
        yield noticed("broke-again", player=player, times=times(count))
    if player in makers and len(makers) > 1:
        yield noticed("lawmaker-broke", player=player)


def _overturned(event: Event, now: Moment) -> Noticed:
    count = len(now.history.happened("overturned"))
    yield noticed("overturned" if count == 1 else "overturned-again", player=who(event), times=times(count))


def _just(kind: str) -> Callable[[Event, Moment], Noticed]:
    return lambda event, now: iter([noticed(kind, player=event.facts.get("player"))])


WATCHERS: dict[str, Callable[[Event, Moment], Noticed]] = {
    **dict.fromkeys(LOSSES, _lost),
    **dict.fromkeys(("chosen", "given-both"), _chose),
    **dict.fromkeys(("mates", "mutual-mates"), _mated),
    **dict.fromkeys(("was-last", "answered-question"), _caught),
    **{kind: _just(kind) for kind in ("rule-cancelled", "joined", "back")},
    "rule": _rule,
    "drew": _drew,
    "rule-made": _legislated,
    "broke-rule": _broke,
    "several-broke-rule": _just("several-broke"),
    "overturned": _overturned,
}
