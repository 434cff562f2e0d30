"""Reads an answer in Rhyme or Categories as fair, as a repeat or as a miss."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from host.game import moves
from host.game.moves import UNHEARD, Foul
from host.game.state import Task
from host.lang.en.accents import arguable
from host.lang.en.answers import answer_key, bare
from host.lang.en.categories import Category
from host.lang.en.rhyme import family, homophones, rhymes
from host.lang.en.sameness import may_be_one, may_be_one_person
from host.lang.en.sounds import pronounce
from host.lang.en.titles import is_of_names, is_of_titles
from host.tuning import Plain, Rulings
from host.understand import rhyming
from host.understand.odds import as_answer, best, best_to_say, likeliest, normalised
from host.understand.reading import Reading, Readings, either, nats, taken
from host.understand.situation import Situation

ARGUABLE = "it is arguable"


def unheard_answer() -> moves.Answer:
    return moves.Answer(UNHEARD, heard=(("", 1.0),))


class Referee:
    def __init__(self, now: Situation) -> None:
        task = now.state.task
        assert task and task.opening
        self._task: Task = task
        self._topic, self._opening = task.opening.text, task.opening
        self._rhyme = task.rhyming
        self._openings = rhyming.openings(task) if task.rhyming else {}
        self._exact = now.state.book.options.rhymes == "exact"
        self._category = now.category
        self._akin = None if self._rhyme else now.categories.akin_to(self._topic)
        self._earlier = task.used
        self._unlisted_share = Rulings.UNLISTED if self._category else 1.0  # of the answers in Categories

    def prepare(self) -> None:
        """Does now what the first answer would have to wait for."""
        self._expected()
        _key("", self._category)

    def rhymes(self, text: str, exactly: bool = False) -> bool:
        return any(rhymes(text, opening, self._exact or exactly) for opening in self._openings)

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
        return moves.Answer(text, topic=self._settled_by(text))

    def judge(self, text: str) -> Readings:
        """As `rule_on`, but what is arguable is read both ways."""
        ruling = self.rule_on(text)
        if ruling.foul == "no-rhyme" and self._is_arguable(text):
            return either(ruling, replace(ruling, foul=None, topic=self._settled_by(text)), ARGUABLE)
        if self._rhyme and ruling.foul == "repeat" and set(pronounce(text)) != set(pronounce(ruling.earlier)):
            return either(ruling, moves.Answer(text), ARGUABLE)  # cot and caught, in some accents
        if not self._rhyme and ruling.foul and is_of_titles(self._topic) and bare(text) != bare(ruling.earlier):
            return either(ruling, moves.Answer(text), ARGUABLE)  # Alien and Aliens
        if not (self._rhyme or ruling.foul):
            for said in self._earlier:
                both_listed = self.knows(text) and self.knows(said.text)
                if (not both_listed and may_be_one_person(said.text, text, is_of_names(self._topic))) or (
                    not self.knows(text) and may_be_one(said.text, text, Plain.SAME_THING)
                ):
                    repeat = moves.Answer(text, foul="repeat", first=said.player, earlier=said.text)
                    return either(repeat, ruling, ARGUABLE)
        return taken(ruling)

    def hear(self, fits: Mapping[str, float]) -> Readings:
        """Splits the sound's likelihood among a fair answer, a miss, and a repeat of each earlier answer."""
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
            repeats.append(fit / len(self._earlier))
        expected, english = self._expected(), as_answer()
        fair, missed = {}, {}
        for word, fit in fits.items():
            fit *= max(1 - max((used.get(form, 0) for form in self._forms(word)), default=0), 0)
            if not self._rhyme:
                unlisted = self._unlisted_share * english.get(word, 0)
                fair[word] = fit * (expected.get(word, 0) + unlisted)
            elif word in expected:
                fair[word] = fit * expected[word]
            else:
                missed[word] = fit * english.get(word, 0)
                if self._opening.unsure:
                    fair[word] = Rulings.UNKNOWN * missed[word]
        kind = "rhyme" if self._rhyme else "listed answer" if self._category else "unlisted answer"
        readings = [self._of_words(fair, kind, topic=self._settled_by(best(fair)) if fair else "")]
        if missed and (topic := self._other_opening(missed)):
            words = {word: weight for word, weight in missed.items() if rhymes(word, topic, self._exact)}
            readings.append(self._of_words(words, "miss", topic=topic))
        elif missed:
            miss = self._of_words(missed, "miss", foul="no-rhyme")
            readings.append(miss.but(doubt=ARGUABLE * self._is_arguable(miss.words)))
        for said, fit in zip(self._earlier, repeats, strict=True):
            repeat = moves.Answer(said.text, said.heard, foul="repeat", first=said.player)
            # Players mull the opening word over aloud, and a rhyme that no list holds is most like that word.
            doubt = "it is the opening word" * (said is self._opening) or "no list bears it out" * ("unlisted" in kind)
            features = {"repeat": 1, f"repeat: {kind}": 1, "repeat: the opening word": float(said is self._opening)}
            readings += [Reading(repeat, nats(fit), features, doubt, said.text)] if fit else []
        return readings

    def _of_words(self, words: Mapping[str, float], kind: str, foul: Foul | None = None, topic: str = "") -> Reading:
        answer = replace(self._answer(words, sum(words.values())), foul=foul, topic=topic)
        return Reading(answer, nats(sum(words.values())), {kind: 1}, words=best(words) if words else "")

    def _is_arguable(self, text: str) -> bool:
        return self._opening.unsure or (not self._exact and arguable(text, self._topic))

    def _settled_by(self, answer: str) -> str:
        """What an unsure opening rhymes with, if this answer stands and shows that to be another word."""
        if not self._opening.unsure or rhymes(answer, self._topic, self._exact):
            return ""
        return next((each for each in self._openings if rhymes(answer, each, self._exact)), answer)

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
            return _rhymes_expected(tuple(self._openings.items()), self._exact)
        return _members_expected(self._category) if self._category else {}

    def _other_opening(self, words: Mapping[str, float]) -> str:
        """The first answer may rhyme with what the drawer really said, and not with what the host announced."""
        if self._task.answers or not (chances := normalised(words)):
            return ""
        for other, _ in self._opening.heard:
            if (
                other != self._topic
                and sum(chances.get(word, 0) for word in family(other, True) if word != other) > Rulings.SAID_BEFORE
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
def _rhymes_expected(openings: tuple[tuple[str, float], ...], exact: bool) -> dict[str, float]:
    found: dict[str, float] = {}
    for topic, chance in openings:
        shares = {} if exact else _spread(family(topic), Rulings.NEAR_RHYMES)
        shares |= _spread(rhyming.inventions(topic), Rulings.INVENTED)
        shares |= _spread((each for each in rhyming.inventions(topic) if " " in each), Rulings.NEAR_RHYMES)
        shares |= _spread((topic, *family(topic, True)), 1 - Rulings.NEAR_RHYMES)
        found |= {word: found.get(word, 0) + chance * share for word, share in shares.items()}
    return found


@lru_cache(maxsize=4)
def _members_expected(category: Category) -> dict[str, float]:
    return _spread(category.members, 1 - Rulings.UNLISTED)
