"""An utterance into an act: the ear's evidence, weighed by what the game expects. Act when sure, ask when not."""

import math
import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from host.game import moves
from host.game.cards import card_name
from host.talk import naming
from host.talk.commands import act_on
from host.talk.english import best, in_talk, normalised
from host.talk.expecting import REMARKS, expectation, priors, spoken_names
from host.talk.owed import SHORTEST_RULE_S, read_as_owed
from host.talk.phrasebook import Intent, fillers
from host.talk.rhyming import is_answer_not_command
from host.talk.situation import Act, Remark, Situation
from host.talk.tries import Tries
from host.words.evidence import ANYTHING, Evidence, Expectation, Heard

# What else a sound may be. Raising one ignores more of it, and more players too.
TALK, NOISE, REMARK = 1.0, 0.01, 0.02
OPENING_REMARK = 0.05
# A lone word that is not for the host, and the same while the table waits for someone's answer.
LONE_WORD, CALLED_ON = 0.015, 0.002
FAR_WORD = 0.03  # voices across the room do not wait for anyone
# A short sound is a word of the lexicon far more often than anything else. That fades as it goes on.
SHORT_TALK, WORD_S, SENTENCE_S = 0.05, 0.8, 1.6
PHONE_S = 0.16
# The chance above which the host acts: on what costs nothing, on a move, and on a move that costs someone a drink.
SURE_REQUEST, SURE_MOVE, SURE_PENALTY = 0.75, 0.8, 0.96
SURE_REPLY, SURE_REPLY_AGAINST = 0.6, 0.95  # a yes or no, in the player's favour and not
WORTH_ASKING = 0.3
WORTH_A_WORD = 0.85  # how near a voice must be for the host to ask what it said
POOR_FIT = 0.01  # against the best English word. Below it a penalty is asked about, however much it is expected
# Between these two, a word gets a second opinion, which takes several times as long as the first.
HOPELESS, SETTLED = 0.003, 0.9
AGREEMENT = 1000  # what it does to the odds on a sentence when the decoder writes down the same
DISTRUST = 0.35  # of a command that fits worse than some English word does. Higher rejects look-alikes, and accents
GIVEN = 0.5  # that an answer was given at all
LONGEST_COMMAND_S = 4.0
PENALTIES = (moves.Choose, moves.Report, moves.Lose, moves.Reassign, moves.Leave, moves.UseBook, moves.Undo)
_CORRECTION = re.compile(r"^\W*(?:no\W+)?i (?:said|meant)\W*", re.IGNORECASE)


class Understanding(NamedTuple):
    act: Act
    was_speech: bool = False  # at the table, and not a filler or a noise


def worth_weighing(heard: Heard, now: Situation) -> bool:
    return (
        heard.seconds <= LONGEST_COMMAND_S or now.owed in ("rule", "statement") or isinstance(now.last, moves.MakeRule)
    )


def listen(heard: Heard, now: Situation, near: float, tries: Tries) -> Understanding:
    if not worth_weighing(heard, now):
        return Understanding(None, was_speech=True)
    expected = expectation(now)
    for careful in (False, True):
        evidence = heard.weigh(replace(expected, careful=careful))
        commands, wordings = _commands(evidence, now)
        owed = read_as_owed(heard, evidence, expected, now, tries)
        talk, noise = _talk(heard, evidence, now, near), NOISE * evidence.noise
        for_the_host = sum(commands.values()) + owed.weight
        # Weighing the others up is the same as weighing down all that was meant for the host.
        total = for_the_host + (talk + noise) / max(near, 1e-9) + 1e-300
        settled = max([owed.likeliest, *commands.values()]) > SETTLED * total
        if settled or for_the_host < HOPELESS * total or near < 0.5 or _length_s(heard, evidence) > SENTENCE_S:
            break
    if owed.weight > GIVEN * total:
        act = owed.act(total - owed.weight)
    elif commands:
        intent = best(commands)
        chance, fit = commands[intent] / total, evidence.phrases[wordings[intent]]
        if fit < POOR_FIT * max(evidence.words.values(), default=0) and isinstance(act_on(intent, now), PENALTIES):
            chance = min(chance, SURE_REQUEST)
        sentence = " " in wordings[intent] and ANYTHING not in wordings[intent] and near > 0.5
        if sentence and HOPELESS**2 < chance < SURE_PENALTY and _written_the_same(intent, heard, now):
            chance = chance * AGREEMENT / (chance * AGREEMENT + 1 - chance)
        act = _command(intent, wordings[intent], chance, heard, now, tries)
        if near < WORTH_A_WORD and (isinstance(act, Remark) or (isinstance(act, moves.Ask) and act.kind == "said")):
            act = None
    else:
        act = None
    name_owed = now.owed == "player" and not now.state.table_referees
    lone_word = near > 0.5 and _length_s(heard, evidence) < SENTENCE_S and talk > noise
    if name_owed and lone_word and (act is None or isinstance(act, moves.Ask)):
        act = _likeliest_player(commands, total, now, tries) or act
    if now.owed == "name" and lone_word and act is None and not now.state.question and heard.seconds > WORD_S / 4:
        act = owed.act(total) if owed.weight > HOPELESS * total else Remark("name-again")
    return Understanding(act, was_speech=near > 0.5 and talk + owed.weight > noise and heard.seconds > WORD_S / 2)


def without_correction(heard: Heard) -> Heard:
    """The same utterance, to be heard as what follows "no, I said"."""
    leads = tuple((f"{no}i {verb}", 1.0) for no in ("no ", "") for verb in ("said", "meant"))
    return replace(
        heard,
        weigh=lambda expected: heard.weigh(replace(expected, leads=leads)),
        transcribe=lambda: _CORRECTION.sub("", heard.transcribe()),
        seconds=max(heard.seconds - 0.7, SHORTEST_RULE_S),
    )


def _commands(evidence: Evidence, now: Situation) -> tuple[dict[Intent, float], dict[Intent, str]]:
    """The weight of each command, and the wording of it that fits best."""
    likely = priors(now)
    weights: dict[Intent, float] = defaultdict(float)
    wordings: dict[Intent, str] = {}
    # A name or a yes that the host has just asked for needs no such proof.
    rival = 0 if now.owed == "player" or now.state.question else max(evidence.words.values(), default=0)
    for sentence, fit in sorted(evidence.phrases.items(), key=lambda pair: pair[1]):
        for intent, share in now.phrasebook.spoken.get(sentence, ()):
            if intent.name in likely and not is_answer_not_command(sentence, now):
                weights[intent] += fit * share * likely[intent.name] * (fit / max(fit, rival)) ** DISTRUST
                wordings[intent] = sentence
    # "Ben was last" and "Ben drinks" may be one move, and should not split its vote.
    first: dict[str, Intent] = {}
    for intent in sorted(weights, key=weights.__getitem__, reverse=True)[:8]:
        same = first.setdefault(repr(act_on(intent, now)), intent)
        if same != intent:
            weights[same] += weights.pop(intent)
    return weights, wordings


def _written_the_same(intent: Intent, heard: Heard, now: Situation) -> bool:
    """The decoder is at its best on a sentence, and was not told what to expect."""
    return any(
        act_on(each, now) == act_on(intent, now) for each in now.phrasebook.read(heard.transcribe(), priors(now))
    )


def _length_s(heard: Heard, evidence: Evidence) -> float:
    """Voices behind a word draw the utterance out, but add no phones to it."""
    return min(heard.seconds, PHONE_S * len(evidence.sound)) if evidence.sound else heard.seconds


def _talk(heard: Heard, evidence: Evidence, now: Situation, near: float) -> float:
    english = in_talk()
    one_word = sum(fit * english.get(word, 0) for word, fit in evidence.words.items())
    remarks = sum(evidence.words.get(remark, 0) for remark in REMARKS) / len(REMARKS)
    if now.owed == "word" and not now.state.question:  # "nice" is as good a word as any to open with
        remarks *= OPENING_REMARK
    long = min(max((_length_s(heard, evidence) - WORD_S) / (SENTENCE_S - WORD_S), 0), 1)
    called_on = now.owed in ("word", "category", "answer", "name", "player") or now.state.question
    lone_word = (CALLED_ON if called_on else LONE_WORD) + FAR_WORD * (1 - near)
    return TALK * math.pow(lone_word * SHORT_TALK, 1 - long) * evidence.talk + lone_word * one_word + REMARK * remarks


def _command(intent: Intent, wording: str, chance: float, heard: Heard, now: Situation, tries: Tries) -> Act:
    act, question = act_on(intent, now), now.state.question
    if isinstance(act, moves.Reply) and question:
        favours = act.yes == question.default or not _costs(question.yes if act.yes else question.no)
        if chance > (SURE_REPLY if favours else SURE_REPLY_AGAINST):
            return act
        return Remark("once-more") if chance > WORTH_ASKING else None
    if act is None or isinstance(act, Intent | Remark | moves.Ask):
        if chance <= SURE_REQUEST:
            return None
        return _newcomer(intent, wording, heard, now) if intent.name in ("join", "join-after") else act
    text = _read_back(intent, wording)
    said_twice = question is not None and question.kind == "said" and question.yes == act and chance > SURE_REPLY
    if said_twice or chance > (SURE_PENALTY if isinstance(act, PENALTIES) else SURE_MOVE):
        return act
    free_to_ask = question is None or question.kind == "said"
    if chance > WORTH_ASKING and free_to_ask and text not in tries.rejected and ANYTHING not in text:
        return moves.Ask("said", text, yes=act)
    return None


def _likeliest_player(commands: dict[Intent, float], total: float, now: Situation, tries: Tries) -> Act:
    """The whole table is waiting for a name, so a poor guess is better than silence. Each try adds to the last."""
    named = {intent.values[0]: weight for intent, weight in commands.items() if intent.name == "pick"}
    if now.state.question or sum(named.values()) < max([HOPELESS * total, *commands.values()]) / 2:
        return None
    chances = normalised({name: chance for name, chance in tries.add(named).items() if name not in tries.rejected})
    if chances and chances[name := best(chances)] > WORTH_ASKING:
        return moves.Ask("said", name, yes=moves.Choose((name,)))
    return Remark("try-again")


def _costs(move: moves.Move | None) -> bool:
    return isinstance(move, (*PENALTIES, moves.End, moves.NewGame)) or (
        isinstance(move, moves.Answer) and bool(move.foul)
    )


def _read_back(intent: Intent, wording: str) -> str:
    if intent.name == "pick":
        return intent.values[0]
    if intent.name == "real-card":
        return card_name(intent.values[0]).lower()
    return "draw" if intent.name == "draw" and "draw" in wording.split() else wording


def _newcomer(intent: Intent, wording: str, heard: Heard, now: Situation) -> Act:
    """The name before "joins" is listened to again, among first names. It is always read back."""
    after = intent.values[0] if intent.values else None
    tail = wording.removeprefix(ANYTHING).strip()
    names = Expectation((), tuple(spoken_names()), leads=fillers("leads"), tails=((tail, 1.0),))
    player, _ = naming.guess(replace(heard.weigh(names), talk=0, sound=b""), set(now.state.names))
    invite = moves.Invite(after) if now.state.started else None
    if player is None:
        return moves.Ask("said", "someone joins", yes=invite) if invite else None
    return moves.Ask("said", player.name, yes=naming.join(player, now.state, after), no=invite)
