"""What could be said now, and how likely each thing is. The ear listens for just that."""

from functools import cache, lru_cache

from host.game import moves
from host.game.reports import GESTURES, RACES, card_carries
from host.talk import rhyming
from host.talk.english import normalised
from host.talk.phrasebook import PHRASES, fillers
from host.talk.situation import Situation
from host.words.evidence import Expectation
from host.words.names import first_names
from host.words.text import normalise

# Chances that the next thing said is a given command. Raising one hears it sooner, and mistakes more talk for it.
DUE, LIKELY, ANY_TIME, RARE = 0.5, 0.05, 0.004, 0.0005
JUST_CALLED_S = 12  # "draw" is most likely while the host's call is fresh

ALWAYS = ("rules", "card-rule", "again", "help", "louder", "quieter", "faster", "slower", "undo", "board")
SETTINGS = ("real-cards", "host-cards", "book", "set-card", "add-to-card", "guys-and-girls", "option")
IN_PLAY = (
    "explain", "turn", "status", "score", "house-rules", "skip", "pause", "new-game", "end-game", "objection",
    "reassign", "last", "thumb", "answered", "broke-rule", "leave", "away", "back", "water", "join", "join-after",
)  # fmt: skip
UNLIKELY = (
    "draw", "floor", "heaven", "broke-ring", "broke-numbered-rule", "opened-can", "toilet", "poured", "cancel-rule",
    "invite", "group", "stop", "challenge", "that-repeats",
)  # fmt: skip
CORRECTABLE = (moves.Open, moves.MakeRule, moves.Choose, moves.Answer, moves.Join, moves.Draw, moves.Report)
REMARKS: tuple[str, ...] = tuple(PHRASES["words"]["remarks"])


def priors(now: Situation) -> dict[str, float]:
    """By intent. One that is absent is not listened for, spoken or typed."""
    state, question = now.state, now.state.question
    if state.paused:
        return {"resume": LIKELY, "help": ANY_TIME}
    if question and question.kind == "resume":
        return {"yes": DUE, "no": DUE, "resume": LIKELY, "new-game": LIKELY, "again": ANY_TIME, "help": ANY_TIME}
    found = dict.fromkeys((*ALWAYS, *SETTINGS), ANY_TIME) | {"stop": LIKELY if now.talking else RARE}
    if state.started:
        found = dict.fromkeys(UNLIKELY, RARE) | dict.fromkeys(IN_PLAY, ANY_TIME) | found | _in_play(now)
    else:
        found |= dict.fromkeys(("leave", "group", "water", "draw", "join", "join-after"), ANY_TIME)
        found |= {"done": ANY_TIME if state.short_handed else DUE}
    if isinstance(now.last, CORRECTABLE) and (not isinstance(now.last, moves.Draw) or now.last.card):
        found["correct"] = LIKELY
        if isinstance(now.last, moves.Draw):
            found["correct-card"] = LIKELY
        if isinstance(now.last, moves.Open | moves.MakeRule | moves.Join):
            found["no"] = ANY_TIME if now.owed == "answer" else LIKELY
    if question and question.kind in ("repeat", "rhymes"):
        found["correct"] = LIKELY
    if question:
        found = {name: min(prior, LIKELY) for name, prior in found.items()} | {"yes": DUE, "no": DUE}
        if question.kind == "cards":
            found |= dict.fromkeys(("ours", "yours", "real-cards", "host-cards"), LIKELY)
        if question.kind == "too-few":
            found |= dict.fromkeys(("wait", "end-game"), DUE)
    return found


def _in_play(now: Situation) -> dict[str, float]:
    state, owed, task = now.state, now.owed, now.state.task
    found: dict[str, float] = {}

    def expect(prior: float, *intents: str, when: object = True) -> None:
        if when:
            found.update(dict.fromkeys(intents, prior))

    fresh = now.idle_s < JUST_CALLED_S
    expect(RARE, "pass", "lost", "has", "resume", when=owed != "rule")
    expect(RARE, "skip", when=not task)
    expect(ANY_TIME, "draw", when=task and owed != "answer")
    if owed == "draw" or state.table_referees:
        expect(DUE if fresh else LIKELY, "real-card" if state.real_cards else "draw")
    expect(ANY_TIME, "real-card", when=state.real_cards and owed == "player" and not state.table_referees)
    expect(LIKELY, "new-game", when=state.over)
    expect(LIKELY, "objection", "reassign", when=state.ruling and fresh)
    expect(LIKELY, "last", "lost", when=state.reports)
    expect(LIKELY if state.reports else ANY_TIME, "denial", when=not task)
    expect(LIKELY, "pick", when=(state.reports and not task) or state.table_referees)
    expect(ANY_TIME, "pick", "lost", when=card_carries(state, *RACES) and not state.reports and not task)
    expect(LIKELY, "thumb", when="thumb-master" in state.roles)
    expect(LIKELY, "floor", when="floor-master" in state.roles)
    expect(LIKELY, "heaven", when="heaven-master" in state.roles)
    expect(LIKELY, "answered", when="question-master" in state.roles or "questions" in state.reports)
    expect(LIKELY, "broke-rule", when=state.house_rules)
    expect(ANY_TIME, "both-broke-rule", "i-broke-rule", when=state.house_rules)
    expect(ANY_TIME, "i-was-last", when=state.reports or any(f"{each}-master" in state.roles for each in GESTURES))
    expect(LIKELY, "pick", when=now.unnamed)
    expect(ANY_TIME, "broke-ring", when=state.real_cards)
    expect(LIKELY, "opened-can", when=state.book.options.centre == "can")
    expect(LIKELY, "poured", when=card_carries(state, "kings-cup"))
    expect(LIKELY, "has", "both-have", when=card_carries(state, "never-have-i-ever"))
    expect(LIKELY, "back", when=len(state.present) < len(state.players))
    expect(ANY_TIME, "group", when=state.book.carries("guys") or state.book.carries("girls"))
    expect(DUE if state.table_referees else ANY_TIME, "lost", when=task and task.is_round)
    expect(LIKELY, "you-pick", when=owed in ("word", "category"))
    expect(ANY_TIME, "pass", when=task and owed != "player")
    expect(LIKELY / 2, "pass", "challenge", "that-repeats", when=owed == "answer")
    expect(ANY_TIME, "dispute", "topic", "hold", when=owed == "answer" and not state.question)
    expect(LIKELY, "cancel-rule", when=owed == "rule" and state.house_rules)
    expect(DUE, "statement", when=owed == "statement")
    if task and task.expects == "player" and not state.invited:
        expect(DUE, "pick")
        expect(LIKELY, "lost")
        expect(ANY_TIME, "pick-self")
        expect(LIKELY, "pick-two", when=task.rule == "give")
        expect(DUE, "nobody", when=task.rule == "kings-cup")
    return found


def expectation(now: Situation) -> Expectation:
    book, owed, task = now.phrasebook, now.owed, now.state.task
    answers: tuple[str, ...] = ()
    sounds, leads = book.sounds, fillers("leads")
    if owed == "name":
        answers, leads = tuple(spoken_names()), _with_leads("name_leads")
    elif owed in ("word", "category", "answer"):
        leads = _with_leads("answer_leads")
        answers = (*REMARKS, *(lead for lead, _ in leads if " " in lead))
        if owed == "category":
            answers += now.categories.names
        elif task and task.opening and task.rule == "rhyme":
            answers += rhyming.candidates(task.opening.text)
            sounds += tuple(rhyming.inventions(task.opening.text).items())
        elif task and task.opening and (category := now.categories.find(task.opening.text)):
            answers += tuple(category.members)
        if task and owed == "answer":
            answers += rhyming.unlisted(task, answers)
    return Expectation(
        phrases=book.phrases(frozenset(priors(now))),
        answers=answers,
        open=owed in ("word", "category", "answer"),
        leads=leads,
        tails=fillers("tails"),
        sounds=sounds,
        repertoire=book.repertoire,
    )


@cache
def spoken_names() -> dict[str, str]:
    """First names as the ear knows them, and as they are written. Commonest first."""
    found: dict[str, str] = {}
    for name in first_names():
        found.setdefault(normalise(name), name)
    return found


@cache
def name_shares() -> dict[str, float]:
    return normalised({name: 1 / (rank + 100) for rank, name in enumerate(spoken_names())})


@lru_cache
def _with_leads(kind: str) -> tuple[tuple[str, float], ...]:
    return tuple((dict(fillers("leads")) | dict(fillers(kind))).items())
