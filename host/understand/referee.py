"""Rules on an answer in Rhyme or Categories. A penalty needs near certainty, and doubt goes to the player."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from host.game import moves
from host.game.moves import UNHEARD, Move, Question
from host.game.state import Task
from host.lang.en.accents import arguable
from host.lang.en.answers import answer_key
from host.lang.en.categories import Category
from host.lang.en.rhyme import family, homophones, rhymes
from host.lang.en.sameness import may_be_one
from host.lang.en.sounds import pronounce
from host.tuning import Plain, Rulings
from host.understand import rhyming
from host.understand.odds import as_answer, best, best_to_say, likeliest, normalised
from host.understand.situation import Situation


def unheard_answer() -> moves.Answer:
    return moves.Answer(UNHEARD, heard=(("", 1.0),))


class Split(NamedTuple):
    fair: dict[str, float]
    missed: dict[str, float]
    repeats: list[float]  # for each earlier answer
    likeliest: float  # the weight of the best word, with all that sound the same

    @property
    def weight(self) -> float:
        return sum(self.fair.values()) + sum(self.missed.values()) + sum(self.repeats)


class Referee:
    def __init__(self, now: Situation) -> None:
        task = now.state.task
        assert task and task.opening
        self._task: Task = task
        self._topic, self._opening = task.opening.text, task.opening
        self._rhyme = task.rhyming
        self._exact = now.state.book.options.rhymes == "exact"
        self._category = None if self._rhyme else now.categories.find(self._topic)
        self._akin = None if self._rhyme else now.categories.akin_to(self._topic)
        self._earlier = task.used
        self.unlisted_share = Rulings.UNLISTED if self._category else 1.0  # of the answers in Categories

    def prepare(self) -> None:
        """Does now what the first answer would have to wait for."""
        self._expected()
        _key("", self._category)

    def rhymes(self, text: str) -> bool:
        return rhymes(text, self._topic, self._exact)

    def knows(self, text: str) -> bool:
        return self._akin is not None and text in self._akin.members

    def accepts(self, text: str) -> bool:
        """Whether this is one of the answers that the round expects."""
        return text in self._expected()

    def rule_on(self, text: str) -> moves.Answer:
        """For an answer that is certain."""
        key = _key(text, self._category)

        def same(word: str) -> bool:
            return homophones(word, text) if self._rhyme else _key(word, self._category) == key

        for said in self._earlier:
            if sum(chance for word, chance in said.may_be if same(word)) > Rulings.SAID_BEFORE:
                return moves.Answer(text, foul="repeat", first=said.player, earlier=said.text)
        if self._rhyme and not self.rhymes(text):
            topic = self._other_opening({text: 1.0})
            return moves.Answer(text, topic=topic, foul=None if topic else "no-rhyme")
        return moves.Answer(text)

    def judge(self, text: str) -> moves.Answer | moves.Ask:
        """As `rule_on`, but what is arguable goes to the table."""
        ruling = self.rule_on(text)
        if ruling.foul == "no-rhyme" and self._is_arguable(text):
            return moves.Ask(Question.RHYMES, yes=replace(ruling, foul=None), no=ruling, default=True)
        if self._rhyme and ruling.foul == "repeat" and set(pronounce(text)) != set(pronounce(ruling.earlier)):
            return moves.Ask(Question.REPEAT, yes=ruling, no=moves.Answer(text))  # cot and caught, in some accents
        if not (self._rhyme or ruling.foul or self.knows(text)):
            for said in self._earlier:
                if may_be_one(said.text, text, Plain.SAME_THING):
                    repeat = moves.Answer(text, foul="repeat", first=said.player, earlier=said.text)
                    return moves.Ask(Question.REPEAT, yes=repeat, no=ruling)
        return ruling

    def weigh(self, fits: Mapping[str, float], free: str = "") -> Split:
        """Splits the sound's likelihood among a fair answer, a miss, and a repeat of each earlier answer.

        `free` is a phrase that the decoder wrote down, which no list holds.
        """
        floor = Rulings.NEGLIGIBLE * max(fits.values(), default=0)
        fits = {word: fit for word, fit in fits.items() if fit > floor}
        used: dict[Hashable, float] = defaultdict(float)
        best_fit: dict[Hashable, float] = defaultdict(float)
        for word, fit in fits.items():
            for form in self._forms(word):
                best_fit[form] = max(best_fit[form], fit)
        repeats = []
        for said in self._earlier:
            fit = 0.0
            for word, chance in said.may_be:
                forms = self._forms(word)
                fit += chance * max((best_fit.get(form, 0) for form in forms), default=0)
                for form in forms:
                    used[form] += chance
            repeats.append(
                (Rulings.REPEATS if self._rhyme or self._category else Rulings.UNLISTED_REPEATS)
                * fit
                / len(self._earlier)
            )
        expected, english = self._expected(), as_answer()
        fair, missed = {}, {}
        for word, fit in fits.items():
            fit *= max(1 - max((used.get(form, 0) for form in self._forms(word)), default=0), 0)
            if not self._rhyme:
                unlisted = self.unlisted_share * english.get(word, Rulings.RARE_WORD * (word == free))
                fair[word] = fit * (expected.get(word, 0) + unlisted)
            elif word in expected:
                fair[word] = fit * expected[word]
            else:
                missed[word] = fit * Rulings.MISSES * english.get(word, 0)
        alike: dict[Hashable, float] = defaultdict(float)
        for word, weight in (fair | missed).items():
            alike[self._forms(word)[-1:]] += weight
        return Split(fair, missed, repeats, max([*alike.values(), *repeats], default=0))

    def decide(self, split: Split, doubt: float) -> Move:
        """`doubt` is the weight of all else that the sound may have been: talk, noise, a command."""
        fair, missed, repeated = sum(split.fair.values()), sum(split.missed.values()), sum(split.repeats)
        total = fair + missed + repeated
        if missed > fair and (topic := self._other_opening(split.missed)):
            words = {word: weight for word, weight in split.missed.items() if rhymes(word, topic, self._exact)}
            return replace(self._answer(words, total), topic=topic)
        standing = self._answer(split.fair, total)

        def unless_repeated(otherwise: Move) -> moves.Ask:
            first = self._earlier[best(dict(enumerate(split.repeats)))]
            foul = moves.Answer(first.text, first.heard, foul="repeat", first=first.player)
            return moves.Ask(Question.REPEAT, yes=foul, no=otherwise)

        def unless_missed(otherwise: Move) -> moves.Ask:
            foul = replace(self._answer(split.missed, total), foul="no-rhyme")
            return moves.Ask(Question.RHYMES, yes=otherwise, no=foul, default=True)

        # Once the table has ruled out one foul, the other may be likely enough for a second question.
        if repeated > max(Rulings.DOUBT_REPEAT * total, missed):
            question = unless_repeated(
                unless_missed(standing) if missed > Rulings.DOUBT_AGAIN * (fair + missed) else standing
            )
            # Players mull the opening word over aloud, and a rhyme that no list holds is most like that word.
            plain = sum(split.repeats[1:] if self._rhyme else split.repeats) > Rulings.SURE_REPEAT * (total + doubt)
            return question.yes if question.yes and plain else question
        if missed > Rulings.DOUBT_MISS * total:
            question = unless_missed(
                unless_repeated(standing) if repeated > Rulings.DOUBT_AGAIN * (fair + repeated) else standing
            )
            plain = missed > Rulings.SURE_MISS * (total + doubt) and not self._is_arguable(best(split.missed))
            return question.no if question.no and plain else question
        return standing

    def _is_arguable(self, text: str) -> bool:
        return not self._exact and arguable(text, self._topic)

    def _answer(self, words: Mapping[str, float], total: float) -> moves.Answer:
        heard = likeliest({word: weight**Rulings.REMEMBERED for word, weight in words.items()}, Rulings.MOST_REMEMBERED)
        if not heard:
            return unheard_answer()
        text = best_to_say(dict(heard)) or UNHEARD
        alike = sum(words[word] for word, _ in heard if self._forms(word)[-1:] == self._forms(text)[-1:])
        return moves.Answer(text, heard, sure=alike > Rulings.SURE_WORD * total)

    def _forms(self, word: str) -> tuple[Hashable, ...]:
        """Two words with a form in common are one answer: alike in sound or, in Categories, in sense."""
        invented = rhyming.inventions(self._topic).get(word) if self._rhyme else None
        sounds = (invented,) if invented else pronounce(word)[:1]
        return sounds if self._rhyme or not word else (_key(word, self._category), *sounds)

    def _expected(self) -> Mapping[str, float]:
        if self._rhyme:
            return _rhymes_expected(self._topic, self._exact)
        return _members_expected(self._category) if self._category else {}

    def _other_opening(self, words: Mapping[str, float]) -> str:
        """The first answer may rhyme with what the drawer really said, and not with what the host announced."""
        if self._task.answers or not (chances := normalised(words)):
            return ""
        for other, _ in self._opening.heard:
            if (
                other != self._topic
                and sum(chances.get(word, 0) for word in family(other, True) if word != other) > Rulings.OTHER_OPENING
            ):
                return other
        return ""


@lru_cache(maxsize=4096)
def _key(word: str, category: Category | None) -> str:
    return category.key(word) if category else answer_key(word)


def _spread(words: Iterable[str], share: float) -> dict[str, float]:
    """Common words come to mind first."""
    english = as_answer()
    return {
        word: share * chance
        for word, chance in normalised({w: english.get(w, Rulings.RARE_WORD) for w in words}).items()
    }


@lru_cache(maxsize=4)
def _rhymes_expected(topic: str, exact: bool) -> dict[str, float]:
    near = {} if exact else _spread(family(topic), Rulings.NEAR_RHYMES)
    return (
        near
        | _spread(rhyming.inventions(topic), Rulings.INVENTED)
        | _spread((topic, *family(topic, True)), 1 - Rulings.NEAR_RHYMES)
    )


@lru_cache(maxsize=4)
def _members_expected(category: Category) -> dict[str, float]:
    return _spread(category.members, 1 - Rulings.UNLISTED)
