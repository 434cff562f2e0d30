"""What really happens in a round. Each scene counts its trials and their outcomes."""

from collections import Counter

import numpy as np

from host.lang.en.rhyme import homophones, rhymes
from tests.benchmarks.scenes.stage import OTHER_VOICES, load, recorded
from tests.speech import RATE, VOICES, silence, spoken

PHRASES = {
    "cities": ["New York", "Los Angeles", "Hong Kong", "San Francisco"],
    "cereals": ["corn flakes", "Rice Krispies", "Lucky Charms", "shredded wheat"],
    "things in a shed": ["lawn mower", "garden hose", "old paint", "tennis racket"],
    "reasons to be late": ["flat tyre", "heavy traffic", "lost keys", "bad weather"],
}
REMARKS = [
    "oh come on", "hurry up", "this one is hard", "I was going to say that", "who wants another drink", "um",
    "can you pass the crisps", "wait a second", "you always do this", "that was a good one", "where did Sam go",
    "I need to think", "he's never going to get it", "is the pizza here yet",
]  # fmt: skip
LAUGHS = ["ha ha ha ha", "ha ha", "he he he he he", "ho ho ho"]


def rhyming_lines():
    """A word to open with, and recordings of rhymes for it."""
    lines = {}
    for clip in recorded("rhyme-test"):
        lines.setdefault(clip.group, {})[clip.text] = clip
    for line in lines.values():
        first, *others = line.values()
        if all(rhymes(first.text, clip.text, True) and not homophones(first.text, clip.text) for clip in others):
            yield first.text, others


def play_round(stage, count, table, fair, repeat=None):
    for dry in fair:
        before = stage.asks
        outcome = stage.answer(table, dry)
        count.update({"trials": 1, outcome: 1, "asks": stage.asks - before})
        if outcome != "passed":
            return
    if repeat is not None:
        count.update(repeats=1, repeats_caught=int(stage.answer(table, repeat, repeat=True) == "drank"))


def rhymes_after(stage, lead):
    count = Counter()
    for topic, others in rhyming_lines():
        said = [lead(clip) for clip in others[:2]]
        play_round(stage, count, stage.table("9H", "draw", topic), said, others[0].samples())
    return count


def plain(stage):
    return rhymes_after(stage, lambda clip: clip.samples())


def fillers(stage):
    """ "Um, cat" and "I'll say hat": the filler is synthetic, and the word is a person's."""

    def lead(clip):
        filler = spoken(stage.random.choice(["um", "uh", "I'll say", "how about"]), stage.random.choice(VOICES))
        word = clip.samples()
        word = word[np.flatnonzero(np.abs(word) > 0.02)[0] :]
        return np.concatenate([filler * 4, silence(stage.random.uniform(0.03, 0.5)), word])

    return rhymes_after(stage, lead)


def soft(stage):
    """A microphone that is 20 dB less sensitive."""
    stage.microphone = lambda samples: samples / 10
    return plain(stage)


def soft_voice(stage):
    """The player alone is 20 dB softer, and the noise is as it was."""
    stage.room.noise_rms *= 10
    count = soft(stage)
    stage.room.noise_rms /= 10
    return count


def clipped(stage):
    stage.microphone = lambda samples: np.clip(samples * 30, -1, 1)
    return plain(stage)


def phrases(stage):
    count = Counter()
    for topic, answers in PHRASES.items():
        for n, voice in enumerate(VOICES):
            said = [spoken(answer, voice) for answer in answers]
            play_round(stage, count, stage.table("10H", "draw", topic), said, spoken(answers[n], VOICES[n - 1]))
    return count


def two_and_to(stage):
    """Numbers that are also small words."""
    count = Counter()
    for _ in range(12):
        words = stage.random.sample(["two", "four", "eight", "one"], 4)
        *said, again = (stage.random.choice(recorded("commands", word)).samples() for word in [*words, words[0]])
        play_round(stage, count, stage.table("10H", "draw", "numbers"), said, again)
    return count


def two_at_once(stage):
    """Two fair rhymes on top of each other."""
    count = Counter()
    for topic, (first, second, *_) in rhyming_lines():
        both = np.zeros(3 * RATE, np.float32)
        for at, clip in ((0, first), (stage.random.randrange(RATE // 4), second)):
            both[at : at + len(clip.samples())] += clip.samples()
        play_round(stage, count, stage.table("9H", "draw", topic), [both])
    return count


def other_people(stage):
    """Speakers from outside the benchmark, in a known category and in one that no list holds."""
    folder, count = OTHER_VOICES / "ktuberling/sounds/en", Counter()
    letters = [OTHER_VOICES / "klettres" / accent / "syllab" for accent in ("en", "en_GB")]
    for _ in range(8):
        said = [load(path) for path in stage.random.sample(sorted(folder.glob("pizzeria_*")), 4)]
        play_round(stage, count, stage.table("10H", "draw", "pizza toppings"), said, said[1])
        words = stage.random.sample(["car", "dog", "fix", "gas", "gem", "hot", "jet", "key", "pet", "sit", "sky"], 4)
        first, second = stage.random.sample(letters, 2)
        said = [load(first / f"{word}.ogg") for word in words]
        play_round(
            stage, count, stage.table("10H", "draw", "words on my fridge"), said, load(second / f"{words[0]}.ogg")
        )
    return count


def not_answers(stage, sounds):
    """Talk is neither an answer nor a penalty."""
    count = Counter()
    for n, dry in enumerate(sounds):
        table = stage.table(
            *[("9H", "draw", "light"), ("10H", "draw", "animals"), ("10H", "draw", "odd things")][n % 3]
        )
        before = table.state
        stage.play(table, dry)
        if table.drinks:
            outcome = "drank"
        elif table.state["question"]:
            outcome = "asked"
        else:
            outcome = "ignored" if table.state == before else "astray"
        count.update(["trials", outcome])
    return count


def talk(stage):
    """Readers who were kept out of training, for a few seconds each."""
    readers = [clip.samples() for clip in recorded("talk") if int(clip.speaker) % 4 == 0]
    return not_answers(
        stage, [samples[at : at + 3 * RATE] for samples in readers for at in (0, 4 * RATE) if len(samples) > at + RATE]
    )


def remarks(stage):
    return not_answers(
        stage, [spoken(text, VOICES[(n + turn) % 3]) for n, text in enumerate(REMARKS) for turn in range(3)]
    )


def laughter(stage):
    return not_answers(stage, [spoken(text, voice) for voice in VOICES for text in LAUGHS * 2])


def handed_over(stage):
    """How often the host gives the rulings to the table in the course of a round."""
    count = Counter()
    for topic, others in rhyming_lines():
        table = stage.table("9H")
        stage.play(table, spoken("draw a card"))
        table.say(*([] if table.state["card"] else ["draw"]), topic)
        said = [stage.play(table, clip.samples()) for clip in others[:4] if table.state["expects"] == "answer"]
        count.update(trials=1, handed_over=int("too loud" in "".join(said)), drank=int(bool(table.drinks)))
    return count


SCENES = [
    plain, fillers, soft, soft_voice, clipped, phrases, two_and_to, two_at_once, other_people, talk, remarks, laughter,
    handed_over,
]  # fmt: skip
