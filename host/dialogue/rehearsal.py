"""What the table is likely to do next, and after that, so that a slow voice can have its replies ready."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count

from host.game import moves
from host.game.cards import RANKS
from host.game.moves import Ask, Move, Question
from host.game.play import Refusal
from host.game.state import Phase, State
from host.game.step import step
from host.lang.en.categories import Categories
from host.lang.en.lexicon import lexicon
from host.narrate.lines import Lines, Say
from host.narrate.narrator import Narrator, explained
from host.understand import rhyming

# What it is worth to have a reply ready. Only the order that they give matters.
SURE, LIKELY, POSSIBLE = 1.0, 0.5, 0.2
LATER = 0.7  # for each move that comes first, and for a sentence that can be made while another is heard
LEAST = 0.04  # which is a few cards ahead
GUESSES = 40  # at a round's answers
ANYTHING = "qqq"  # stands for words that cannot be foreseen


@dataclass(frozen=True)
class Scene:
    """A moment of the game, apart from the game itself, so that another thread can play on from it."""

    state: State
    lines: Lines
    draw_word: str
    explained: set[object]

    def after(self, move: Move) -> tuple["Scene", list[Say]]:
        """With the reply to the move, which is empty if it is refused."""
        try:
            state, events = step(self.state, move)
        except Refusal:
            return self, []
        scene = replace(self, state=state, lines=self.lines.copy(), explained=self.explained | explained(events))
        narrator = Narrator(scene.lines, self.draw_word)
        speech = narrator.tell(events, self.state, state, self.explained) + narrator.call(state, events)
        return scene, [part for part in speech if isinstance(part, Say)]


def sentences(scene: Scene, categories: Categories) -> Iterator[str]:
    """The most urgent first. No work is done until one is asked for."""
    said: set[str] = set()
    for text in _by_worth(scene, categories):
        if text not in said:
            said.add(text)
            yield text


def _by_worth(start: Scene, categories: Categories) -> Iterator[str]:
    heap: list[tuple[float, int, str | tuple[Scene, Move]]] = []
    order, visited = count(), set()

    def add(worth: float, item: str | tuple[Scene, Move]) -> None:
        if worth >= LEAST:
            heappush(heap, (-worth, next(order), item))

    def visit(worth: float, scene: Scene) -> None:
        state, task = scene.state, scene.state.task
        if (place := (len(state.drawn), state.phase, task and (task.rule, task.player))) not in visited:
            visited.add(place)
            for chance, move in _likely(state, scene.draw_word):
                add(worth * chance, (scene, move))

    visit(SURE, start)
    while heap:
        rank, _, item = heappop(heap)
        if isinstance(item, str):
            yield item
            continue
        scene, reply = item[0].after(item[1])
        texts = [text for part in reply for text in _foreseeable(part)]
        yield from texts[:1]
        for text in texts[1:]:
            add(-rank * LATER, text)
        if not isinstance(item[1], Ask):  # a yes to it is a move that is rehearsed anyway
            visit(-rank * LATER, scene)
    for word in _guesses(start.state, categories):  # last, since a read-back can be left out
        yield from (part.text for part in start.after(moves.Answer(word))[1])


def _likely(state: State, draw_word: str) -> Iterator[tuple[float, Move]]:
    """With the questions that the host asks when it is not sure of them. Some may be refused."""
    match state.phase:
        case Phase.DRAW if state.real_cards:
            yield from ((LIKELY, moves.Draw(rank)) for rank in RANKS)
            yield POSSIBLE, Ask(Question.SAID, ANYTHING)
        case Phase.DRAW:
            yield from ((SURE, moves.Draw()), (LIKELY, Ask(Question.SAID, draw_word, moves.Draw())))
        case Phase.PLAYER:
            yield from ((LIKELY, moves.Choose((name,))) for name in state.present)
            yield from ((POSSIBLE, Ask(Question.SAID, name)) for name in state.present)
        case Phase.YES_NO:
            yield from ((SURE, moves.Reply(True)), (LIKELY, moves.Reply(False)))
        case Phase.WORD | Phase.CATEGORY:
            yield SURE, moves.Open(ANYTHING)
            yield LIKELY, moves.Open(ANYTHING, unsure=state.phase is Phase.WORD)
            yield POSSIBLE, Ask(Question.RHYMES_WITH, ANYTHING)
            yield LIKELY, Ask(Question.SAID, ANYTHING, moves.Open(ANYTHING))
        case Phase.ANSWER:
            yield from _in_a_round(state)
        case Phase.RULE:
            yield SURE, moves.MakeRule(ANYTHING)
            yield LIKELY, Ask(Question.SAID, ANYTHING, moves.MakeRule(ANYTHING))
        case Phase.STATEMENT:
            yield SURE, moves.Statement()
    if state.phase is Phase.DRAW and state.reports:
        yield from ((LIKELY, moves.Report("last", (name,))) for name in state.present)


def _in_a_round(state: State) -> Iterator[tuple[float, Move]]:
    yield SURE, moves.Answer(ANYTHING)
    yield from ((LIKELY, Ask(Question.ANSWERED)), (LIKELY, moves.Lose("pass")))
    if state.task and state.task.rhyming:
        yield from ((POSSIBLE, Ask(Question.RHYMES)), (POSSIBLE, moves.Answer(ANYTHING, foul="no-rhyme")))
    yield from ((POSSIBLE, Ask(Question.REPEAT)), (POSSIBLE, moves.Lose("time")))
    for said in state.task.used if state.task else ():
        yield POSSIBLE, moves.Answer(ANYTHING, foul="repeat", first=said.player)


def _foreseeable(part: Say) -> list[str]:
    """The sentence, or whatever is known of the best other way to say it."""
    ways = [(part.text,), *part.instead]
    known = ([text for text in way if ANYTHING not in text.lower()] for way in ways)
    return next(filter(None, known), [])


def _guesses(state: State, categories: Categories) -> list[str]:
    if state.phase is not Phase.ANSWER or not state.task or not state.task.opening:
        return []
    if state.task.rhyming:
        return list(rhyming.candidates(state.task.opening.text)[:GUESSES])
    category = categories.find(state.task.opening.text)
    return sorted(category.members if category else (), key=lexicon().zipf, reverse=True)[:GUESSES]
