"""What the last exchange and the game's state add to any reading, whoever proposed it."""

from dataclasses import replace

from host.game import moves
from host.game.moves import Question
from host.lang.en.commands import COMMANDS
from host.lang.en.rhyme import homophones
from host.tuning import Priors
from host.understand.commands import act_on, allowed
from host.understand.reading import COMMAND, TRANSCRIPT, Intent, Reading, Readings, each_with, either, nats
from host.understand.situation import Situation
from host.understand.stakes import costly, refused
from host.understand.transcript import in_words

RHYMES_TOO = "it is a command, and it rhymes"


def in_context(readings: Readings, now: Situation) -> Readings:
    return [each for reading in readings for each in _in_context(_tried_again(reading, now), now)]


def _tried_again(reading: Reading, now: Situation) -> Reading:
    """Whoever is passed over says it again. That makes no drink surer."""
    soon, late = Priors.AGAIN_S
    earlier = [each for each in now.tries.passed_over if each.words == reading.words]
    chance = max((each.chance for each in earlier if soon < now.idle_s - each.idle_s < late), default=0)
    if not chance or reading.act is None or costly(reading.act):
        return reading
    return reading.but(fit=nats(1 + chance * Priors.DUE / Priors.LIKELY))


def _in_context(reading: Reading, now: Situation) -> Readings:
    act, question = reading.act, now.state.question
    if not isinstance(act, moves.Move):
        return [reading]
    asked_about = question and question.kind is Question.SAID and act == question.yes
    if asked_about and not isinstance(act, moves.Open | moves.Join):  # said twice, it is a yes
        doubt = reading.doubt * (TRANSCRIPT in reading.features)
        return [replace(reading, act=moves.Reply(True), doubt=doubt).but(fit=nats(Priors.DUE / Priors.LIKELY))]
    if isinstance(act, moves.Answer):
        return _two_ways(reading, act, now)
    if isinstance(act, moves.Open) and act.heard and (kept := _kept_command(act.topic, True, now)):
        return [replace(reading, act=kept[1], words=kept[0], doubt="")]  # by ear, "paws" opens no round
    if COMMAND in reading.features and now.tries.rejected and in_words(act, "") in now.tries.rejected:
        return [reading.but(fit=nats(Priors.LIKELY))]  # the table has said no to it once
    return [reading.but("would be refused" * (refused(act, now) and not now.state.paused))]


def _two_ways(reading: Reading, answer: moves.Answer, now: Situation) -> Readings:
    """Such a command may also rhyme, as "pause" does with "jaws"."""
    if not now.state.tasks[0].rhyming or not (kept := _kept_command(answer.text, bool(answer.heard), now)):
        return [reading]
    word, move = kept
    if answer.foul:
        return [replace(reading, act=move, words=word)]
    ways = [replace(each, words=word) for each in either(move, answer, RHYMES_TOO)]
    return each_with(ways, RHYMES_TOO, fit=reading.fit, features=reading.features)


def _kept_command(text: str, by_ear: bool, now: Situation) -> tuple[str, moves.Move] | None:
    """The word and the move, if it is a command that a table must always be able to give."""
    for word, key in now.phrasebook.own_words.items():
        if COMMANDS[key].keeps_word == "always" and (text == word or (by_ear and homophones(text, word))):
            move = act_on(Intent(key), now) if key in allowed(now) else None
            return (word, move) if isinstance(move, moves.Move) and not refused(move, now) else None
    return None
