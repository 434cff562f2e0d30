"""A decision in one line, for `--explain`."""

from host.game import moves
from host.understand.decide import Choice, Decision, Way
from host.understand.reading import UNCLEAR, Act, Remark, Said
from host.understand.situation import Situation
from host.understand.transcript import in_words

SHOWN = 4  # meanings


def explain(decision: Decision, said: Said, now: Situation) -> str:
    belief = decision.belief
    odds = [
        f"{_named(each.act, now)} {each.chance:.0%}" + (f" ({doubt})" if (doubt := each.likeliest.doubt) else "")
        for each in belief.meanings[:SHOWN]
        if round(each.chance, 2)
    ]
    cheapest = {choice.way: choice.cost for choice in reversed(decision.choices)}
    costs = [f"{way} {cheapest[way]:.2f}" if way in cheapest else f"{way} ruled out" for way in Way]
    parts = [_outcome(decision.chosen, now), f"waiting for: {now.state.phase.value}", _source(said)]
    parts += [f"odds: {', '.join(odds)}", f"costs: {', '.join(costs)}"]
    words = next((each.likeliest.words for each in belief.meanings if each.likeliest.words), "")
    return " | ".join([*parts, f"sounds like: {words}"] if words and said.heard else parts)


def _outcome(choice: Choice, now: Situation) -> str:
    act = choice.act
    if choice.way is Way.ACT and choice.reading:
        return f"Took for {_named(choice.reading.act, now)}"
    if isinstance(act, moves.Ask):
        return f"Asked ({act.kind.value} {act.text}".rstrip() + ")"
    return f"Unsure ({act.line})" if isinstance(act, Remark) else "Ignored"


def _named(act: Act, now: Situation) -> str:
    if act is None or isinstance(act, Remark):
        return "talk" if act is None else "something for the host" if act == UNCLEAR else act.line
    foul = f" as a {act.foul}" if isinstance(act, moves.Answer) and act.foul else ""
    return f'"{in_words(act, now.phrasebook.draw_word)}"{foul}'


def _source(said: Said) -> str:
    if not (heard := said.heard):
        return "typed"
    place = "set apart by silence" if heard.call is None else f"amid talk, {heard.call:.0%} like a call"
    return f"{heard.seconds:.1f} s, {heard.level_db - heard.noise_db:.0f} dB over the noise, {place}"
