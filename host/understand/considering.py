"""Read, weigh, decide. While a closer look could change the decision, one is bought, and it is decided again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial, reduce
from math import exp
from operator import or_

from host.evidence import Evidence, Heard
from host.game import moves
from host.game.state import Phase
from host.networks import GaveWay, giving_way
from host.tuning import Lengths, Looks, Priors
from host.understand import heckles, retold, written
from host.understand.belief import score, weigh
from host.understand.context import in_context
from host.understand.decide import Decision, Way, decide
from host.understand.reading import Look, Reading, Readings, Said, each_with, nats
from host.understand.situation import Situation
from host.understand.speech import drafts, owed, phrases, talk
from host.understand.speech.expecting import expectation
from host.understand.stakes import Stake, stake_in


def consider(said: Said, now: Situation, affordable: Callable[[], Look] = lambda: Look.ANY) -> Decision:
    """`affordable` gives the looks for which there is time. A drink gets every one, whatever it says."""
    if not (heard := said.heard):
        if (
            said.speaker
            and isinstance(now.last, moves.Answer)
            and now.state.task
            and said.speaker == now.state.task.player
        ):
            now = replace(now, last=None)  # their "I said Stilton" is their own answer, and corrects nobody's
        return settle(_placed(written.readings(said.text, now), said, now, Look.NONE), now)
    if not worth_hearing(said, heard, now):
        return settle([Reading(None, features={talk.SENTENCE: 1})], now)
    by_phones = cache(partial(_by_phones, heard, now))

    def decided(looks: Look) -> Decision:
        found = _by_ear(by_phones(looks & Look.OPINION), heard, now, looks)
        decision = replace(settle(_placed(found, said, now, looks), now), looks=looks)
        return replace(decision, wanted=_worth_a_look(decision, said, heard, now, looks) & ~looks)

    def can_have() -> Look:
        return decision.wanted & (Look.ANY if Look.WITNESS in decision.wanted | decision.looks else affordable())

    decision = decided(Look.NONE)
    while look := next(iter(can_have()), None):
        # A look is given up half-way if its time is needed for something else.
        with suppress(GaveWay), giving_way(lambda: look not in can_have()):
            decision = decided(decision.looks | look)
    return decision


def settle(readings: Readings, now: Situation) -> Decision:
    return decide(weigh(readings, now), now)


def worth_hearing(said: Said, heard: Heard, now: Situation) -> bool:
    """What is too faint, too long or plainly part of the talk is not recognised at all."""
    if heard.level_db - heard.noise_db < Looks.FAINTEST_DB or heard.call == 0:
        return False
    if now.owed in (Phase.RULE, Phase.STATEMENT) or isinstance(now.last, moves.MakeRule):
        return True
    if heard.call and heard.seconds > Lengths.WORD_S and _nearness(said) < Looks.FAR and not now.sentence_owed:
        return False
    return heard.seconds <= (Lengths.LONGEST_IN_CHAT_S if heard.chatty else Lengths.LONGEST_S)


def evidence_of(heard: Heard, now: Situation, looks: Look = Look.NONE) -> Evidence:
    return heard.sound.weigh(replace(expectation(now), careful=Look.OPINION in looks))


def _placed(readings: Readings, said: Said, now: Situation, looks: Look) -> Readings:
    """In the last exchange, in the room and in a voice."""
    found = [each if each.act is None else each.but(features=said.cues) for each in in_context(readings, now)]
    if said.heard and said.heard.early:  # it will be heard again in its sentence, and only a draw cannot wait for that
        wait = said.heard.early**2 * nats(Priors.RARE)
        found = [each if each.act in (None, moves.Draw()) else each.but(fit=wait) for each in found]
        if said.heard.early > 1 / 2:  # "I don't think Ben was last"
            found = [each for each in found if not isinstance(each.act, moves.Report)]
    fits = {}
    if said.heard and said.speakers and Look.VOICE in looks:
        fits = {name: said.speakers.fit(name, said.heard.sound.voice()) for name in now.state.names}
    return retold.once(heckles.voiced(found, said, fits, now), said, now)


def _by_phones(heard: Heard, now: Situation, opinion: Look) -> Readings:
    """Any sentence first."""
    evidence = evidence_of(heard, now, opinion)
    meant = phrases.readings(heard, evidence, now) + owed.readings(heard, evidence, now)
    return talk.readings(heard, evidence, expectation(now), now) + each_with(meant, "second opinion" * bool(opinion))


def _by_ear(by_phones: Readings, heard: Heard, now: Situation, looks: Look) -> Readings:
    sentence, *found = by_phones
    if Look.WITNESS in looks:
        found = [phrases.witnessed(each, heard, now) for each in found]
    if not looks & (Look.GLANCE | Look.DRAFTS):
        return [sentence, *found]
    texts = drafts.written_down(heard, now, Look.DRAFTS in looks)
    transcribed = drafts.readings(texts, sentence, heard, evidence_of(heard, now).sound, now)
    return transcribed + drafts.seconded(found, transcribed, now)


def _worth_a_look(decision: Decision, said: Said, heard: Heard, now: Situation, looks: Look) -> Look:
    belief, chosen, evidence = decision.belief, decision.chosen, evidence_of(heard, now)
    settled = max(Looks.SETTLED, Looks.SLOWNESS * now.hearing_s)
    hope, act = belief.chance(lambda each: each.act is not None), chosen.meant
    # An answer is remembered as all that it may have been, so even a fair one is worth hearing well.
    vague = isinstance(act, moves.Answer) and bool(act.heard) and act.heard[0][1] < 1 - settled
    open_ = hope > Looks.HOPELESS and (chosen.way is not Way.ACT or chosen.cost > settled or vague)
    long = len(evidence.sound) >= Lengths.FEWEST_PHONES or heard.seconds > Lengths.WORD_S
    unread = belief.chance(lambda each: talk.SENTENCE in each.features or owed.NOT_MADE_OUT in each.features)
    one_word = chosen.reading is not None and chosen.reading.words.isalpha()  # the phones are the better judge of it
    asks = chosen.way is Way.ASK and ((long and not one_word) or now.state.question is not None)
    sentence = asks or (long and unread * _nearness(said) > Looks.FAR)
    at_a_glance = (heard.chatty or heard.call) and now.owed is not Phase.RULE
    wanted = {
        Look.OPINION: open_ and talk.length_s(heard, evidence) < Lengths.SENTENCE_S and not looks,
        Look.GLANCE: sentence and at_a_glance,
        Look.DRAFTS: sentence and (chosen.cost > settled or not at_a_glance),
        Look.VOICE: belief.chance(lambda each: heckles.needs_a_print(each.act, said, now)) > Looks.HOPELESS,
        Look.WITNESS: chosen.way is Way.ACT and stake_in(act, now) is Stake.DRINK,
    }
    return reduce(or_, (look for look, worth in wanted.items() if worth), Look.NONE)


def _nearness(said: Said) -> float:
    """The odds, from the room's cues alone, that it is for the host, against those for a clear voice."""
    return exp(min(score(said.cues), 0))
