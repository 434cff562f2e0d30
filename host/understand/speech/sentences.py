"""A sentence that fits no expected phrase is written down, and read as typed words are, but less trustingly."""

import heapq

from msgspec.structs import replace

from host.evidence import Heard
from host.game import moves
from host.game.moves import UNHEARD, Question
from host.game.state import Phase
from host.lang.en.crude import is_crude
from host.lang.en.names import spoken_names
from host.lang.en.script import piece
from host.lang.en.text import normalise
from host.tuning import Calls, Hearing, Levels, Openings, Opinion, Plain, Sentences, Weighing
from host.understand import reading
from host.understand.acts import Remark
from host.understand.commands import Act, Command, Intent, act_on, doubted
from host.understand.odds import best, with_odds
from host.understand.plain.given import HECKLES, takes_titles
from host.understand.plain.guessing import Guess, settled
from host.understand.referee import Referee
from host.understand.situation import Situation
from host.understand.speech import transcribed
from host.understand.speech.weighing import Weights, fits_nothing
from host.understand.transcript import in_words

ONCE_MORE = Remark("once-more")
_DOUBTS = (Question.SAID, Question.RHYMES_WITH, Question.ANSWERED)


def reconsidered(act: Act, weights: Weights, heard: Heard, now: Situation, near: float) -> Act:
    """`act` is what the expected phrases and words made of it."""
    if _is_a_heckle(act):
        return None
    free = weights.owed.weight > Hearing.GIVEN * weights.total and _is_free_text(act, weights)
    correction = act == Intent(Command.CORRECT)  # "no, I meant" and anything at all
    if not (free or correction or is_open(act)) or not _worth_writing(act, weights, heard, near, free):
        return act
    guessed = transcribed.guessed(heard, weights.evidence.sound, now, near)
    if guessed is None:
        return _question(act) if free and isinstance(act, moves.Open) and " " in act.topic else act
    guessed = _seconded(guessed, weights, heard, now)
    found = _by_ear(settled(guessed, now), heard, now)
    if guessed.chance < Hearing.SURE_PENALTY:  # the voice must not turn a doubtful "I was last" into a drink
        found = doubted(found)
    if heard.chatty and _may_be_chat(found, now):
        return None if free else act
    if correction:
        owning_up = isinstance(found, Intent) and found.command is Command.I_BROKE_RULE
        return found if owning_up or isinstance(found, moves.Reassign) else act
    if free:
        return _for_free_text(act, found, guessed, heard, now)
    return _for_a_doubt(act, _vouched_for(found, guessed.chance, now), guessed, weights, now)


def _for_free_text(act: Act, found: Act, guessed: Guess, heard: Heard, now: Situation) -> Act:
    if _same_words(found, act):
        return act
    unsure = found is None or (isinstance(act, moves.Answer) and is_open(found))
    if unsure and type(guessed.act) is type(act) and guessed.talk < Plain.SURE_TALK:
        return act if isinstance(act, moves.Answer) else _question(_by_ear(guessed.act, heard, now))
    return _vouched_for(found, guessed.chance, now)


def _for_a_doubt(act: Act, found: Act, guessed: Guess, weights: Weights, now: Situation) -> Act:
    """The phones gave nothing, a sign or a question."""
    evidence = weights.evidence
    if act == ONCE_MORE and len(evidence.sound) < Sentences.FEWEST_PHONES:  # alone it is a poor judge of a word
        return found if found == act_on(best(weights.commands), now) else act
    if not isinstance(act, moves.Ask):
        return found
    share = max(weights.commands.values(), default=0) / weights.total
    if found is None:
        talk = guessed.talk > Sentences.PLAINLY_TALK and len(evidence.sound) > Opinion.LONGEST_WORD
        return None if talk and share < Hearing.GIVEN else act
    asked = found.yes if isinstance(found, moves.Ask) else found
    if type(asked) is type(act.yes):
        listed = isinstance(asked, moves.Join) and normalise(asked.player.name) in spoken_names()
        better = listed or (isinstance(asked, moves.Open) and fits_nothing(evidence))
        one_word = max(evidence.words.values(), default=0) > Hearing.CLEAR_WORD  # the phones are the better judge
        return found if better or not (is_open(found) or one_word) else act
    return act if is_open(found) or (share > Sentences.OUTWEIGHS and guessed.chance < Plain.SURE_PENALTY) else found


def corrected(intent: Intent, heard: Heard, now: Situation) -> Act:
    """What a transcript gave as the right word."""
    return _by_ear(reading.corrected(intent, now), heard, now)


def _seconded(guessed: Guess, weights: Weights, heard: Heard, now: Situation) -> Guess:
    """The phones are a second witness. At a quiet table a transcript, being often garbled, gets some benefit too."""
    likeliest = heapq.nlargest(Sentences.DRAFTS, weights.commands.items(), key=lambda pair: pair[1])
    rival = max([*weights.evidence.words.values(), 1e-300])
    support = sum(
        weight * min(weights.evidence.phrases[weights.wordings[intent]] / rival, 1)  # to be expected is not enough
        for intent, weight in likeliest
        if act_on(intent, now) == guessed.act
    )
    chance = with_odds(guessed.chance, 1 + Sentences.SECONDED * support / weights.total)
    if not heard.chatty and heard.call is None:
        chance = max(chance, min(with_odds(chance, Sentences.BENEFIT), Plain.WORTH_ASKING))
    return guessed._replace(chance=chance)


def _question(act: Act) -> Act:
    return moves.Ask(Question.SAID, in_words(act, ""), yes=act) if isinstance(act, moves.Move) else None


def _may_be_chat(found: Act, now: Situation) -> bool:
    """Any sentence might be a title, and any name a newcomer. At a table that chats, few are."""
    match found:
        case Intent(doubted=True):
            return True
        case moves.Answer(text=text):
            return len(text.split()) > Hearing.LONGEST_AT_CHATTY and not Referee(now).accepts(text)
        case moves.Ask(kind=kind, yes=yes):
            return kind is Question.ANSWERED or (isinstance(yes, moves.Join) and now.state.task is not None)
    return False


def is_open(act: Act) -> bool:
    return act is None or isinstance(act, Remark) or (isinstance(act, moves.Ask) and act.kind in _DOUBTS)


def _is_a_heckle(act: Act) -> bool:
    """A "dude" is no miss, and not worth a question."""
    miss = act.no if isinstance(act, moves.Ask) else act
    return isinstance(miss, moves.Answer) and miss.foul == "no-rhyme" and miss.sure and miss.text in HECKLES


def _is_free_text(act: Act, weights: Weights) -> bool:
    """Taken for what is owed only because something was said. It may as well be banter."""
    match act:
        case moves.MakeRule():
            return True
        case moves.Open(topic=text) | moves.Answer(text=text):
            return text != UNHEARD and weights.evidence.words.get(text, 0) < weights.evidence.talk
    return False


def _worth_writing(act: Act, weights: Weights, heard: Heard, near: float, free: bool) -> bool:
    long_enough = len(weights.evidence.sound) >= Sentences.FEWEST_PHONES or heard.seconds > Weighing.WORD_S
    longest_s = Sentences.LONGEST_S if heard.chatty else Sentences.LONGEST_AT_QUIET_S
    sentence = long_enough and weights.talk > weights.noise and heard.seconds < longest_s
    if heard.call is not None:  # amid talk, only what plainly stands out from it
        return free or (sentence and heard.call > Calls.PLAIN and near > Levels.NEAR)
    return free or (near > Hearing.WORTH_A_WORD and sentence) or (near > Levels.NEAR and act == ONCE_MORE)


def _by_ear(act: Act, heard: Heard, now: Situation) -> Act:
    """A transcript is not certain: its words cost nobody a drink unasked, and its names are read back."""
    match act:
        case moves.Answer(foul="no-rhyme") | moves.Ask(yes=moves.Answer(foul="no-rhyme")):
            return None
        case moves.Answer(foul="repeat"):
            return moves.Ask(Question.REPEAT, yes=act, no=moves.Answer(act.text, ((act.text, Sentences.WRITTEN),)))
        case moves.Answer(text=text) | moves.Open(topic=text):
            written = replace(act, heard=((text, Sentences.WRITTEN),))
            return None if is_crude(text) else replace(written, sure=True) if isinstance(act, moves.Answer) else written
        case moves.MakeRule():
            return replace(act, clip=heard.sound.keep())
        case moves.Ask(yes=moves.Answer(foul=None) | moves.Open() | moves.MakeRule() as asked):
            return replace(act, yes=heard_so) if (heard_so := _by_ear(asked, heard, now)) else None
        case moves.Join(player, after) | moves.Ask(yes=moves.Join(player, after)) if _is_no_name(player.name, now):
            return moves.Ask(Question.SAID, piece("someone-joins"), yes=moves.Invite(after))
        case moves.Join() | moves.Seat() | moves.Nickname():
            return _question(act)
        case moves.Lose() | moves.Report() if heard.chatty:
            return _question(act)
    return act


def _vouched_for(act: Act, chance: float, now: Situation) -> Act:
    """Where a list could have borne a transcript out and does not, it is asked about."""
    task = now.state.task
    if isinstance(act, moves.Open) and now.owed is Phase.CATEGORY and not now.categories.find(act.topic):
        return moves.Ask(Question.SAID, act.topic, yes=act)
    if isinstance(act, moves.Open) and now.owed is Phase.WORD and chance < Openings.SURE_RHYME:
        return moves.Ask(Question.SAID, act.topic, yes=act)
    if isinstance(act, moves.Answer) and task and task.opening and not task.rhyming and not takes_titles(now):
        unlisted = now.categories.find(task.opening.text) and not Referee(now).knows(act.text)
        return moves.Ask(Question.ANSWERED, yes=act, default=True) if unlisted else act
    return act


def _is_no_name(written: str, now: Situation) -> bool:
    """An unusual name is heard better when it is asked for by itself."""
    return now.state.started and not now.state.invited and normalise(written) not in spoken_names()


def _same_words(found: Act, act: Act) -> bool:
    return type(found) is type(act) and in_words(found, "") == in_words(act, "")
