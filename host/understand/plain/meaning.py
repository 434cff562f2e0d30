"""What one of the classifier's labels may mean: the shape of that, and its two commonest kinds."""

from collections.abc import Callable

from host.understand.commands import command
from host.understand.plain.sentence import Sentence
from host.understand.reading import Readings, each_with
from host.understand.situation import Situation

Meaning = Callable[[Sentence, slice, Situation], Readings]  # the slice is the sentence's core
# What the game knows for a reading or against it, beyond the words.
BORNE_OUT, TIMELY, AMBIGUOUS, UNLIKELY = "borne out", "timely", "ambiguous", "unlikely"


def bare_command(key: str, *values: str) -> Meaning:
    return lambda sentence, core, now: command(key, now, *values)


def of_a_player(key: str) -> Meaning:
    def meaning(sentence: Sentence, core: slice, now: Situation) -> Readings:
        names = sentence.meant()
        doubt = "two players are named" * (len(names) > 1)
        return each_with(command(key, now, names[0]), AMBIGUOUS * (len(names) > 1), doubt=doubt) if names else []

    return meaning
