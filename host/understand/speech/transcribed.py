"""What a sentence's drafts come to between them. Where they differ in what matters, none of them is sure."""

from functools import lru_cache

from host.evidence import Draft, Heard, Leaning
from host.game import moves
from host.game.cards import SUITS
from host.game.state import Phase
from host.lang.en.lexicon import lexicon
from host.lang.en.nicknames import goes_by, short_for
from host.lang.en.rhyme import rhymes
from host.lang.en.text import normalise
from host.lang.en.transcripts import agreement, as_said, is_in, with_names
from host.tuning import Plain, Sentences, Words
from host.understand import reading
from host.understand.commands import Act, Command
from host.understand.plain.guessing import Guess
from host.understand.plain.sentence import sentence_in
from host.understand.situation import Situation
from host.understand.speech.expecting import likely_answers


def drafts(heard: Heard, now: Situation) -> tuple[Draft, ...]:
    if heard.seconds > Sentences.LONGEST_AT_QUIET_S:  # a long rule, which the search would keep the table waiting for
        return (Draft(heard.sound.transcribe(), 1.0),)
    suits = SUITS.values() if Command.REAL_CARD in now.allowed else ()
    return heard.sound.drafts(Leaning(_names(now), _unusual((*likely_answers(now), *suits))))


def guessed(heard: Heard, sound: bytes, now: Situation, near: float) -> Guess | None:
    """None if the transcript is not to be trusted. `sound` is the likeliest phones."""
    a_rule = now.owed is Phase.RULE
    if heard.chatty and not a_rule and _plainly_chat(heard, now):
        return None
    written = [Draft(as_said(text), chance) for text, chance in drafts(heard, now)]
    if not written[0].text or (sound and agreement(written[0].text, sound) < Sentences.LEAST_AGREEMENT):
        return None
    if " " not in normalise(written[0].text) and not (a_rule or now.state.question):
        return None  # the phones are the better judge of one word
    odds = 1 if a_rule else near * (Sentences.UNCALLED if now.state.phase in (Phase.DRAW, Phase.NOTHING) else 1)
    kept = [each for each in written if each.text and each.chance > Sentences.NEGLIGIBLE]
    return _together([(_read(text, sound, now, odds), chance) for text, chance in kept], now)


def _names(now: Situation) -> tuple[str, ...]:
    own = tuple(now.phrasebook.names)
    return (*own, *(form for name in own for form in short_for(name) if goes_by(form, now.state.names, True)))


@lru_cache(maxsize=2)
def _unusual(answers: tuple[str, ...]) -> frozenset[str]:
    """Any sentence may hold the others."""
    return frozenset(each for each in answers if lexicon().zipf(each) < Words.FUNCTION_WORD)


def _plainly_chat(heard: Heard, now: Situation) -> bool:
    """A first draft costs a fraction of the search, and is enough to tell most of a table's talk."""
    return reading.guessed(as_said(heard.sound.transcribe()), now, 1).talk > Sentences.PLAINLY_TALK


def _read(text: str, sound: bytes, now: Situation, odds: float) -> Guess:
    way, guess = text, reading.guessed(text, now, odds)
    if guess.chance < Plain.SURE_PENALTY and now.owed is not Phase.RULE:
        guesses = {way: reading.guessed(way, now, odds) for way in with_names(text, _names(now))}
        way, guess = max(guesses.items(), key=lambda pair: pair[1].chance if pair[1].act else 0)
    # Having leant to the players' names, the decoder is no witness for one.
    named = (part.said for part in sentence_in(way, now).parts if part.player)
    if sound and (agreement(way, sound) < Sentences.GOOD_AGREEMENT or not all(is_in(each, sound) for each in named)):
        return guess._replace(chance=min(guess.chance, Plain.SURE_MOVE))
    return guess


def _together(guesses: list[tuple[Guess, float]], now: Situation) -> Guess:
    """A draft that makes no sense is more likely a mishearing than one that does."""
    weighed = [
        (guess, chance * (1 if guess.act and guess.chance > Plain.WORTH_ASKING else Sentences.MISHEARD))
        for guess, chance in guesses
    ]

    def support(act: Act) -> float:
        return sum(weight * guess.chance for guess, weight in weighed if act and _as_good(act, guess.act, now))

    act, total = max((guess.act for guess, _ in weighed), key=support), sum(weight for _, weight in weighed)
    return Guess(act, support(act) / total, sum(weight * guess.talk for guess, weight in weighed) / total)


def _as_good(act: Act, other: Act, now: Situation) -> bool:
    """Whether the game would go on the same after either. A rule is played back as it was said."""
    match act, other:
        case moves.Answer(foul=None), moves.Answer(foul=None):
            return True
        case moves.MakeRule(), moves.MakeRule():
            return True
        case moves.Open(topic=a), moves.Open(topic=b):
            listed = now.categories.find(a)
            return a == b or (
                rhymes(a, b, True)
                if now.owed is Phase.WORD
                else listed is not None and listed is now.categories.find(b)
            )
    return act == other
