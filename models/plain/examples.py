"""The training lines: the templates of lines/ and the sentences of said/, filled in, padded and misheard."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, compress
from pathlib import Path
from random import Random
from typing import NamedTuple

from host.lang.en.categories import Categories
from host.lang.en.commands import COMMANDS
from host.lang.en.gist import PLAYER, SAID, TALK
from host.lang.en.grammar import RANKS, SUITS
from host.lang.en.lexicon import lexicon
from host.lang.en.names import spoken_names
from host.lang.en.sounds import pronounce
from host.lang.en.templates import wordings
from host.lang.en.text import normalise
from models.plain.denials import DENIABLE, DENIAL, denied

HERE = Path(__file__).parent
CORE = "*"
# For a label whose lines carry a core: what fills it, and how many times a core stands alone.
CORES = {
    "word": ("words", 900), "category": ("categories", 900), "rule": ("rules", 1300), "answer": ("things", 2600),
    "title": ("titles", 1500), "seat": ("names", 400), "join": ("newcomers", 0), "nickname": ("newcomers", 0),
    "poured": ("amounts", 0), "correct": ("corrections", 0),
}  # fmt: skip
BARE = 40  # uses of a template with no choices, such as "draw"
FEW = 5  # templates. A label with fewer is padded in more ways
STRAYS = ("a", "the", "and", "it", "to", "you", "is", "in", "on", "that")  # that a decoder slips in
MISHEARD = 0.27  # of the lines get such a copy
ASIDES = 0.3  # of the lines get a copy with a remark before or after
DENIED = 0.7  # of the lines that can be denied get a copy that is
LONGEST_ASIDE = 7  # words of a line of talk, for it to serve as such a remark
SCRAPS = 1000  # of talk, cut anywhere or made of random words, as a poor transcript is


class Example(NamedTuple):
    words: tuple[str, ...]
    inside: tuple[bool, ...]  # the core
    label: str
    template: str
    clean: bool = True  # as someone might say it, and not misheard or made of random words


def sections(folder: str, *names: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for name in names:
        for line in (HERE / folder / f"{name}.txt").read_text(encoding="utf-8").splitlines():
            if heading := re.fullmatch(r"\[([a-z-]+)\]", line):
                section = found[heading[1]]
            elif line and not line.startswith("#"):
                section.append(line)
    return found


class Writer:
    """Each template has a seed of its own, so that an edit leaves most lines as they were."""

    def __init__(self) -> None:
        self.random = Random(0)
        self.templates = sections("lines", "cards", "disputes", "table", "talk", "asides")
        self.sentences = sections("said", "cards", "rounds", "table", "talk")
        for label, templates in self.templates.items():
            templates += _from_the_phrasebook(label) if label not in CORES else []
        self._taken = {form for each in chain(*self.templates.values()) for form in wordings(each)} - {PLAYER}
        self.fillings = self._fillings()
        self._common = lexicon().words[:6000]
        self._alike: dict[bytes, list[str]] = defaultdict(list)
        for word in self._common:
            for blurred in _blurred(word):
                self._alike[blurred].append(word)

    def examples(self) -> list[Example]:
        found = []
        for label, templates in self.templates.items():
            for template in templates:
                self.random.seed(label + template)
                plain = [self._filled(form, label, template) for form in self._forms(template, label)]
                lines = plain + [self._padded(each) for each in plain * (3 if len(templates) < FEW else 1)]
                lines += [self._with_an_aside(each) for each in plain if self.random.random() < ASIDES]
                found += lines + [self._misheard(each) for each in lines if self.random.random() < MISHEARD]
        for label, sentences in self.sentences.items():
            for sentence in sentences:
                self.random.seed(label + sentence)
                plain = [self._filled(sentence, label, sentence) for _ in range(3 if CORE in sentence else 1)]
                lines = plain + [vary(each) for each in plain for vary in (self._padded, self._with_an_aside)]
                found += lines + [self._misheard(each) for each in lines if self.random.random() < MISHEARD]
        found += [turned for each in found if each.label in DENIABLE and each.clean for turned in self._denied(each)]
        talk = [each for each in found if each.label == TALK and len(each.words) > 4]
        found += [self._scrap(self.random.choice(talk)) for _ in range(SCRAPS)]
        # What the table says for something else is no example of just any word.
        return [each for each in dict.fromkeys(found) if not (CORE in each.template and _core(each) in self._taken)]

    def _forms(self, template: str, label: str) -> list[str]:
        """Enough of its wordings to hold each of its words, and some more."""
        if template == CORE:
            return [CORE] * CORES[label][1]
        forms, seen, kept, others = wordings(template), set(), [], []
        for form in self.random.sample(forms, len(forms)):
            (others if seen.issuperset(form.split()) else kept).append(form)
            seen.update(form.split())
        forms = kept + others[: len(kept) // 2 + 4]
        return forms * (BARE if len(forms) == 1 else 3 if CORE in template or re.search(r"\bC\b", template) else 1)

    def _filled(self, form: str, label: str, template: str) -> Example:
        words, inside = [], []
        for word in form.split():
            slot = word.removesuffix("'s")
            kind = (
                CORES[label][0]
                if slot == CORE
                else {"C": "cards", "N": "names", "T": "things", "K": "categories"}.get(slot)
            )
            filling = (self.random.choice(self.fillings[kind]) + word[len(slot) :] if kind else word).split()
            words += filling
            inside += [slot == CORE or (label in CORES and CORE not in form)] * len(filling)
        return Example(tuple(words), tuple(inside), label, template)

    def _padded(self, example: Example) -> Example:
        words, inside, chance = list(example.words), list(example.inside), self.random.random

        def put(place: int, kind: str) -> None:
            more = self.random.choice(self.fillings[kind]).split()
            words[place:place] = more
            inside[place:place] = [0 < place < len(inside) and inside[place - 1] and inside[place]] * len(more)

        if len(words) < 4 and chance() < 0.12:
            words, inside = words * 2, inside + [False] * len(inside)
        elif len(words) > 2 and chance() < 0.12:
            put(self.random.randrange(1, len(words)), "swears")
        lead, tail = self.random.choice([(1, 0), (1, 0), (0, 1), (0, 1), (1, 1), (2, 0)])
        for _ in range(lead):
            put(0, "leads")
        if tail:
            put(len(words), "tails")
        if example.label in ("yes", "no") and {"yeah", "okay"} & (set(words) - set(example.words)):
            return example  # "no, yeah" is not "no" with padding
        if chance() < 0.1:
            words = [word if word[0].isupper() else word.replace("'", "") for word in words]
        return example._replace(words=tuple(words), inside=tuple(inside))

    def _with_an_aside(self, example: Example) -> Example:
        aside = tuple(self.random.choice(self.fillings["asides"]).split())
        if any(example.inside) and len(example.words) == sum(example.inside):
            return example  # nothing would tell the two apart
        if example.label in ("yes", "no") or self.random.random() < 0.4:
            return example._replace(words=example.words + aside, inside=example.inside + (False,) * len(aside))
        aside += self.random.choice([(), (), ("so",)])
        return example._replace(words=aside + example.words, inside=(False,) * len(aside) + example.inside)

    def _misheard(self, example: Example) -> Example:
        """A word or two become ones that sound like them, or a small one is lost or gained."""
        words, inside = list(example.words), list(example.inside)
        for _ in range(1 + (len(words) > 4 and self.random.random() < 0.5)):
            place, chance = self.random.randrange(len(words)), self.random.random()
            word = words[place]
            if len(words) < 4 or not word.islower() or re.search(r"^n[oa]|n't", word):
                continue
            if len(word) <= 3 and not inside[place] and chance < 0.3:
                del words[place], inside[place]
            elif not inside[place] and chance > 0.85:
                words[place:place], inside[place:place] = [self.random.choice(STRAYS)], [False]
            elif alike := [other for blurred in _blurred(word) for other in self._alike.get(blurred, ())]:
                words[place] = self.random.choice(alike)
        return example._replace(words=tuple(words), inside=tuple(inside), clean=False)

    def _denied(self, example: Example) -> list[Example]:
        self.random.seed(" ".join(example.words))
        words = denied(example.words, self.random) if self.random.random() < DENIED else ()
        turned = Example(words, (False,) * len(words), DENIAL, example.template)
        return [self._padded(turned) if self.random.random() < 0.4 else turned] if words else []

    def _scrap(self, talk: Example) -> Example:
        length = self.random.randint(3, 8)
        if self.random.random() < 0.5:
            words = talk.words[self.random.randrange(len(talk.words) - 3) :][:length]
        else:
            words = tuple(self._common[int(len(self._common) ** self.random.random()) - 1] for _ in range(length + 1))
        return Example(words, (False,) * len(words), TALK, talk.template, clean=False)

    def _fillings(self) -> dict[str, list[str]]:
        own = {
            kind: [_plain(form) for each in templates for form in dict.fromkeys(self._forms(each, kind))]
            for kind, templates in sections("lines", "fillings").items()
        }
        categories = Categories()
        self.random.seed(0)
        members = [member for title in categories.titles for member in categories.find(title).members]
        members = self.random.sample(members, 2000)
        words = [word for word in lexicon().words[70:9000] if "'" not in word]
        short = [word for word in words if len(word) <= 6]
        names = list(spoken_names())
        couples = [f"{a} and {b}" for a, b in zip(names[:600], names[599::-1], strict=True)]
        topics = own["categories"] * 2 + [name for name in categories.names if " of " not in name]
        pairs = [
            f"{self.random.choice(own['qualities'])} {self.random.choice([SAID, member, member])}"
            for member in members[:400]
        ]
        names_of_things = [" ".join(self.random.sample(words[800:], 2 + n % 2)) for n in range(400)]
        things = own["things"] * 4 + pairs + names_of_things + members + self.random.sample(words, 900) + [SAID] * 80
        ranks = list(RANKS.values())
        remarks = [each for each in self.sentences[TALK] if each.islower() and len(each.split()) <= LONGEST_ASIDE]
        return own | {
            "asides": own["asides"] * 8 + remarks,
            "words": short + self.random.sample(words, 800),
            "names": names[:300] * 2 + names,
            "newcomers": names[:300] * 2 + names + [PLAYER] * 60 + couples,
            "categories": topics,
            "things": things,
            "corrections": things[::4] + short[::4] + topics[::2] + own["rules"][::2],
            "cards": ranks * 8 + [f"{rank} of {suit}" for rank in ranks for suit in SUITS.values()],
        }


def _from_the_phrasebook(label: str) -> list[str]:
    """Those of its wordings that have no slot but a player's."""
    templates = COMMANDS[label].wordings if label in COMMANDS else ()
    filled = (
        each.replace("{player's}", "P's").replace("{player}", "P").replace("{draw}", "draw") for each in templates
    )
    return [each for each in filled if not re.search(r"[{*]", each)]


def _core(example: Example) -> str:
    return " ".join(compress(example.words, example.inside))


def _plain(form: str) -> str:
    return " ".join(word if word in ("P", "P's") else normalise(word) for word in form.split())


def _blurred(word: str) -> Iterator[bytes]:
    """Its sound, whole and with each phone left out. Two words that share one of these differ by a phone at most."""
    for sound in pronounce(word)[:1] if lexicon().zipf(word) else ():
        yield sound
        yield from (sound[:n] + sound[n + 1 :] for n in range(len(sound)) if len(sound) > 2)
