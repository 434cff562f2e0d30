"""The one place that decides: to act, to ask or to let go, whichever is expected to cost the table least."""

from dataclasses import dataclass
from enum import StrEnum, auto

from msgspec.structs import replace

from host.game import moves
from host.game.moves import Ask, Question
from host.game.state import Phase
from host.tuning import Costs
from host.understand import questions
from host.understand.belief import Belief, Meaning
from host.understand.heckles import is_owed
from host.understand.reading import AMID_TALK, CORRECTIONS, PUZZLED, UNCLEAR, Act, Intent, Look, Reading
from host.understand.situation import Situation
from host.understand.stakes import SURE, Stake, stake_in

RIVALS = 3  # meanings that are worth acting on or asking about


class Way(StrEnum):
    ACT = auto()
    ASK = auto()
    LET_GO = "let go"


@dataclass(frozen=True)
class Choice:
    way: Way
    act: Act  # what the host does: the act itself, a question, or nothing
    cost: float  # expected, in questions
    reading: Reading | None = None  # that it acts on, or asks about

    @property
    def meant(self) -> Act:
        return self.reading.act if self.reading else None


@dataclass(frozen=True)
class Decision:
    belief: Belief
    choices: list[Choice]  # the cheapest first
    looks: Look = Look.NONE  # that it rests on
    wanted: Look = Look.NONE  # that were worth their time, and could not be had

    @property
    def chosen(self) -> Choice:
        return self.choices[0]


def decide(belief: Belief, now: Situation) -> Decision:
    meant = belief.for_the_host
    talk = 1 - sum(each.chance for each in meant)
    missed = sum(each.chance * _missed(each.act, now) for each in meant)
    choices = [Choice(Way.LET_GO, None, missed)]
    for meaning in [each for each in meant if each.act != UNCLEAR][:RIVALS]:
        choices += _acting(meaning, belief, now)
        for question in questions.about(meaning.likeliest, belief, now):
            cost = sum(each.chance * _asked(question, meaning, each) for each in belief.meanings)
            cost += Costs.IN_VAIN * talk * _recurs(meaning.likeliest)
            choices.append(Choice(Way.ASK, question, cost, meaning.likeliest))
    if (again := questions.once_more(now)) == PUZZLED:  # a sound nags less than words do, and helps less
        helped = sum(each.chance * _missed(each.act, now) for each in meant if _is_worth_a_sign(each))
        choices.append(Choice(Way.ASK, again, missed - (1 - Costs.SIGN_LEAVES) * helped + Costs.SIGN_IN_VAIN * talk))
    elif again:
        choices.append(Choice(Way.ASK, again, Costs.AGAIN * (1 - talk) + (1 + Costs.IN_VAIN + Costs.AGAIN) * talk))
    return Decision(belief, sorted(choices, key=lambda each: each.cost))


def _acting(meaning: Meaning, belief: Belief, now: Situation) -> list[Choice]:
    """The promises stand here, above the costs. What mostly rests on a doubt is never done unasked."""
    clear = [(reading, chance) for reading, chance in meaning.readings if not reading.doubt]
    support = sum(chance for _, chance in clear)
    if support <= meaning.chance / 2:
        return []
    reading = clear[0][0]
    act, stake = reading.act, stake_in(reading.act, now)
    if stake is Stake.DRINK and support < SURE:
        return []
    cost = sum(each.chance * _wrong(act, stake, each.act) for each in belief.meanings if each is not meaning)
    if stake is Stake.ANSWER and AMID_TALK in reading.features:  # the real one then goes to the next player: two turns
        cost += Costs.ANSWER * belief.chance(lambda each: not isinstance(each.act, moves.Answer))
    elif _recurs(reading):
        cost += _wrong(act, stake, None) * belief.chance(lambda each: each.act is None)
    opens_a_rhyme = stake is Stake.OPENING and now.owed is Phase.WORD
    if opens_a_rhyme and isinstance(act, moves.Open) and support < SURE * belief.chance(lambda each: each.act):
        act = replace(act, unsure=True)
    return [Choice(Way.ACT, questions.first(act, now.state) if isinstance(act, moves.Move) else act, cost, reading)]


def _recurs(reading: Reading) -> bool:
    """Talk between cards keeps sounding like a draw or a request, so each mistake about it counts twice."""
    request = isinstance(reading.act, Intent) and reading.act.command not in CORRECTIONS
    return AMID_TALK in reading.features and (request or reading.act == moves.Draw())


def _is_worth_a_sign(meaning: Meaning) -> bool:
    """Talk is full of what may be some command, so amid it only a near miss at a draw is."""
    return isinstance(meaning.act, moves.Draw) or AMID_TALK not in meaning.likeliest.features


def _missed(meant: Act, now: Situation) -> float:
    ruling = now.state.ruling
    if ruling and ruling.count and now.last and (isinstance(meant, moves.Objection) or _corrects(meant)):
        return Costs.DRINK  # one that may be wrong would stand
    awaited = meant == UNCLEAR or isinstance(meant, moves.Reply | moves.Draw | moves.Join) or is_owed(meant, now)
    return Costs.MISSED if awaited else Costs.MISSED_ASIDE


def _corrects(act: Act) -> bool:
    return isinstance(act, Intent) and act.command in CORRECTIONS


def _wrong(done: Act, stake: Stake, meant: Act) -> float:
    """The cost of one act, when another was meant."""
    if isinstance(done, moves.Answer) and isinstance(meant, moves.Answer):
        return 0 if bool(done.foul) == bool(meant.foul) else Costs.UNFAIR if done.foul else Costs.LET_OFF
    if stake is Stake.OPENING and isinstance(done, moves.Open) and (meant == UNCLEAR or isinstance(meant, moves.Open)):
        return Costs.ANSWER  # the first answer mends it, or is let off
    if isinstance(done, moves.Join) and isinstance(meant, moves.Join):
        return Costs.AGAIN  # it is read back, and "no" mends it
    return float(getattr(Costs, stake.name))


def _asked(question: Ask, about: Meaning, meant: Meaning) -> float:
    """The cost of a question about one meaning, if another is the true one and the table replies truthfully."""
    truth = meant.act
    foul = truth.foul if isinstance(truth, moves.Answer) else None
    replies = {
        Question.ANSWERED: isinstance(truth, moves.Answer),
        Question.REPEAT: foul == "repeat",
        Question.RHYMES: foul != "no-rhyme",
    }
    outcome = question.yes if replies.get(question.kind, meant is about) else question.no
    if isinstance(outcome, Ask) and outcome.kind in replies:
        return 1 + _asked(outcome, about, meant)
    if isinstance(outcome, moves.Answer) and not isinstance(truth, moves.Answer):  # they say "nobody answered"
        return 1 + Costs.IN_VAIN + Costs.AGAIN
    if isinstance(outcome, moves.Answer):
        return 1 + _wrong(outcome, Stake.ANSWER, truth)
    if meant is about or (truth and isinstance(about.act, moves.Join)):  # a wrong name brings its spelling nearer
        return 1
    return 1 + Costs.AGAIN * bool(truth) + Costs.IN_VAIN * (truth in (None, UNCLEAR))
