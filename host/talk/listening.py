"""An utterance into an act. Act when sure, ask when not, and ignore what was not meant for the host."""

import re
from dataclasses import replace
from typing import NamedTuple

from host.game import moves
from host.game.cards import card_name
from host.talk import naming
from host.talk.commands import PENALTIES, act_on
from host.talk.english import best, normalised
from host.talk.expecting import priors, spoken_names
from host.talk.owed import SHORTEST_RULE_S
from host.talk.phrasebook import Intent, fillers
from host.talk.referee import unheard_answer
from host.talk.rhyming import ends_in_rhyme
from host.talk.situation import Act, Remark, Situation
from host.talk.tries import Tries
from host.talk.weighing import HOPELESS, WORD_S, Weights, fits_nothing, weigh
from host.words.evidence import ANYTHING, Expectation, Heard

# The chance above which the host acts: on what costs nothing, on a move, and on a move that costs someone a drink.
SURE_REQUEST, SURE_MOVE, SURE_PENALTY = 0.75, 0.8, 0.96
SURE_REPLY, SURE_REPLY_AGAINST = 0.6, 0.95  # a yes or no, in the player's favour and not
WORTH_ASKING = 0.3
WORTH_A_WORD = 0.85  # how near a voice must be for the host to ask what it said
# Against the best English word. Below these a command is at most asked about, however much it is expected.
POOR_FIT, POOR_FIT_PENALTY = 0.005, 0.04
BEST_FIT = 0.9  # for a penalty in a round, where "bass" may really have been said, and not "pass"
LEAST_RIVAL = 0.1  # a lone word that fits worse than this was probably none that the host knows
AGREEMENT = 1000  # what it does to the odds on a sentence when the decoder writes down the same
GIVEN = 0.5  # that an answer was given at all
LONGEST_COMMAND_S = 4.0
FAINTEST_DB = 4  # above the noise. A party has many such swells, and each would cost as much time as a word
_CORRECTION = re.compile(r"^\W*(?:no\W+)?i (?:said|meant)\W*", re.IGNORECASE)


class Understanding(NamedTuple):
    act: Act
    was_speech: bool = False  # and not a filler or a noise


def worth_weighing(heard: Heard, now: Situation) -> bool:
    if heard.level_db - heard.noise_db < FAINTEST_DB:
        return False
    return (
        heard.seconds <= LONGEST_COMMAND_S or now.owed in ("rule", "statement") or isinstance(now.last, moves.MakeRule)
    )


def listen(heard: Heard, now: Situation, near: float, tries: Tries) -> Understanding:
    if not worth_weighing(heard, now):
        return Understanding(None, was_speech=True)
    weights = weigh(heard, now, near, tries)
    owed, total = weights.owed, weights.total
    if owed.weight > GIVEN * total:
        act = owed.act(total - owed.weight)
    else:
        act = _likeliest_command(weights, heard, now, near, tries)
        # A word that sounds like a command, but too little to act on, is still an answer.
        rest = total - sum(weights.commands.values())
        if act is None and now.owed in ("word", "answer") and not now.state.question and owed.weight > GIVEN * rest:
            act = owed.act(total - owed.weight) if owed.weight > WORTH_ASKING / 2 * total else None
    if weights.one_word and weights.talk > weights.noise:
        # The whole table is waiting for a name, so a poor guess is better than silence.
        if now.owed == "player" and not now.state.table_referees and (act is None or isinstance(act, moves.Ask)):
            act = _likeliest_player(weights.commands, total, now, tries) or act
        if now.owed == "name" and act is None and not now.state.question and heard.seconds > WORD_S / 4:
            act = owed.act(total) if owed.weight > HOPELESS * total else Remark("name-again")
        # "Acrobat" and "top hat" are in no lexicon. Ignoring one would credit the next answer to the wrong player.
        if act is None and _unknown_rhyme(weights, now):
            act = moves.Ask("answered", yes=unheard_answer())
    was_speech = weights.talk + owed.weight > weights.noise and heard.seconds > WORD_S / 2
    return Understanding(act, was_speech)


def without_correction(heard: Heard) -> Heard:
    """The same utterance, to be heard as what follows "no, I said"."""
    leads = tuple((f"{no}i {verb}", 1.0) for no in ("no ", "") for verb in ("said", "meant"))
    return replace(
        heard,
        weigh=lambda expected: heard.weigh(replace(expected, leads=leads)),
        transcribe=lambda: _CORRECTION.sub("", heard.transcribe()),
        seconds=max(heard.seconds - 0.7, SHORTEST_RULE_S),
    )


def _unknown_rhyme(weights: Weights, now: Situation) -> bool:
    task, evidence = now.state.task, weights.evidence
    if now.owed != "answer" or now.state.question or not task or task.rule != "rhyme" or not task.opening:
        return False
    return fits_nothing(evidence) and ends_in_rhyme(evidence.sound, task.opening.text)


def _likeliest_command(weights: Weights, heard: Heard, now: Situation, near: float, tries: Tries) -> Act:
    if not weights.commands:
        return None
    intent, evidence = best(weights.commands), weights.evidence
    wording, chance = weights.wordings[intent], weights.commands[intent] / weights.total
    rival = max([*evidence.words.values(), 0 if " " in wording else LEAST_RIVAL])
    # Amid talk, or from far off, it must fit better still.
    if evidence.phrases[wording] < min(_least_fit(act_on(intent, now), now) / max(near, 1e-9), BEST_FIT) * rival:
        chance = min(chance, SURE_REQUEST)
    sentence = " " in wording and ANYTHING not in wording and near > 0.5
    if sentence and HOPELESS**2 < chance < SURE_PENALTY and _written_the_same(intent, heard, now):
        chance = chance * AGREEMENT / (chance * AGREEMENT + 1 - chance)
    act = _command(intent, wording, chance, heard, now, tries)
    asks = isinstance(act, Remark) or (isinstance(act, moves.Ask) and act.kind == "said")
    return None if asks and near < WORTH_A_WORD else act


def _least_fit(act: Act, now: Situation) -> float:
    if isinstance(act, moves.Reply):
        return 0
    if not isinstance(act, PENALTIES):
        return POOR_FIT
    return BEST_FIT if now.owed == "answer" and not now.state.question else POOR_FIT_PENALTY


def _written_the_same(intent: Intent, heard: Heard, now: Situation) -> bool:
    """The decoder is at its best on a sentence, and was not told what to expect."""
    return any(
        act_on(each, now) == act_on(intent, now) for each in now.phrasebook.read(heard.transcribe(), priors(now))
    )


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
    """Each try adds to the last."""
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
