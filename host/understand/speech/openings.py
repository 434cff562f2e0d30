"""Hearing what can be anything: a Rhyme's first word, a category, an answer that no list holds."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from host.evidence import Evidence, Expectation, Heard
from host.game import moves
from host.game.moves import Question
from host.lang.en.answers import bare, singular, sounds_like_talk
from host.lang.en.crude import crude_words, is_crude
from host.lang.en.phones import syllables
from host.lang.en.rhyme import rhyme_keys
from host.lang.en.sounds import pronounce
from host.tuning import Openings
from host.understand.acts import Remark
from host.understand.commands import Act
from host.understand.odds import as_answer, best, best_to_say, likeliest, normalised
from host.understand.situation import Situation, Tries

LONGEST_NAME = 6  # words, for a category or an answer


def first_word(tries: Tries, after_no: bool = False) -> Act:
    english = as_answer()
    rejected = set(map(_rime, tries.rejected))
    words = [word for word in tries.fits if word not in crude_words() and not (rejected and _rime(word) in rejected)]
    weights = {word: tries.fits[word] * english.get(word, 0) for word in words}
    by_rhyme: dict[str, dict[str, float]] = defaultdict(dict)
    for word, chance in likeliest(weights, Openings.CONSIDERED):
        # Nobody opens a round with a word of four syllables.
        by_rhyme[_rime(word)][word] = chance * Openings.SYLLABLE ** _syllables(word)
    chances = normalised({rime: sum(words.values()) for rime, words in by_rhyme.items()})
    if not chances:
        return Remark("try-again")
    rime = best(chances)
    word = best(by_rhyme[rime])
    if chances[rime] > Openings.SURE_RHYME and not after_no:
        others = {word: weight for words in by_rhyme.values() for word, weight in words.items()}
        return moves.Open(word, likeliest(others))
    if chances[rime] > (Openings.SECOND_GUESS if after_no else Openings.WORTH_ASKING):
        return moves.Ask(Question.RHYMES_WITH, word, yes=moves.Open(word, likeliest(by_rhyme[rime])))
    return Remark("try-again")


def category(heard: Heard, evidence: Evidence, expected: Expectation, now: Situation) -> Act:
    names, english = frozenset(now.categories.names), as_answer()
    weights = {
        text: fit
        * (
            Openings.KNOWN_CATEGORY / len(names) * (text in names)
            + (1 - Openings.KNOWN_CATEGORY) * english.get(text, 0)
        )
        for text, fit in evidence.words.items()
    }
    text = best_to_say(weights)
    if text not in names or weights[text] < evidence.talk:
        written = free_text(heard, expected)
        if written and (
            not text
            or written[1] * Openings.WRITTEN > weights[text]
            or weights[text] < evidence.talk * Openings.LEAST_CATEGORY
        ):
            text = written[0]
        elif not text or weights[text] < evidence.talk * Openings.LEAST_CATEGORY:
            return None
    opening = moves.Open(text, ((text, 1.0),))
    # A lone word that is neither listed nor a plural is often the start of a sentence: "ooh, I know".
    usual = " " in text or singular(text) != text or now.categories.find(text)
    return opening if usual else moves.Ask(Question.SAID, text, yes=opening)


def free_text(heard: Heard, expected: Expectation) -> tuple[str, float] | None:
    """A few words as the decoder wrote them, and how well they fit the sound. None if they are talk."""
    written = heard.sound.transcribe()
    text = bare(written)
    if not text or sounds_like_talk(written) or len(text.split()) > LONGEST_NAME or is_crude(text):
        return None
    return text, heard.sound.weigh(replace(expected, phrases=(), repertoire=(), answers=(text,), said=())).words.get(
        text, 0.0
    )


def word_weight(fits: Mapping[str, float]) -> float:
    english = as_answer()
    return sum(fit * english.get(word, 0) for word, fit in fits.items())


@lru_cache(maxsize=4096)
def _syllables(word: str) -> int:
    return sum(map(syllables, pronounce(word)[:1]))


@lru_cache(maxsize=4096)
def _rime(word: str) -> str:
    return min(rhyme_keys(word, True), default=word)
