"""Reads a sound as the commands whose wordings the ear has scored."""

import heapq
from collections import defaultdict
from math import exp

from host.evidence import ANYTHING, Evidence, Expectation, Heard
from host.game import moves
from host.game.moves import PENALTIES
from host.game.state import ROUND, Phase
from host.lang.en.accents import arguable
from host.lang.en.names import is_end_of, spoken_names
from host.lang.en.phrasing import CORRECTION, fillers
from host.lang.en.replies import leaning
from host.lang.en.text import normalise
from host.tuning import Looks, Priors, Segments, Words
from host.understand.commands import act_on, allowed, reading_of, round_takes
from host.understand.forbidden import out_of_place
from host.understand.odds import best
from host.understand.plain.sentence import sentence_in
from host.understand.reading import COMMAND, Intent, Reading, Readings, nats
from host.understand.situation import Situation
from host.understand.speech import familiar, names, talk
from host.understand.stakes import costly

JOINS = ("join", "join-after")
CALLED_FOR = {("draw", Phase.DRAW), ("pick", Phase.PLAYER)}


def readings(heard: Heard, evidence: Evidence, now: Situation) -> Readings:
    likely = allowed(now)
    weights: dict[Intent, float] = defaultdict(float)
    wordings: dict[Intent, str] = {}  # of each command, the one that fits best
    for wording, fit in sorted(evidence.phrases.items(), key=lambda pair: pair[1]):
        for intent, share in now.phrasebook.spoken.get(wording, ()):
            if intent.command in likely and not round_takes(wording, now):
                weights[intent] += fit * share * likely[intent.command]
                wordings[intent] = wording
    if now.owed is Phase.PLAYER:
        picks = {intent: wordings[intent] for intent in weights if intent.command == "pick"}
        lent = now.tries.lent_to({wording: weights[intent] for intent, wording in picks.items()})
        weights |= {intent: lent.get(wording, 0) for intent, wording in picks.items()}
    found = []
    for intent in heapq.nlargest(Looks.MOST_READINGS, weights, key=weights.__getitem__):
        reading = _weighed(intent, wordings[intent], weights[intent], heard, evidence, now)
        if ANYTHING not in reading.words:
            found.append(reading)
        elif intent == best(weights) and weights[intent] > Looks.HOPELESS * evidence.talk:  # it takes a second hearing
            found += _open_ended(intent, reading, heard, now)
    return found


def witnessed(reading: Reading, heard: Heard, now: Situation) -> Reading:
    """A costly command, held against the decoder's transcript. The decoder was not told what to expect."""
    act, question = reading.act, now.state.question
    if COMMAND not in reading.features:
        return reading
    if act == moves.Reply(True) and question and costly(question.yes):  # a refusal can pass for a yes and a filler
        written = heard.sound.transcribe()
        agreed = any(act_on(each, now) == act for each in now.phrasebook.read(written, allowed(now)))
        refused = leaning(normalise(written)) is False or (heard.seconds > Segments.LONGEST_WORD_S and not agreed)
        return reading.but(doubt="it may be a refusal, or a part of one" * (refused or heard.early > 1 / 2))
    if isinstance(act, PENALTIES) and " " in reading.words:  # the start of a name can be lost: Ann for Ben
        blamed = next(iter(sentence_in(reading.words, now).players), "")
        named = sentence_in(heard.sound.transcribe(), now).players
        rivals = named or [name for name in now.state.names if blamed not in ("", name) and is_end_of(blamed, name)]
        return reading.but(doubt="it may be another player" * bool(blamed and rivals and blamed not in named))
    return reading


def _weighed(intent: Intent, wording: str, weight: float, heard: Heard, evidence: Evidence, now: Situation) -> Reading:
    reading, fit, prior, task = (
        reading_of(intent, now),
        evidence.phrases[wording],
        allowed(now)[intent.command],
        now.state.task,
    )
    called_for = prior >= Priors.DUE or (intent.command, now.owed) in CALLED_FOR
    lone, reply = " " not in wording, isinstance(reading.act, moves.Reply)
    features = {
        COMMAND: 1,
        "command: prior": nats(prior / Priors.DUE) / 5,
        "command: several words": not lone,
        "command: open-ended": ANYTHING in wording,
        "command: a reply": reply,
        "command: a name": intent.command == "pick",
        "command: uncalled, chatty": (not called_for) * heard.talking,
        **talk.closeness(COMMAND if lone else "phrase", fit, heard, evidence),
    }
    doubt = reading.doubt
    if any(evidence.words.get(word, 0) > fit for word in out_of_place(now.state)):
        doubt = "a forbidden word fits better"  # and a table keeps slipping into it
    rival, known = max(evidence.words.values(), default=0), familiar.nats_for(wording, evidence, now)
    silent = heard.call is None and heard.level_db - heard.noise_db > Words.CLEAR_DB
    leeway = 2 if silent else Words.LOOK_ALIKE * exp(max(known, 0))
    if reading.act == moves.Draw() and rival > max(leeway * fit, Words.CLEAR_FIT):
        doubt = "another word was clearly said"  # a draw is so much expected that "jaw" would pass for it
    if lone and costly(reading.act) and task and task.opening:  # "pass" may be "bass", or a rhyme that was lost
        gives_up_in_talk = heard.call is not None and isinstance(reading.act, moves.Lose)
        answer = rival > fit or gives_up_in_talk or (task.rhyming and arguable(wording, task.opening.text))
        doubt = doubt or "it may be an answer" * answer
    return Reading(reading.act, nats(weight) + known, features, doubt, wording)


def _open_ended(intent: Intent, reading: Reading, heard: Heard, now: Situation) -> Readings:
    """A word or two and then anything at all fit many a sentence, so the transcript must have them too."""
    if intent.command == "correct":
        return [reading] if reading.words.startswith("no ") or CORRECTION.match(heard.sound.transcribe()) else []
    if intent.command not in JOINS:
        return [reading]
    if (now.owed in ROUND or heard.call is not None) and not now.phrasebook.read(heard.sound.transcribe(), JOINS):
        return []
    after, tail = intent.values[0] if intent.values else None, reading.words.removeprefix(ANYTHING).strip()
    listened_for = Expectation((), tuple(spoken_names()), leads=fillers("leads"), tails=((tail, 1.0),))
    listed = names.listed(heard.sound.weigh(listened_for).words, set(now.state.names))
    joins = [moves.Join(moves.Player(name), after) for name, _ in listed] + [moves.Invite(after)] * now.state.started
    return [Reading(move, reading.fit, reading.features, names.NEW, reading.words) for move in joins[:1]]
