"""The table of commands: when each may be said, how likely it is then, and what it does.

Typed words, spoken words and the board all read it. Its names are those of the phrasings in lang/en/data/phrases.toml.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Literal, NamedTuple

from host.game import moves
from host.game.moves import Move, Question, Sighting
from host.game.rules import RACES
from host.game.state import Phase
from host.tuning import Priors
from host.understand import acts
from host.understand import conditions as when
from host.understand.acts import Maker, Remark, Values, report
from host.understand.conditions import When, asked, both, either, just, offering, owed, paused, playing, role

if TYPE_CHECKING:
    from host.understand.situation import Situation

DUE, LIKELY, USUAL, RARE = Priors.DUE, Priors.LIKELY, Priors.USUAL, Priors.RARE
ALWAYS: Mapping[When, float] = {when.always: USUAL}
IN_PLAY: Mapping[When, float] = {playing: USUAL}
SELDOM: Mapping[When, float] = {playing: RARE}
BETWEEN_CARDS: Mapping[When, float] = {when.no_task: USUAL, when.no_rule_owed: RARE, when.seating: RARE}
ABOUT_ANSWERS: Mapping[When, float] = {owed(Phase.ANSWER): LIKELY / 2, **SELDOM}
ABOUT_CARDS: Mapping[When, float] = {asked(Question.CARDS): LIKELY}
READ_BACK = just(moves.Open, moves.MakeRule, moves.Join)
CORRECTABLE = either(just(moves.Choose, moves.Answer, moves.Report), either(READ_BACK, when.just_named_a_card))


@dataclass(frozen=True, eq=False)
class Entry:
    chances: Mapping[When, float]  # that it is the next thing said. The first condition that holds counts
    does: Move | Remark | Maker | None = None  # with nothing, the dialogue answers it
    replies: Mapping[Question, bool] = field(default_factory=dict)  # the questions to which it is a yes or a no
    # Any lone word may open a round or be an answer. This command's own word never opens one, or is neither.
    keeps_word: Literal["at-openings", "always"] | None = None
    button: When | None = None  # when the board offers it as a report


def typed_like(spoken: Entry, does: Move | Maker | None = None) -> Entry:
    """A command that only typing has."""
    return Entry({condition: chance / 2 for condition, chance in spoken.chances.items()}, does)


def sighting(what: Sighting, due: When, otherwise: Mapping[When, float], button: When | None = None) -> Entry:
    return Entry({due: LIKELY, **otherwise}, report(what), button=button or due)


class Command(Enum):
    # What a card asks for.
    DRAW = Entry(
        {both(when.host_deals, when.fresh): DUE, when.host_deals: LIKELY, when.short_of_answers: USUAL}
        | {when.seating: USUAL, offering: USUAL, **SELDOM}, moves.Draw(), keeps_word="at-openings",
    )  # fmt: skip
    REAL_CARD = Entry(
        {both(when.table_deals, when.fresh): DUE, when.table_deals: LIKELY}
        | {both(when.real_cards, owed(Phase.PLAYER)): USUAL, offering: RARE}, lambda now, said: moves.Draw(said[0]),
    )  # fmt: skip
    PICK = Entry(
        {either(when.choosing, when.who_broke_rule): DUE, when.someone_unnamed: LIKELY, when.race_settled: USUAL}
        | {both(when.report_due, when.no_task): LIKELY, when.table_referees: LIKELY}, acts.pick,
    )  # fmt: skip
    PICK_TWO = Entry({when.choosing_two: LIKELY}, acts.choose)
    PICK_SELF = Entry({when.choosing: USUAL}, acts.choose)
    NOBODY = Entry({when.choosing_a_partner: DUE}, moves.Choose(()))
    STATEMENT = Entry({owed(Phase.STATEMENT): DUE}, moves.Statement())
    YOU_PICK = Entry({owed(Phase.WORD, Phase.CATEGORY, Phase.RULE): LIKELY}, acts.host_opens)
    CANCEL_RULE = Entry({both(owed(Phase.RULE), when.house_rules): LIKELY, **SELDOM}, acts.cancel_rule)
    PASS = Entry(
        {owed(Phase.ANSWER): LIKELY / 2, when.may_give_up: USUAL, when.no_rule_owed: RARE},
        acts.give_up, keeps_word="always",
    )  # fmt: skip
    SKIP = Entry({when.task: USUAL, **SELDOM}, moves.Skip(), keeps_word="always")

    # Replies and corrections.
    YES = Entry({offering: DUE, asked(): DUE}, replies=dict.fromkeys(Question, True))
    NO = Entry(
        {offering: DUE, asked(): DUE, both(READ_BACK, owed(Phase.ANSWER)): USUAL, READ_BACK: LIKELY},
        replies=dict.fromkeys(Question, False), keeps_word="always",
    )  # fmt: skip
    DENY = Entry({offering: DUE / 2, asked(): DUE / 2}, replies=dict.fromkeys(Question, False))
    WAIT = Entry({asked(Question.TOO_FEW): DUE}, replies={Question.TOO_FEW: False})
    CORRECT = Entry({CORRECTABLE: LIKELY, asked(Question.REPEAT, Question.RHYMES): LIKELY})
    CORRECT_CARD = Entry({when.just_named_a_card: LIKELY})
    CHALLENGE = Entry(ABOUT_ANSWERS, moves.Challenge(), keeps_word="always")
    DISPUTE = Entry({when.answering: USUAL}, moves.Challenge())
    THAT_REPEATS = Entry(ABOUT_ANSWERS, moves.Challenge(repeat=True))
    OBJECTION = Entry({when.just_ruled: LIKELY, **IN_PLAY}, moves.Objection(), keeps_word="always")
    REASSIGN = Entry({either(when.just_ruled, when.who_broke_rule): LIKELY, **IN_PLAY}, acts.reassign)
    NO_ANSWER = Entry(
        {when.who_broke_rule: 0, asked(Question.RHYMES, Question.REPEAT, Question.ANSWERED): LIKELY}
        | {either(when.just_ruled, owed(Phase.ANSWER)): USUAL, asked(Question.SAID, Question.RHYMES_WITH): USUAL}
        | {**SELDOM}, acts.no_answer,
    )  # fmt: skip
    UNDO = Entry(ALWAYS, moves.Undo(), keeps_word="always")

    # Reports.
    LOST = Entry(
        {when.choosing: LIKELY, when.table_referees: DUE, either(when.in_a_round, when.race_settled): USUAL}
        | {when.report_due: LIKELY, when.no_rule_owed: RARE},
        acts.drinks, button=either(when.report_due, when.in_a_round),
    )  # fmt: skip
    LAST = sighting("last", when.report_due, IN_PLAY, button=role("last"))
    THUMB = sighting("thumb", role("thumb"), IN_PLAY)
    FLOOR = sighting("floor", role("floor"), SELDOM)
    HEAVEN = sighting("heaven", role("heaven"), SELDOM)
    ANSWERED = sighting("answered", either(role("answered"), when.answer_report_due), IN_PLAY, role("answered"))
    BROKE_RULE = sighting("rule", when.house_rules, IN_PLAY)
    BOTH_BROKE_RULE = Entry({when.house_rules: USUAL}, report("rule"))
    BROKE_NUMBERED_RULE = Entry(SELDOM, lambda now, said: moves.Report("rule", said[:1], int(said[1])))
    HAS = Entry(
        {either(when.confessing, when.who_broke_rule): LIKELY, when.no_rule_owed: RARE},
        lambda now, said: (acts.pick if when.who_broke_rule(now) else report("has"))(now, said), button=when.confessing,
    )  # fmt: skip
    BOTH_HAVE = Entry({when.confessing: LIKELY}, report("has"))
    BROKE_RING = Entry({when.real_cards: USUAL, **SELDOM}, report("ring"), button=when.with_a_ring)
    OPENED_CAN = sighting("can", when.with_a_can, SELDOM)
    TOILET = Entry(SELDOM, report("toilet"), button=role("toilet"))
    I_BROKE_RULE = Entry({when.house_rules: USUAL})
    I_WAS_LAST = Entry({either(when.report_due, role(*RACES)): USUAL})
    I_HAVE = Entry({when.confessing: USUAL})
    THAT_WAS_ME = Entry(
        {when.who_broke_rule: LIKELY, either(when.just_ruled, when.report_due): USUAL, when.answering: RARE}
    )
    OWN_UP = Entry({when.who_broke_rule: LIKELY})
    CULPRIT = Entry({when.who_broke_rule: USUAL}, lambda now, said: moves.Report("rule", said[:1]))
    NOBODY_DID = Entry({when.who_broke_rule: LIKELY}, replies={Question.BROKE_RULE: False})
    STOP_LISTENING = Entry({when.who_broke_rule: LIKELY, when.house_rules: USUAL})
    DENIAL = Entry({both(when.report_due, when.no_task): LIKELY, when.no_task: USUAL}, lambda now, said: None)
    POURED = Entry({when.pouring: LIKELY, **SELDOM}, lambda now, said: moves.Poured(said[-1], *said[:-1]))

    # Requests.
    RULES = Entry(ALWAYS, keeps_word="at-openings")
    CARD_RULE = Entry(ALWAYS)
    EXPLAIN = Entry(IN_PLAY, keeps_word="at-openings")
    TURN = Entry(IN_PLAY)
    STATUS = Entry(IN_PLAY, keeps_word="at-openings")
    SCORE = Entry(IN_PLAY, keeps_word="at-openings")
    HOUSE_RULES = Entry(IN_PLAY)
    TOPIC = Entry({when.answering: USUAL})
    HOLD = Entry({when.answering: USUAL}, acts.MAY_PAUSE)
    AGAIN = Entry({offering: USUAL, **ALWAYS})
    HELP = Entry({paused: USUAL, offering: USUAL, **ALWAYS}, keeps_word="at-openings")
    BOARD = Entry(ALWAYS)
    STOP = Entry({when.talking: LIKELY, when.always: RARE})
    LOUDER = Entry(ALWAYS, keeps_word="at-openings")
    QUIETER = Entry(ALWAYS, keeps_word="at-openings")
    FASTER = Entry(ALWAYS, keeps_word="at-openings")
    SLOWER = Entry(ALWAYS, keeps_word="at-openings")
    MORE_BANTER = Entry(BETWEEN_CARDS)
    LESS_TALK = Entry(BETWEEN_CARDS)
    NO_BANTER = Entry(BETWEEN_CARDS)
    FORGET_VOICES = Entry(BETWEEN_CARDS)
    LEARN_VOICES = Entry(BETWEEN_CARDS)

    # The game as a whole.
    PAUSE = Entry(IN_PLAY, moves.Pause(), keeps_word="always")
    RESUME = Entry(
        {paused: LIKELY, offering: LIKELY, when.no_rule_owed: RARE},
        moves.Resume(), {Question.RESUME: True}, keeps_word="at-openings",
    )  # fmt: skip
    NEW_GAME = Entry(
        {offering: LIKELY, when.over: LIKELY, **IN_PLAY},
        moves.Ask(Question.NEW_GAME, yes=moves.NewGame()), {Question.NEW_GAME: True, Question.RESUME: False},
    )  # fmt: skip
    END_GAME = Entry(
        {asked(Question.TOO_FEW): DUE, **IN_PLAY}, acts.end_game, {Question.TOO_FEW: True, Question.END_GAME: True}
    )

    # Seats.
    DONE = Entry({both(when.seating, when.enough_players): DUE, when.seating: USUAL}, moves.Start())
    JOIN = Entry(ALWAYS)
    JOIN_AFTER = Entry(ALWAYS)
    INVITE = Entry(SELDOM, moves.Invite())
    LEAVE = Entry(ALWAYS, lambda now, said: moves.Leave(said[0]))
    AWAY = Entry(IN_PLAY, lambda now, said: moves.Away(said[0]))
    BACK = Entry({when.someone_away: LIKELY, **IN_PLAY}, lambda now, said: moves.Back(said[0]))
    I_AM_BACK = Entry({when.someone_away: USUAL})
    WATER = Entry(ALWAYS, lambda now, said: moves.Water(said[0]))
    GROUP = Entry({either(when.seating, when.with_groups): USUAL, **SELDOM}, acts.group)

    # Cards and rules.
    REAL_CARDS = Entry({**ABOUT_CARDS, **ALWAYS}, moves.UseCards(real=True), {Question.CARDS: True})
    HOST_CARDS = Entry({**ABOUT_CARDS, **ALWAYS}, moves.UseCards(real=False), {Question.CARDS: False})
    OURS = Entry(ABOUT_CARDS, replies={Question.CARDS: True})
    YOURS = Entry(ABOUT_CARDS, replies={Question.CARDS: False})
    BOOK = Entry(ALWAYS, acts.use_book)
    SET_CARD = Entry(ALWAYS, acts.set_card)
    ADD_TO_CARD = Entry(
        ALWAYS, lambda now, said: acts.set_card(now, (said[0], *now.state.book.cards[said[0]], said[1]))
    )
    GUYS_AND_GIRLS = Entry(ALWAYS, acts.guys_and_girls)
    OPTION = Entry(ALWAYS, acts.set_option)

    # Typed only. Each gives nothing if what stands in its * shows that it was not meant.
    AMEND = typed_like(CORRECT)
    CARD_TOO_SOON = typed_like(DRAW, lambda now, said: moves.Draw(said[0]) if now.state.real_cards else None)
    PICK_STRANGER = typed_like(PICK, acts.pick_stranger)
    ALL_HAVE = Entry({when.confessing: LIKELY / 2}, lambda now, said: moves.Report("has", now.state.present))
    SEVERAL_HAVE = typed_like(HAS, acts.of_several(report("has")))
    SEVERAL_BROKE_RULE = typed_like(BROKE_RULE, acts.of_several(report("rule")))
    SEVERAL_IN_GROUP = typed_like(GROUP, acts.of_several(acts.group))
    POURED_FREELY = Entry({when.pouring: LIKELY / 2}, acts.poured_freely)
    I_ANSWERED = Entry({either(role("answered"), when.answer_report_due): USUAL / 2})
    I_AM_AWAY = typed_like(AWAY)
    I_LEAVE = typed_like(AWAY)
    I_AM_ON_WATER = typed_like(WATER)
    NICKNAME = typed_like(WATER, lambda now, said: moves.Nickname(said[0], said[1].title()))
    CALL_ME = typed_like(WATER)
    HELLO = typed_like(HELP)
    PUT_ON_CARD = typed_like(SET_CARD, lambda now, said: acts.set_card(now, said[::-1]))
    FILL_CARD = typed_like(SET_CARD, acts.fill_card)

    @property
    def key(self) -> str:
        return self.name.lower().replace("_", "-")

    def chance(self, now: "Situation") -> float:
        """That this is the next thing said. Zero if it may not be said now."""
        entry: Entry = self.value
        hushed = now.state.paused and self not in HEARD_IN_A_PAUSE
        if only := (paused if hushed else offering if offering(now) and not now.state.paused else None):
            return entry.chances.get(only, 0)
        chance = next((chance for holds, chance in entry.chances.items() if holds(now)), 0)
        if now.state.paused:
            return min(chance, USUAL)
        question = now.state.question
        return min(chance, LIKELY) if question and question.kind not in entry.replies else chance


COMMANDS = {command.key: command for command in Command}
# Reports, and changes of the rules or of the host's manner. These wait for no turn, so a pause does not hide them.
_IN_A_PAUSE = """
    lost last thumb floor heaven answered broke-rule both-broke-rule broke-numbered-rule has both-have broke-ring
    opened-can toilet poured i-broke-rule i-was-last i-have i-answered all-have several-have several-broke-rule
    real-cards host-cards book set-card add-to-card guys-and-girls option put-on-card fill-card group several-in-group
    louder quieter faster slower more-banter less-talk no-banter forget-voices learn-voices stop-listening
"""
HEARD_IN_A_PAUSE = frozenset(COMMANDS[key] for key in _IN_A_PAUSE.split())
# What is said with "I" or "me", and the command that it is once the speaker's name is known.
FIRST_PERSON = {
    Command.I_BROKE_RULE: Command.BROKE_RULE,
    Command.OWN_UP: Command.BROKE_RULE,
    Command.I_WAS_LAST: Command.LAST,
    Command.I_ANSWERED: Command.ANSWERED,
    Command.I_HAVE: Command.HAS,
    Command.THAT_WAS_ME: Command.REASSIGN,
    Command.I_AM_AWAY: Command.AWAY,
    Command.I_AM_BACK: Command.BACK,
    Command.I_LEAVE: Command.LEAVE,
    Command.I_AM_ON_WATER: Command.WATER,
    Command.CALL_ME: Command.NICKNAME,
}


class Intent(NamedTuple):
    command: Command
    values: Values = ()  # of its slots, and last the free text of a typed *
    doubted: bool = False  # too unsure for a drink, so the speaker is asked for their name whatever their voice


# A move, a request that is no move ("rules", "louder"), a remark, or nothing for talk that is not meant for the host.
Act = Move | Intent | Remark | None


def doubted(act: Act) -> Act:
    """For words that are sure enough for a request, but not for a penalty."""
    if isinstance(act, Intent) and act.command in FIRST_PERSON and act.command is not Command.I_AM_BACK:
        return act._replace(doubted=True)
    return act


def act_on(intent: Intent, now: "Situation") -> Act:
    """The intent itself comes back if it asks for no move."""
    entry: Entry = intent.command.value
    question = now.state.question
    if question and question.kind in entry.replies:
        return moves.Reply(entry.replies[question.kind])
    return entry.does(now, intent.values) if callable(entry.does) else entry.does or intent


def reports_offered(now: "Situation") -> list[Sighting]:
    """What the board has buttons for."""
    made = (act_on(Intent(each), now) for each in Command if each.value.button and each.value.button(now))
    return [move.what for move in made if isinstance(move, moves.Report)]
