"""One line on each thing heard, for `--explain`: what it was taken for, the odds and why."""

import heapq

from host.evidence import Heard
from host.game import moves
from host.understand.acts import Remark
from host.understand.commands import Act
from host.understand.situation import Situation
from host.understand.speech.weighing import Weights

SHOWN = 3  # of the commands, and of the words


def explain(heard: Heard, now: Situation, near: float, weights: Weights | None, act: Act, words: str) -> str:
    place = "set apart by silence" if heard.call is None else f"amid talk, {heard.call:.0%} like a call"
    sound = f"{heard.seconds:.1f} s, {heard.level_db - heard.noise_db:.0f} dB over the noise, {place}"
    line = f"{_outcome(act, words)} | waiting for: {now.state.phase.value} | {sound}"
    if weights is None:
        return f"{line} | not weighed: too faint, too long, or part of the talk"
    odds = {f'"{weights.wordings[intent]}"': weight for intent, weight in weights.commands.items()}
    odds = dict(heapq.nlargest(SHOWN, odds.items(), key=lambda pair: pair[1]))
    odds |= {f"the {now.owed.value}": weights.owed.weight}
    aside = max(near, 1e-9)
    odds |= {"talk": weights.talk / aside, "noise": weights.noise / aside}
    chances = [f"{name} {weight / weights.total:.0%}" for name, weight in odds.items() if weight > weights.total / 200]
    fits = heapq.nlargest(SHOWN, weights.evidence.words.items(), key=lambda pair: pair[1])
    alike = ", ".join(f"{word} {fit:.2g}" for word, fit in fits) or "no one word"
    return f"{line}, {near:.0%} as near as a clear voice | odds: {', '.join(chances)} | sounds like: {alike}"


def _outcome(act: Act, words: str) -> str:
    if act is None:
        return "Ignored"
    if isinstance(act, Remark):
        return f"Unsure ({act.line})"
    if isinstance(act, moves.Ask):
        return f"Asked ({act.kind.value} {act.text}".rstrip() + ")"
    return f'Took for "{words}"'
