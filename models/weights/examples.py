"""Plays scenes to understanding, and keeps the readings that it ended with beside the truth."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from host.dialogue.conversation import Conversation
from host.dialogue.evening import Evening
from host.dialogue.room import Chatter, Room
from host.ear.moonshine.engine import MoonshineEngine
from host.ear.recording import heard_by
from host.evidence import Heard
from host.game import moves
from host.game.book import shipped
from host.game.cards import shuffled
from host.game.game import Game
from host.game.moves import Player
from host.game.state import Phase, Setup
from host.lang.en.names import spoken_names
from host.understand.considering import consider
from host.understand.decide import Decision, Way
from host.understand.reading import UNCLEAR, Act, Features, Said
from host.understand.situation import Situation
from host.understand.speech.talk import speech_s
from host.understand.stakes import stake_in, upshot
from models.weights.scenes import CATEGORIES, COUNTS, TYPED_TALK, Scene, Take

ENGINE = MoonshineEngine()


@dataclass
class Example:
    kind: str  # for the report
    text: str
    readings: list[tuple[float, Features, int]]  # each one's fit, its features, and the number of its meaning
    truth: int  # the number of the meaning that was meant, or -1
    talk: int  # and of the one that is not for the host, or -1
    counts: float
    outcome: str
    written: bool  # it is one of lines.txt, typed or spoken


def typed(scene: Scene) -> Iterator[Example]:
    now = _reach(scene).situation()
    for take in scene.takes:
        yield from _example(
            "typed",
            TYPED_TALK if _kind(take, True, now) == "written talk" else 1,
            take,
            _meant(take, now),
            consider(Said(take.text), now),
            now,
        )


def spoken(scene: Scene) -> Iterator[Example]:
    conversation = _reach(scene)
    for take in scene.takes:
        now, room, standing = conversation.situation(), _room(scene), None
        for utterance, at_s, holds_it in take.utterances:
            heard = room.placed(heard_by(ENGINE, utterance, lambda samples: ""))
            decision = consider(Said(heard=heard, cues=room.cues(heard, at_s)), now)
            meant = _meant(take, now) if holds_it else None
            # A part of what was said to the host is neither that nor talk.
            if holds_it or take.meant is None or any(each[2] for each in take.utterances):
                place = "amid talk" if heard.call is not None else "chatty" if heard.chatty else "quiet"
                yield from _example(
                    place, COUNTS.get(_kind(take, holds_it, now), (1, 1))[scene.chatty], take, meant, decision, now
                )
            room.note(heard, meant is not None and heard.call != 0, speech_s(decision.belief, heard), at_s)
            if meant is not None and heard.call != 0:
                standing = fair.act if (fair := decision.belief.of("fair")) else None
                break  # as the host would act, and let the talk around it go
        if scene.in_turn and isinstance(take.meant, moves.Answer) and not take.meant.foul:
            conversation.game.make(standing or take.meant)


def _kind(take: Take, holds_it: bool, now: Situation) -> str:
    if take.meant is None:
        return "written talk" if take.kind == "line" else take.kind
    called_on = now.owed is not Phase.DRAW or now.state.question
    return take.kind if holds_it else "talk around a reply" if called_on else "talk around a call"


def _reach(scene: Scene) -> Conversation:
    deck = shuffled(Random(0), [card for card in scene.deck.split(",") if card])
    setup = Setup(shipped("official"), deck, tuple(map(Player, scene.players)), draw_word=scene.draw_word)
    conversation = Conversation(Game(setup), Evening(CATEGORIES, lambda: deck))
    conversation.greet()
    for line in scene.before:
        conversation.read(line) if isinstance(line, str) else conversation.submit(line)
    return conversation


def _room(scene: Scene) -> Room:
    chatter = Chatter()
    if scene.talk_db is not None:
        chatter.note(Heard(None, 8, scene.talk_db, -90, 5))
    room = Room(chatter)
    room.note(Heard(None, 0.5, scene.voice_db, -90, 5), True, 0, -60)
    return room


def _meant(take: Take, now: Situation) -> Act:
    if not isinstance(take.meant, str):
        return take.meant
    found = consider(Said(take.meant), now).belief.for_the_host
    return found[0].act if found else UNCLEAR


def _example(
    place: str, counts: float, take: Take, meant: Act, decision: Decision, now: Situation
) -> Iterator[Example]:
    """If no reading has what was meant, the truth is the one that says so."""
    meanings = decision.belief.meanings
    upshots = [each.upshot for each in meanings]
    if isinstance(meant, moves.Join) and not now.state.started and meant.player.name.lower() not in spoken_names():
        meant = next(
            (each.act for each in meanings if "unlisted name" in each.likeliest.features), meant
        )  # by its sound
    truths = (upshot(meant, now), upshot(UNCLEAR, now), None) if meant else (None,)
    truth = next((upshots.index(each) for each in truths if each in upshots), -1)
    readings = [
        (each.fit, dict(each.features), n) for n, meaning in enumerate(meanings) for each, _ in meaning.readings
    ]
    chosen = decision.chosen
    right = upshot(chosen.meant, now) == upshot(meant, now)
    outcome = ("right" if right else "wrong") if chosen.way is Way.ACT else chosen.way.value
    outcome = "sign" if chosen.way is Way.ASK and not chosen.reading else outcome
    what = "talk" if meant is None else getattr(meant, "foul", None) or stake_in(meant, now).value
    talk = upshots.index(None) if None in upshots else -1
    yield Example(f"{place}, {what}", take.text, readings, truth, talk, counts, outcome, take.kind in ("line", "typed"))
