"""A command's words, turned round to say that it did not happen or should not: "Dee didn't pause", "don't pause"."""

from random import Random

from host.lang.en.gist import PLAYER
from host.lang.en.lexicon import lexicon
from host.lang.en.phrasing import NEGATOR

DENIAL = "denial"
# For the other labels, a denial often asks for the same or for its opposite: "Ben isn't here", "Ben didn't say cheers".
DENIABLE = """
    last thumb answered broke-rule broke-ring opened-can has leave away first swap pause undo skip draw new-game
    end-game louder quieter faster slower cancel-rule
""".split()  # noqa: SIM905
ORDERS = """
    pause stop skip undo draw deal end start restart cancel turn speak talk remove take put give finish quit scrap drop
    get hold freeze swap switch reset shuffle pull flip kill delete reverse call slow speed move kick wrap
""".split()  # noqa: SIM905
BEFORE_AN_ORDER = (
    "don't", "no don't", "do not", "please don't", "no need to", "let's not", "we don't need to", "i didn't say",
    "we're not going to", "you don't have to", "i don't want to", "nobody said", "wait don't", "we shouldn't",
)  # fmt: skip
BEFORE_A_REPORT = ("i don't think", "it's not like", "no way", "nobody said", "i never said", "there's no way")
IRREGULAR = {
    "broke": ("break", "broken"), "left": ("leave", "left"), "went": ("go", "gone"), "came": ("come", "come"),
    "got": ("get", "got"), "quit": ("quit", "quit"), "made": ("make", "made"), "fell": ("fall", "fallen"),
}  # fmt: skip


def denied(words: tuple[str, ...], random: Random) -> tuple[str, ...]:
    """Nothing, if the words are of no shape that it can turn."""
    first, *rest = words
    if NEGATOR.search(" ".join(words)) or not (ways := _ways(first, rest)):
        return ()
    return tuple(random.choice(ways).split())


def _ways(first: str, rest: list[str]) -> list[str]:
    whole = " ".join([first, *rest])
    if first in ORDERS:
        return [f"{lead} {whole}" for lead in BEFORE_AN_ORDER]
    if first.removesuffix("'s") != PLAYER or not rest:
        return []
    verb, after = rest[0], " ".join(rest[1:])
    if first != PLAYER:
        turned = [f"{first} not {verb} {after}"]
    elif verb in ("was", "is", "has"):
        turned = [f"{first} {verb}n't {after}", f"{first} {verb} not {after}"]
    elif verb in IRREGULAR or verb.endswith("ed"):
        plain, done = IRREGULAR.get(verb) or (max(verb[:-1], verb[:-2], verb[:-3], key=lexicon().zipf), verb)
        turned = [f"{first} {way} {after}" for way in (f"didn't {plain}", f"never {verb}", f"hasn't {done}")]
    else:
        return []
    return [*turned * 5, *(f"{lead} {whole}" for lead in BEFORE_A_REPORT)]
