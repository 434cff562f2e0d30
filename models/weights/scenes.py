"""The scenes that the weights are fitted on: a moment of a game, a sound, and what it meant.

How often each kind comes is the prior that the fit learns, so the numbers here are a model of a table.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np

from host.ear.detector import FRAME_S
from host.ear.protocol import RATE, Samples
from host.ear.segmenter import Utterance
from host.ear.stream import Stream
from host.game import moves
from host.game.moves import Player, Question
from host.lang.en.answers import singular
from host.lang.en.categories import Categories
from host.lang.en.commands import COMMANDS
from host.lang.en.crude import is_crude
from host.lang.en.lexicon import lexicon
from host.lang.en.names import distance, spoken_names
from host.lang.en.phones import syllables
from host.lang.en.phrasing import PHRASES
from host.lang.en.rhyme import rhymes, rime
from host.lang.en.sounds import pronounce
from host.lang.en.templates import wordings
from host.tuning import Segments
from host.understand.phrasebook import own_words
from host.understand.reading import Act
from models.weights.sounds import WORK, Clip, Corpus, Stage, synthetic

LINES = Path(__file__).with_name("lines.txt")  # are spoken as well as typed
TYPED = sorted(LINES.with_name("typed").glob("*.txt"))
PLAYERS = ("Ann", "Ben", "Cy", "Di")
CATEGORIES = Categories(WORK / "categories")
# What a take counts for at a quiet table and at a chatty one, where talk is commoner than it is worth simulating.
COUNTS = {
    "talk": (0.4, 12),
    "talk around a call": (1, 6),
    "talk around a reply": (1, 4),  # what the host has called for comes in seconds, and a draw after any amount of talk
    "line": (3, 1.5),
    "written talk": (0.3, 2),
    "stray word": (0.3, 1),
    "look-alike": (0.8, 0.8),
    "foul": (0.5, 0.5),
    "rare": (0.3, 0.3),
}
TYPED_TALK = 0.3  # that of lines.txt was meant to look like commands, which little of a table's does
MURMURS = ("yeah", "mm hmm", "okay", "right", "so", "um", "uh", "oh", "no", "well", "hmm", "and", "but", "I mean")


@dataclass
class Take:
    """`meant` is an act, or the usual words for one. Each utterance comes with whether it holds what was said."""

    text: str
    meant: Act | str
    utterances: list[tuple[Utterance, float, bool]] = field(default_factory=list)  # also when each ended
    kind: str = ""  # in COUNTS


@dataclass
class Scene:
    """Each take starts from this moment, but a fair answer stands for the takes after it."""

    deck: str
    before: tuple[str | moves.Move, ...]
    takes: list[Take]
    players: tuple[str, ...] = PLAYERS
    draw_word: str = "draw"
    voice_db: float = 0
    talk_db: float | None = None  # if the table has been chatting
    in_turn: bool = False
    chatty: bool = False


def written_lines(file: Path) -> list[Scene]:
    scenes: list[Scene] = []
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            deck, *before = line.strip("[]").split(" | ")
            scenes.append(Scene(deck.strip("-"), tuple(before), [], () if deck == "-" else PLAYERS))
        elif line and not line.startswith("#"):
            said, _, meant = line.partition(" -> ")
            scenes[-1].takes.append(Take(said, meant or None, kind="line" if file == LINES else "typed"))
    return scenes


class Table:
    """A room, and a table that either falls silent for the host or keeps talking."""

    def __init__(self, corpus: Corpus, seed: str) -> None:
        self.corpus, self.random = corpus, Random(seed)
        self.stage, self.chatty = Stage(corpus, self.random), self.random.random() < 0.5
        self.words = _ordinary(corpus)

    def spoken_lines(self, scene: Scene, takes: list[Take]) -> Iterator[Scene]:
        said = [self._take(synthetic(each.text, self.random), each.meant, "line") for each in takes]
        yield self._scene(scene.deck, scene.before, said + self._talk(2), scene.players)

    def evening(self) -> Iterator[Scene]:
        """Any recorded word can be a player's name, or the table's word for "draw"."""
        random, corpus = self.random, self.corpus
        first_names = [word for word in corpus.takes if word in spoken_names() and word in self.words]
        names = list(dict.fromkeys([*random.sample(first_names, 3), *(self._word().text for _ in range(5))]))
        short = [each for each in (*corpus.kinds["sentence"], *corpus.kinds["learner"]) if len(each.text) < 24]
        draws = random.choices(
            [[random.choice(short)], corpus.takes[self._word(most_syllables=1).text], self._draws()], [2, 6, 2]
        )[0]
        word = draws[0].text
        table = tuple(name.title() for name in names if name != word), word
        calls = [self._take(random.choice(draws), moves.Draw()) for _ in range(5)]
        calls += [self._take(self._look_alike(word), None, "look-alike") for _ in range(random.random() < 0.6)]
        with_roles = "QH,5H,JH,4H", ("draw", "draw", "draw", "no pointing", "draw")
        yield self._scene(*random.choice([("3H", ()), with_roles]), calls + self._talk(6) + self._strays(2), *table)
        picks = [self._take(random.choice(corpus.takes[each.lower()]), each) for each in random.sample(table[0], 4)]
        yield self._scene("2H", ("draw",), picks + self._talk(2), *table)
        openings = [self._word(most_syllables=random.choice([1, 1, 1, 2])) for _ in range(4)]
        takes = [self._take(each, moves.Open(each.text)) for each in openings]
        yield self._scene("9H", ("draw",), takes + self._talk(2), *table)
        yield self._rhyme(*table)
        yield self._categories(*table)
        yield self._replies(*table)
        yield self._commands()
        newcomers = [random.choice(corpus.takes[random.choice(first_names)]), self._word()]
        newcomers[1:] = newcomers[1:] if random.random() < 0.4 else []  # a name that no list holds
        newcomers.append(synthetic(random.choice(list(spoken_names())[:400]), random))
        takes = [self._take(each, moves.Join(Player(each.text.title()))) for each in newcomers]
        yield self._scene("", ("no",), takes + self._talk(1 + self.chatty), ())
        yield from self._rarer(draws, *table)
        parts = (random.choice("bdfjklmnprstvz") + random.choice("aaeiou") for _ in range(random.randint(2, 3)))
        foreign = synthetic("".join(parts), random)
        yield self._scene("", ("no",), [self._take(foreign, moves.Join(Player(foreign.text.title())))], ())

    def _rarer(self, draws: list[Clip], *table: object) -> Iterator[Scene]:
        """A soft player, a word in place of a yes, an open-ended command, a swell, a silent room, an odd category."""
        random, word = self.random, draws[0].text
        soft = self._take(random.choice(draws), moves.Draw(), "rare", level_db=random.uniform(-13, -6))
        yield self._scene("3H", (), [soft], *table)
        again, asked = self._word(most_syllables=1), moves.Ask(Question.ANSWERED, "", moves.Answer("pen"), default=True)
        if random.random() < 0.5:
            before, meant = ("draw", moves.Open("things that my aunt owns"), asked), moves.Answer(again.text)
        else:
            before, meant = ("draw", moves.Ask(Question.RHYMES_WITH, "cat", moves.Open("cat"))), moves.Open(again.text)
        yield self._scene("10H" if len(before) > 2 else "9H", before, [self._take(again, meant, "rare")], *table)
        name = random.choice(list(spoken_names().values())[:300])
        deck, before, text = random.choice(
            [
                ("3H", ("draw",), random.choice([f"{name} joins", f"{name} is joining", f"{name} joins after Ben"])),
                ("10H", ("draw", "cars"), f"no, I said {random.choice(CATEGORIES.titles)}"),
                ("9H", ("draw", "cat"), f"no, I said {again.text}"),
            ]
        )
        yield self._scene(deck, before, [self._take(synthetic(text, random), text)], PLAYERS)
        title, swell = random.choice(CATEGORIES.titles), self._take(self.stage.swell(), None)
        yield self._scene("10H", ("draw",), [self._take(synthetic(title, random), title), swell], PLAYERS)
        yield self._scene("9H", random.choice([("draw",), ("draw", "cat")]), [swell], PLAYERS)
        self.stage.noise_db, self.chatty = -random.uniform(30, 42), False
        alike = [self._look_alike(word) for _ in range(2)]
        takes = [self._take(each, moves.Draw()) for each in (random.choice(draws), synthetic(word, random))]
        takes += [self._take(each, None, "look-alike") for each in (alike[0], synthetic(alike[1].text, random))]
        yield self._scene("3H", (), takes, *table)
        plural = random.choice([word for word in self.words if singular(word) != word and lexicon().zipf(word) > 3.3])
        yield self._scene(
            "10H", ("draw",), [self._take(self.corpus.takes[plural][0], moves.Open(plural), "rare")], *table
        )

    def _rhyme(self, *table: object) -> Scene:
        opening, *family = self.random.sample(self.random.choice(_families(self.corpus)), 5)
        misses = [word for word in self.random.sample(self.words, 200) if not rhymes(word, opening, False)]
        miss = min(misses[: self.random.choice([1, 30])], key=lambda word: _distance(word, opening))
        fouls = [self._answer(miss, "no-rhyme")] * (self.random.random() < 0.8)
        return self._round("9H", opening, family, fouls, table)

    def _categories(self, *table: object) -> Scene:
        random, listed = self.random, _lists(self.corpus)
        topic = random.choice([random.choice(list(listed)), "things that my aunt owns"])
        members = random.sample(listed[topic], 4) if topic in listed else [self._word().text for _ in range(4)]
        if topic in listed and random.random() < 0.3:
            members[0] = self._word().text  # no list is complete
        return self._round("10H", topic, list(dict.fromkeys(members)), [], table)

    def _round(self, card: str, topic: str, fair: list[str], fouls: list[Take], table: tuple) -> Scene:
        answers = [self._answer(word, None) for word in fair]
        said = topic if card == "9H" and not crc32(topic.encode()) % 10 else self.random.choice(fair)
        repeats = [self._answer(said, "repeat")] * (self.random.random() < 0.8)
        takes = [*self._talk(2), *answers, *repeats, *fouls, *self._talk(1)]
        return self._scene(card, ("draw", moves.Open(topic)), takes, *table, in_turn=True)

    def _replies(self, *table: object) -> Scene:
        random, repeat = self.random, moves.Answer("cat", foul="repeat")
        deck, before = random.choice(
            [
                ("3H", (moves.Ask(Question.SAID, "draw", moves.Draw()),)),
                ("9H", ("draw", moves.Ask(Question.RHYMES_WITH, "cat", moves.Open("cat")))),
                ("9H", ("draw", "cat", moves.Ask(Question.REPEAT, "", repeat, moves.Answer("hat")))),
                ("9H", ("draw", "cat", moves.Ask(Question.ANSWERED, "", moves.Answer("hat"), default=True))),
            ]
        )
        replies = {"yes": True, "yeah": True, "no": False, "nah": False, "nope": False}
        real = [each for each in (*self.corpus.kinds["call"], *self.corpus.kinds["word"]) if each.text in replies]
        clips = [*random.sample(real, 3), synthetic(random.choice(list(replies)), random)]
        takes = [self._take(each, moves.Reply(replies[each.text])) for each in clips]
        return self._scene(deck, before, takes + [self._take(self.stage.turn(), None) for _ in range(2)], *table)

    def _commands(self) -> Scene:
        """In the phrasebook's own wordings."""
        deck, before, keys = self.random.choice(_MOMENTS)
        takes = []
        for key in self.random.sample(keys.split(), 2):
            say = COMMANDS[key].say
            wording = self.random.choice(wordings(self.random.choices(say, [1 / n for n in range(1, len(say) + 1)])[0]))
            name = self.random.choice(PLAYERS[1:])
            text = wording.replace("{player's}", f"{name}'s").replace("{player}", name).replace("{rank}", "seven")
            takes += [] if "{" in text else [self._take(synthetic(text, self.random), text)]
        return self._scene(deck, before, takes, PLAYERS)

    def _talk(self, count: int) -> list[Take]:
        """Mostly turns of talk; also murmurs, outbursts, and voices from across the room."""
        random, takes = self.random, []
        for _ in range(count if self.chatty else (count + random.randrange(2)) // 2):
            kind = random.choices(["turn", "murmur", "outburst", "far"], [14, 3 if self.chatty else 1, 1, 2])[0]
            sound = self.stage.turn()
            if kind == "murmur":
                sound = synthetic(random.choice(MURMURS), random).samples()
            elif kind == "outburst":
                sound = random.choice(self.corpus.kinds["outburst"]).samples()
            elif kind == "far" and random.random() < 0.5:
                sound = self._word().samples()
            takes.append(self._take(sound, None, level_db=random.uniform(-16, -9) * (kind == "far")))
        return takes

    def _strays(self, count: int) -> list[Take]:
        return [self._take(self._word(), None, "stray word") for _ in range(count)]

    def _answer(self, word: str, foul: moves.Foul | None) -> Take:
        return self._take(
            self.random.choice(self.corpus.takes[word]), moves.Answer(word, foul=foul), "foul" * bool(foul)
        )

    def _word(self, most_syllables: int = 3) -> Clip:
        """The words with several takes are the commoner ones, and have more speakers."""
        while True:
            word = self.random.choice(self.words)
            wanted = len(self.corpus.takes[word]) > 1 or self.random.random() < 0.15
            if wanted and syllables(pronounce(word)[0]) <= most_syllables:
                return self.random.choice(self.corpus.takes[word])

    def _draws(self) -> list[Clip]:
        human = [each for each in self.corpus.kinds["draw"] if each.text == "draw" and each.end_s - each.start_s > 0.3]
        return [*self.random.sample(human, 2), *(synthetic("draw", self.random) for _ in range(2))]

    def _look_alike(self, word: str) -> Clip:
        others = [each for each in self.random.sample(self.words, 1500) if pronounce(each)[0] not in pronounce(word)]
        return self.random.choice(self.corpus.takes[min(others, key=lambda each: _distance(each, word))])

    def _take(self, sound: Clip | Samples, meant: Act | str, kind: str = "", level_db: float = 0) -> Take:
        """Talk is at the table's usual level, and so is a call unless it comes amid talk."""
        random = self.random
        amid = self.chatty and meant is not None and random.random() < (0.3 if kind == "line" else 0.7)
        manner = random.choice(["between", "over"]) if amid else "alone"
        level_db -= random.uniform(0, 3) * (self.chatty and meant is None)
        text, dry = (sound.text, sound.samples()) if isinstance(sound, Clip) else ("", sound)
        samples, start, end = self.stage.scene(dry, manner, level_db)
        found = _utterances(samples, random.choice([Segments.CLOSING_WORD_S, Segments.CLOSING_DOUBT_S]))
        placed = [(each, at_s, _holds(each, samples, start, end)) for each, at_s in found]
        return Take(text, meant, placed, kind or "talk" * (meant is None))

    def _scene(self, deck: str, before: tuple, takes: list[Take], *table: object, in_turn: bool = False) -> Scene:
        voice_db = self.stage.voice_db + 4  # an utterance's level is that of its loudest frames
        talk_db = voice_db - self.random.uniform(0, 7) if self.chatty and self.random.random() < 0.85 else None
        return Scene(
            deck, before, takes, *table, voice_db=voice_db, talk_db=talk_db, in_turn=in_turn, chatty=self.chatty
        )


_MOMENTS = [
    ("3H", ("draw",), "rules card-rule explain again turn status score help pause undo leave away water louder"),
    ("3H", ("draw",), "end-game house-rules quieter faster slower new-game board less-talk lost"),
    ("4H", ("draw",), "last last lost pick"),
    ("4H", ("draw", "Ann was last"), "objection reassign undo"),
    ("QH,5H,JH", ("draw", "draw", "draw", "no pointing"), "answered thumb broke-rule"),
    ("2H", ("draw",), "pick pick skip"),
    ("10H", ("draw", "animals", "dog"), "pass pass challenge that-repeats pause topic"),
    ("9H", ("draw", "light", "night"), "pass pass challenge skip"),
]  # fmt: skip
_STREAM = Stream()


def _utterances(samples: Samples, closing_s: float) -> list[tuple[Utterance, float]]:
    _STREAM.reset()
    found = []
    for frame, _ in enumerate(_STREAM.frames(samples)):
        _STREAM.closing_s = closing_s
        found += [(each, frame * FRAME_S) for each in _STREAM.finished(False) if not each.glimpse]
    return found + [(last, len(samples) / RATE) for last in [_STREAM.close()] if last]


def _holds(utterance: Utterance, samples: Samples, start: int, end: int) -> bool:
    """Most of what was said, and not inside a long stretch of talk."""
    at = samples.tobytes().find(np.asarray(utterance.samples[-64:], np.float32).tobytes()) // 4 + 64
    shared = min(at, end) - max(at - len(utterance.samples), start)
    return shared > 0.7 * (end - start) and utterance.seconds < 2 * shared / RATE + 0.4


def _distance(word: str, other: str) -> int:
    return distance(pronounce(word)[0], pronounce(other)[0])


@cache
def _ordinary(corpus: Corpus) -> list[str]:
    """The recorded words that mean nothing to the host."""
    taken = {wording for each in COMMANDS.values() for template in each.wordings for wording in wordings(template)}
    taken |= {*own_words(), *(word for words in PHRASES["words"].values() for word in words)}
    return [
        word for word in corpus.takes if 2.5 < lexicon().zipf(word) < 5.6 and word not in taken and not is_crude(word)
    ]


@cache
def _families(corpus: Corpus) -> list[list[str]]:
    by_rime = defaultdict(dict)
    for word in _ordinary(corpus):
        if syllables(pronounce(word)[0]) <= 1 or len(corpus.takes[word]) > 1:
            by_rime[rime(word)][pronounce(word)[0]] = word
    return [list(words.values()) for words in by_rime.values() if len(words) >= 5]


@cache
def _lists(corpus: Corpus) -> dict[str, list[str]]:
    found = {title: CATEGORIES.find(title) for title in CATEGORIES.titles}
    recorded = {title: [word for word in _ordinary(corpus) if word in each.members] for title, each in found.items()}
    return {title: words for title, words in recorded.items() if len(words) >= 10}
