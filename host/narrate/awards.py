"""Who has earned a mention in the recap. Never for drinking."""

from collections import Counter
from collections.abc import Iterable, Iterator

from host.game.state import State
from host.lang.en.grammar import times
from host.narrate import cards
from host.narrate.history import History, Observation, noticed, who
from host.narrate.observations import RECORD, quoted

ENOUGH_ROUNDS = 3  # for being unbeaten to mean something
LONG_REIGN = 12  # cards


def awards(history: History, state: State) -> Iterator[Observation]:
    """The best first."""
    rounds = [each for each in history.rounds if each.loser]
    rhymes = [(said, each) for each in history.rounds if each.rhyming for said in each.answers if quoted(said.text)]
    if len(rhymes) > 1:
        said, played = max(rhymes, key=lambda rhyme: len(rhyme[0].text))
        yield noticed("award-rhyme", player=said.player, text=said.text, topic=quoted(played.topic))
    if rounds and (longest := max(rounds, key=lambda each: each.count)).count >= RECORD:
        yield noticed("award-rally", topic=quoted(longest.topic), count=longest.count, loser=longest.loser)
    for player, count in _leader(map(who, history.happened("overturned"))):
        yield noticed("award-appeals", player=player, times=times(count))
    played_in = Counter(name for each in rounds for name in {each.opener, *(said.player for said in each.answers)})
    unbeaten = set(state.names) - {each.loser for each in rounds}
    if len(unbeaten) == 1 and played_in[player := unbeaten.pop()] >= ENOUGH_ROUNDS:
        yield noticed("award-unbeaten", player=player, count=len(rounds))
    for player, count in _leader(rule.player for rule in state.house_rules):
        if count > 1:
            yield noticed("award-law", player=player, count=count)
    lengths = [(each.ended or len(history.cards)) - each.began for each in history.reigns]
    if (length := max(lengths, default=0)) >= LONG_REIGN and lengths.count(length) == 1:
        reign = history.reigns[lengths.index(length)]
        yield noticed("award-reign", player=reign.player, role=cards.title(state.book, reign.role), count=length)


def _leader(names: Iterable[str]) -> list[tuple[str, int]]:
    top = Counter(names).most_common(2)
    return top[:1] if len(top) == 1 or (top and top[0][1] > top[1][1]) else []
