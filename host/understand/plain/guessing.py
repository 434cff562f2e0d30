"""A sentence into its likeliest act and that act's chance, and so into the act, a question or nothing."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from host.game import moves
from host.game.moves import PENALTIES, Question
from host.game.play import Refusal
from host.game.state import Phase
from host.game.step import step
from host.lang.en.gist import TALK, Moment, core_of, gist
from host.lang.en.phrasing import ENQUIRY, HEDGED
from host.tuning import Plain
from host.understand.acts import Remark, costs
from host.understand.commands import FIRST_PERSON, Act, Intent, doubted
from host.understand.odds import best, with_odds
from host.understand.plain import given, replies
from host.understand.plain.labels import MEANINGS, Meant
from host.understand.plain.sentence import Sentence, sentence_in
from host.understand.situation import Situation
from host.understand.transcript import in_words


class Guess(NamedTuple):
    act: Act = None
    chance: float = 0.0
    talk: float = 0.0  # the chance that it was not for the host


def guess(text: str, now: Situation, odds: float = 1.0) -> Guess:
    """`odds` are that it was said to the host at all, against those for a typed line."""
    if len(text) > Plain.MOST_LETTERS:
        return Guess()
    sentence = sentence_in(text, now)
    if not 0 < len(sentence.parts) <= Plain.MOST_WORDS:
        return Guess()
    if now.state.paused:
        return _in_a_pause(sentence, now, odds)
    if not now.state.question:
        return _likeliest(sentence, _moment(now), now, odds)
    reply = _likeliest(sentence, Moment.QUESTION, now, odds)
    if reply.chance > Plain.WORTH_ASKING or now.awaited is Phase.YES_NO:
        return reply
    return _likeliest(sentence, _moment(now), now, odds)  # the table may just go on, past a doubt of the host's own


def settled(guessed: Guess, now: Situation) -> Act:
    """Act when sure, ask when not, and ignore what was not meant for the host."""
    act, chance, talk = guessed
    question = now.state.question
    if act is None or chance < Plain.WORTH_ASKING:
        return None
    if isinstance(act, moves.Reply) and question:
        against = act.yes != question.default and costs(question.yes if act.yes else question.no)
        return act if chance > (Plain.SURE_PENALTY if against else Plain.SURE_REPLY) else Remark("once-more")
    if isinstance(act, Intent) and now.owed is Phase.ANSWER and chance < talk:
        return None  # a reply costs nothing, except to a player who is thinking against the clock
    if isinstance(act, Intent | Remark | moves.Ask | moves.Challenge):  # a challenge is a question already
        return act if chance > Plain.SURE_PENALTY else doubted(act)
    if chance > (Plain.SURE_PENALTY if costs(act) or isinstance(act, PENALTIES) else Plain.SURE_MOVE):
        return act
    if question or now.state.paused or _refused(act, now):
        return act if isinstance(act, moves.Resume) and chance > Plain.SURE_REPLY else None
    if isinstance(act, moves.Answer):
        return moves.Ask(Question.ANSWERED, yes=act, default=not act.foul)
    return moves.Ask(Question.SAID, in_words(act, "draw"), yes=act)


def _in_a_pause(sentence: Sentence, now: Situation, odds: float) -> Guess:
    """The table is chatting, about the music too. Only a plain report is more likely to be for the host."""
    found = _likeliest(sentence, Moment.PAUSED, now, odds)
    if found.chance > Plain.WORTH_ASKING:
        return found
    other = _likeliest(sentence, Moment.CARD, now, odds)
    reports = isinstance(other.act, moves.Report) or (
        isinstance(other.act, Intent) and other.act.command in FIRST_PERSON
    )
    return other if reports and other.chance > Plain.SURE_PENALTY else found


def _moment(now: Situation) -> Moment:
    if now.state.table_referees or now.awaited in (Phase.DRAW, Phase.NOTHING):
        return Moment.CARD
    return Moment.TITLE if now.awaited is Phase.ANSWER and given.takes_titles(now) else Moment(now.awaited)


def _likeliest(sentence: Sentence, moment: Moment, now: Situation, odds: float) -> Guess:
    weights = _weights(sentence, moment, now, odds)
    total = sum(weights.values())
    talk = weights.pop(None, 0) / total
    act = best(weights) if weights else None
    chance = weights[act] / total if act else 0
    if Plain.TITLE_LIKE < chance < Plain.SURE_PENALTY and _in_one_clause(act, sentence, moment, now):
        chance = min(with_odds(chance, Plain.IN_A_CLAUSE), Plain.SURE_PENALTY)
    if isinstance(act, moves.Report) and HEDGED.search(sentence.said()):
        return Guess(talk=1)
    if isinstance(act, moves.Report) and ENQUIRY.match(sentence.said()):
        chance = min(chance, Plain.SURE_MOVE)
    if chance < Plain.WORTH_ASKING and given.may_be_an_answer(sentence, now):
        fair = {each: weight for each, weight in weights.items() if isinstance(each, moves.Answer) and not each.foul}
        if sum(fair.values()) > Plain.TITLE_LIKE * total:
            return Guess(best(fair), Plain.WORTH_ASKING, talk)
    return Guess(act, chance, talk)


def _in_one_clause(act: Act, sentence: Sentence, moment: Moment, now: Situation) -> bool:
    """The rest is then a reason or a joke. A name alone only shows who is being spoken to."""
    clauses = (each for each in sentence.clauses() if not all(part.player for part in each.parts))
    alone = (_weights(clause, moment, now, 1) for clause in clauses)
    return any(weights[act] > Plain.SURE_MOVE * sum(weights.values()) for weights in alone)


def _weights(sentence: Sentence, moment: Moment, now: Situation, odds: float) -> dict[Act, float]:
    """Labels that come to the same act share their chances."""
    weights: dict[Act, float] = defaultdict(float)
    meanings = MEANINGS | (replies.MEANINGS if moment is Moment.QUESTION else given.MEANINGS)
    for label, chance in gist(sentence.words, moment).items():
        act, weight, least = Meant()
        if label != TALK and (chance > Plain.NEGLIGIBLE or label in given.MEANINGS):
            act, weight, least = meanings[label](sentence, sentence.widened(core_of(sentence.words, label)), now)
        weights[act] += max(chance, least) * (
            weight * odds * (Plain.REFUSED if _refused(act, now) else 1) if act else 1
        )
    return weights


def _refused(act: Act, now: Situation) -> bool:
    if act is None or isinstance(act, Intent | Remark | moves.Undo) or not now.state.started:
        return False
    try:
        step(replace(now.state, paused=False) if isinstance(act, moves.Report) else now.state, act)
    except Refusal:
        return True
    return False
