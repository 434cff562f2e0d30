"""Every question that the dialogue puts is built here. Those that are part of a rule are the game's own."""

from itertools import count

from msgspec.structs import replace

from host.game import moves
from host.game.cards import RANKS
from host.game.moves import Ask, Move, Player, Question
from host.game.state import MAX_PLAYERS, Phase, State
from host.lang.en.grammar import listed
from host.lang.en.rhyme import rime
from host.lang.en.script import piece
from host.tuning import Names
from host.understand import naming
from host.understand.belief import Belief
from host.understand.context import RHYMES_TOO
from host.understand.reading import PUZZLED, Reading, Remark
from host.understand.referee import unheard_answer
from host.understand.retold import RETOLD
from host.understand.situation import Situation
from host.understand.stakes import costly, refused
from host.understand.transcript import in_words

NAME_AGAIN = Remark("name-again")


def ask(kind: Question, text: str = "", yes: Move | None = None, no: Move | None = None, default: bool = False) -> Ask:
    """Whatever default is asked for, silence never costs a drink or ends a game."""
    return Ask(kind, text, yes, no, default != costly(yes if default else no))


def about(reading: Reading, belief: Belief, now: Situation) -> list[Ask]:
    """The ways to ask whether this was meant."""
    act, draw_word = reading.act, now.phrasebook.draw_word
    if now.state.paused or now.awaited is Phase.YES_NO or not isinstance(act, moves.Move) or refused(act, now):
        return []
    if now.state.question and isinstance(act, moves.Report) and belief.chance(lambda each: each.act == act) < 1 / 2:
        return []  # a yes to the open question would be taken for a yes to this one
    match act:
        case _ if reading.doubt == RHYMES_TOO:  # a table that does not reply to "pause" may have walked away
            rhyme = _standing(moves.Answer(reading.words), belief)
            return [ask(Question.SAID, reading.words, act, rhyme, act == moves.Pause())]
        case moves.Report(players=players) if reading.doubt == RETOLD:
            return [ask(Question.AGAIN, listed(players), act)]
        case moves.Objection(disputed=True):
            return []
        case moves.Reply() | moves.Challenge() | moves.End() | moves.NewGame():
            return []
        case moves.Answer(foul=None):
            return [ask(Question.ANSWERED, yes=act, default=True)]
        case moves.Answer():
            ruling = _ruling(act, _otherwise(act, belief))
            return [ruling, ask(Question.ANSWERED, yes=ruling, default=True)]
        case moves.Open(topic, heard) if heard and now.owed is Phase.WORD and topic not in now.phrasebook.names:
            alike = tuple(each for each in heard if rime(each[0]) == rime(topic))
            return [ask(Question.RHYMES_WITH, topic, replace(act, heard=alike or ((topic, 1.0),)))]
        case moves.Open() | moves.Join() if belief.chance(lambda each: isinstance(each.act, type(act))) < 1 / 2:
            return []  # noise can be read as any word, and to say that aloud is to make it up
        case moves.Invite():
            return [ask(Question.SAID, piece("someone-joins"), act)]
        case moves.Join(player, after) if now.state.started and not now.state.invited:  # if not, who is it?
            return [ask(Question.SAID, player.name, first(act, now.state), moves.Invite(after))]
    return [ask(Question.SAID, in_words(act, draw_word), first(act, now.state))]


def once_more(now: Situation) -> Remark | None:
    """The way to ask for it again. In a round "Did Ben answer?" is quicker."""
    if now.state.question:
        return Remark("once-more")
    match now.owed:
        case Phase.NAME:
            return NAME_AGAIN
        case Phase.PLAYER | Phase.WORD | Phase.CATEGORY | Phase.RULE if not now.state.table_referees:
            return Remark("try-again")
    return None if now.owed is Phase.ANSWER else PUZZLED


def another_way(now: Situation) -> Remark | Ask:
    """After each failure to hear a new player's name. Nobody is left standing: in the end silence gives them a seat."""
    if now.tries.failures % (Names.GUESSES + 1):
        return Remark("spell-it") if now.tries.spelling else NAME_AGAIN
    numbers = (piece("seat-number", number=n) for n in count(len(now.state.players) + 1))
    name = next(each for each in numbers if each not in now.state.names)
    return ask(Question.CALL_YOU, name, naming.join(Player(name), now.state), default=True)


def first(move: Move, state: State) -> Move:
    """The move, or the question that must come before it however surely it was said."""
    match move:
        case moves.End():
            return ask(Question.END_GAME, yes=move)
        case moves.NewGame():
            return ask(Question.NEW_GAME, yes=move)
        case moves.CancelRule(number) if number <= len(state.house_rules) and state.phase is not Phase.RULE:
            return ask(Question.SAID, in_words(move, ""), move)  # with no Jack, it takes the whole table
        case moves.Several((moves.Start(), moves.Draw(card=str(card)))) if card in RANKS:  # or is that a nickname?
            return ask(Question.SAID, in_words(move, ""), move)
        case moves.UseBook(book) if state.book.own_rules_not_in(book):  # no words bring back a card of their own
            return ask(Question.SAID, piece("a-change-of-rules"), move)
        case moves.Join(player) if (state.invited or not state.started) and (
            like := naming.alike(player, state.players)
        ):
            return ask(Question.ALIKE, like, move, default=True)
        case moves.Seat(players):  # on a "no" those before the name are seated, so that a nickname takes its place
            for n, player in enumerate(players[:MAX_PLAYERS]):
                if n >= len(state.players) and (like := naming.alike(player, players[:n])):
                    return ask(Question.ALIKE, like, move, moves.Seat(players[:n]), True)
    return move


def before_time_is_called() -> Ask:
    return ask(Question.ANSWERED, yes=unheard_answer(), no=moves.Lose("time"), default=True)


def after_a_groan(opening: moves.Open) -> Ask | None:
    """A bare "no" after an opening may be dismay. It is worth a question if the host may have misheard."""
    return ask(Question.SAID, opening.topic, no=moves.Undo(), default=True) if opening.heard else None


def who_said(word: str, guess: str) -> Ask:
    return replace(ask(Question.BROKE_RULE, guess, moves.Report("rule", (guess,)) if guess else None), about=word)


def whose_cards() -> Ask:
    return ask(Question.CARDS, yes=moves.UseCards(real=True), no=moves.UseCards(real=False))


def same_players(players: tuple[Player, ...]) -> Ask:
    return ask(Question.SAME_PLAYERS, listed([each.name for each in players]), moves.Seat(players))


def carry_on(saved: State) -> Ask:
    return ask(Question.RESUME, listed(saved.names), default=True)


def switch_off() -> Ask:
    return ask(Question.SWITCH_OFF)


def _ruling(foul: moves.Answer, otherwise: Move) -> Ask:
    if foul.foul == "repeat":
        return ask(Question.REPEAT, yes=foul, no=otherwise)
    return ask(Question.RHYMES, yes=otherwise, no=foul, default=True)


def _otherwise(foul: moves.Answer, belief: Belief) -> Move:
    """Once the table has ruled out one foul, the other may be likely enough for a second question."""
    fair, other = belief.of("fair"), belief.of("no-rhyme" if foul.foul == "repeat" else "repeat")
    standing = _standing(foul, belief)
    if other and isinstance(other.act, moves.Answer) and other.chance > (fair.chance if fair else 0):
        return _ruling(other.act, standing)
    return standing


def _standing(answer: moves.Answer, belief: Belief) -> moves.Answer:
    fair = belief.of("fair")
    return fair.act if fair and isinstance(fair.act, moves.Answer) else moves.Answer(answer.text, answer.heard)
