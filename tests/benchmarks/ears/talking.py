"""How well a host hears a table that keeps talking. hearing.py's table is silent around each word.

The talk is spontaneous, and comes from the table's own seats. A word for the host is said in a
short gap in it (`between`) or on top of it (`over`); `alone` is the control. Prints one JSON
object per room, manner and suite.
"""

import json
import shlex
import statistics
from collections import Counter
from dataclasses import dataclass

import numpy as np
import soundfile
from scipy.signal import fftconvolve

from tests.benchmarks.ears import hearing
from tests.benchmarks.ears.arguments import suite_parser
from tests.benchmarks.ears.driver import Host
from tests.benchmarks.ears.hearing import Figures, percent
from tests.benchmarks.ears.rooms import RATE, SEATS, SPEECH_RMS, Clip, active_rms, load_clips

# One syllable and rare in talk, as "draw" is, of which there is one human recording.
STAND_INS = ["bed", "bird", "cat", "dog", "house", "tree"]
BEFORE_S, AFTER_S, SETTLE_S = 2.5, 1.5, 0.7
GAPS_S = (0.05, 0.5)  # between two turns of talk
PASSING = {"question", "expects", "asked"}  # the keys of the state that a mere question changes


@dataclass(frozen=True)
class Manner:
    talk_db: float  # against the word: people raise their voice for the host
    gaps_s: tuple[float, float] | None  # before and after the word; None if the talk runs on under it


MANNERS = {"alone": Manner(-np.inf, None), "between": Manner(-3, (0.15, 0.25)), "over": Manner(-8, None)}


def trimmed(samples: np.ndarray) -> np.ndarray:
    power = np.mean(samples[: len(samples) // 320 * 320].reshape(-1, 320) ** 2, axis=1)
    loud = np.flatnonzero(power > power.max() / 1000)
    return samples[max(loud[0] - 1, 0) * 320 : (loud[-1] + 2) * 320]


def count(seconds: float) -> int:
    return round(seconds * RATE)


class TalkingTable(hearing.Table):
    manner = MANNERS["alone"]

    def from_seat(self, samples: np.ndarray, seat: int) -> np.ndarray:
        wet = fftconvolve(samples, self.room.seats[seat % len(self.room.seats)])
        return wet * SPEECH_RMS / active_rms(wet)

    def talk(self, length: int, seats: list[int], flush_end: bool = False) -> np.ndarray:
        """Turns of talk for `length` samples, and half a second of their echo. One of them touches the edge."""
        out, used = np.zeros(length + count(0.5)), 0
        while used < length - count(0.2):
            dry = trimmed(self.rng.choice(self.find("conversation")).samples())
            dry = dry[-(length - used) :] if flush_end else dry[: length - used]
            start = length - used - len(dry) if flush_end else used
            wet = self.from_seat(dry, self.rng.choice(seats))[: len(out) - start]
            out[start : start + len(wet)] += wet
            used += len(dry) + count(self.rng.uniform(*GAPS_S))
        return out

    def scene(self, clip: Clip, seat: int | None = None) -> np.ndarray:
        seat, dry = self.rng.randrange(SEATS) if seat is None else seat, trimmed(clip.samples())
        others = [other for other in range(SEATS) if other != seat]
        start, length = count(BEFORE_S), count(BEFORE_S + AFTER_S) + len(dry)
        parts = [(0, self.talk(length, others))]
        if self.manner.gaps_s:
            before, after = map(count, self.manner.gaps_s)
            resume = start + len(dry) + after
            parts = [
                (0, self.talk(start - before, others, flush_end=True)),
                (resume, self.talk(length - resume, others)),
            ]
        parts = [(at, part * 10 ** (self.manner.talk_db / 20)) for at, part in parts] + [
            (start, self.from_seat(dry, seat))
        ]
        return self.mixed(parts, length)

    def mixed(self, parts: list[tuple[int, np.ndarray]], length: int) -> np.ndarray:
        """The parts over the room's noise, which begins a little before them."""
        lead = count(SETTLE_S)
        heard = self.room.noise(lead + length)
        for at, part in parts:
            part = part[: length - at]
            heard[lead + at : lead + at + len(part)] += part
        return np.clip(heard, -1, 1).astype("float32")

    def hear(self, host: Host, samples: np.ndarray) -> None:
        soundfile.write(host.folder / "heard.wav", self.through_the_device(samples), RATE)
        host.send(f"@hear {host.folder / 'heard.wav'}")
        self.times_ms.append(host.took_ms / (len(samples) / RATE))

    def play(self, host: Host, clip: Clip) -> None:
        self.new_take(clip)
        self.hear(host, self.scene(clip))

    def overheard(self, host: Host, clip: Clip) -> str:
        """What the host makes of something that was not meant for it, said at full voice with quiet around it."""
        self.new_take(clip)
        before, dry = host.state, clip.samples()
        self.hear(host, self.mixed([(0, self.from_seat(dry, self.rng.randrange(SEATS)))], len(dry) + count(1.2)))
        if any(host.state[key] != before[key] for key in before.keys() - PASSING):
            return "moved"
        return "spoke" if host.said else "ignored"


def draw(table: TalkingTable) -> Figures:
    """Recorded people saying each stand-in for draw, then the word itself, mostly by synthetic voices."""
    hits = [
        (hearing.first_tries(table, table.some(table.find("commands", word)), "--draw-word", word))
        for word in STAND_INS
    ]
    trials = sum(each["trials"] for each in hits)
    itself = hearing.first_tries(
        table, table.some(table.find("synthetic", "draw") * 2 + table.find("words", "draw") * 6)
    )
    return {
        "trials": trials,
        "first_try": round(sum(each["trials"] * each["first_try"] for each in hits) / trials, 1),
        "itself_trials": itself["trials"],
        "itself_first_try": itself["first_try"],
    }


def idle(table: TalkingTable) -> Figures:
    """Talk that nobody means for the host, between cards, with roles and a Jack rule in play."""
    clips = table.some(table.find("conversation") * 4 + table.find("outburst") * 4)
    outcomes: Counter[str] = Counter()
    with table.start("--deck", "QH,5H,JH,4H") as host:
        for clip in clips:
            host.send("@restart", "draw", "draw", "draw", "no pointing at anybody", "@wait 3", "draw")
            outcomes[table.overheard(host, clip)] += 1
    hours = sum(soundfile.info(clip.path).duration for clip in clips) / 3600
    return {
        "minutes": round(60 * hours, 1),
        **{f"{key}_per_hour": round(outcomes[key] / hours, 1) for key in ("moved", "spoke")},
    }


def mid_round(table: TalkingTable) -> Figures:
    """One turn of talk, or a laugh or a cough, while the host waits for an answer or for an opening word."""
    figures: Figures = {}
    waits = {
        "rhyme": ("9H", "light"),
        "listed": ("10H", "animals"),
        "unlisted": ("10H", "words my uncle likes"),
        "opening": ("9H",),
    }
    for name, (card, *topic) in waits.items():
        outcomes: Counter[str] = Counter()
        with table.start("--deck", card) as host:
            for clip in table.some(table.find("conversation") + table.find("outburst")):
                host.send("@restart", "draw", *topic)
                outcomes[table.overheard(host, clip)] += 1
                outcomes["drank"] += any(host.state["drinks"].values())
                figures["trials"] = figures.get("trials", 0) + 1
        total = outcomes["moved"] + outcomes["spoke"] + outcomes["ignored"]
        figures |= {f"{name}_{key}": percent(outcomes[key], total) for key in ("moved", "spoke")}
        figures["drank"] = figures.get("drank", 0) + outcomes["drank"]
    return figures


SPOKEN_IN_TALK = {"draw": draw, "names": hearing.names, "rhyme": hearing.rhyme, "categories": hearing.categories}
NOT_FOR_THE_HOST = {"idle": idle, "mid-round": mid_round}


def main() -> None:
    suites = SPOKEN_IN_TALK | NOT_FOR_THE_HOST
    parser = suite_parser(__doc__, suites, ["table"])
    parser.add_argument("--manners", nargs="+", choices=MANNERS, default=["between", "over"])
    options = parser.parse_args()
    clips = load_clips(options.speech)
    for room in options.rooms:
        for name in options.suites:
            for manner in options.manners if name in SPOKEN_IN_TALK else ["alone"]:
                table = TalkingTable(shlex.split(options.host), clips, room, options.seed, options.share)
                table.manner, table.speakerphone = MANNERS[manner], options.speakerphone
                figures = suites[name](table)
                cost = {"ms_per_s": round(statistics.mean(table.times_ms))}
                print(json.dumps({"room": room, "manner": manner, "suite": name, **figures, **cost}), flush=True)


if __name__ == "__main__":
    main()
