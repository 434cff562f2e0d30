"""Drawing a card, and giving what it asks for: a name, a Jack rule, a statement."""

from msgspec.structs import replace

from host.game import moves
from host.game.cards import DECK, RANKS, SUITS, card_name, rank_of
from host.game.moves import Question
from host.game.play import Play, Refusal
from host.game.rules import RULES, drink_the_cup, play_rule
from host.game.state import HouseRule, Phase, Ruling, Task


def draw(play: Play, move: moves.Draw) -> None:
    if play.state.short_handed:
        raise Refusal("too-few")
    if play.state.table_referees:
        play.finish_task()  # a report that never comes holds nothing up
    state = play.state
    if state.tasks:
        raise Refusal("still-owed")
    if not state.deck:
        return
    if state.real_cards != (move.card is not None):
        raise Refusal("say-the-card" if state.real_cards else "host-deals")
    card = move.card or state.deck[0]
    if card not in DECK and card not in RANKS:
        raise Refusal("not-a-card")
    same_rank = [left for left in state.deck if rank_of(left) == rank_of(card)]
    all_seen = sum(rank_of(seen) == rank_of(card) for seen in state.drawn) >= len(SUITS)
    if state.real_cards and not move.insist and (all_seen or (card in DECK and card in state.drawn)):
        kind, name = (Question.RANK_GONE, rank_of(card)) if all_seen else (Question.CARD_GONE, card)
        play.set(question=moves.Ask(kind, card_name(name), yes=moves.Draw(card, insist=True)))
        return
    # A card named without its suit, or insisted on, still takes one card from the count.
    gone = card if card in same_rank else (same_rank or state.deck)[-1]
    play.set(
        deck=tuple(left for left in state.deck if left != gone),
        drawn=(*state.drawn, card),
        card_rules=state.book.cards[rank_of(card)],
        drawer=state.turn,
        turn=state.after(state.turn),
        reports=(),
        overdue=state.reports,
        confessed=(),
        ruling=None,
    )
    play.tell("drew", card=card, player=state.turn)
    for rule in play.state.card_rules:
        play_rule(play, rule, state.turn)


def choose(play: Play, move: moves.Choose) -> None:
    task = play.owed(Phase.PLAYER, refusal="nobody-asked")
    chosen = RULES[task.rule].chosen
    assert chosen
    chosen(play, task, tuple(dict.fromkeys(map(play.present, move.players))))


def make_rule(play: Play, move: moves.MakeRule) -> None:
    task = play.owed(Phase.RULE, refusal="no-jack")
    play.finish_task()
    play.set(
        house_rules=(*play.state.house_rules, HouseRule(task.player, move.text, move.clip)),
        ruling=Ruling(task.player, reopens=task),
    )
    play.tell("rule-made", number=len(play.state.house_rules), text=move.text, clip=move.clip, player=task.player)


def _house_rule(play: Play, number: int) -> HouseRule:
    if not 1 <= number <= len(play.state.house_rules):
        raise Refusal("no-such-rule", number=number)
    return play.state.house_rules[number - 1]


def cancel_rule(play: Play, move: moves.CancelRule) -> None:
    """It takes the place of a rule that is owed. At any other time the table has agreed to it."""
    cancelled, state = _house_rule(play, move.number), play.state
    if state.task and state.task.expects is Phase.RULE:
        play.finish_task()
    play.set(house_rules=state.house_rules[: move.number - 1] + state.house_rules[move.number :], ruling=None)
    play.tell("rule-cancelled", number=move.number, text=cancelled.text)


def amend_rule(play: Play, move: moves.AmendRule) -> None:
    rules = list(play.state.house_rules)
    rules[move.number - 1] = replace(_house_rule(play, move.number), text=move.text)
    play.set(house_rules=tuple(rules))
    play.tell("rule-amended", number=move.number, text=move.text)


def overlook(play: Play, move: moves.Overlook) -> None:
    rules = list(play.state.house_rules)
    rules[move.number - 1] = replace(_house_rule(play, move.number), overlooked=True)
    play.set(house_rules=tuple(rules))
    if play.state.asks(Question.BROKE_RULE):
        play.set(question=None)
    play.tell("overlooked", number=move.number)


def statement(play: Play, move: moves.Statement) -> None:
    task = play.owed(Phase.STATEMENT, refusal="no-statement")
    play.set(confessed=(), ruling=None)
    play.tell("stated", player=task.player)
    call_next_statement(play, task)


def call_next_statement(play: Play, task: Task) -> None:
    done, following = (*task.done, task.player), play.state.after(task.player)
    if following in done:
        play.finish_task()
    else:
        play.update_task(replace(task, player=following, done=done))


def poured(play: Play, move: moves.Poured) -> None:
    kings = play.state.kings
    if not kings or play.state.book.options.centre == "can":
        raise Refusal("nothing-poured")
    theirs = [n for n, pour in enumerate(kings) if move.player in ("", pour.player)]
    if not theirs:
        raise Refusal("did-not-pour", player=move.player)
    last = theirs[-1]
    play.set(kings=(*kings[:last], replace(kings[last], amount=move.amount), *kings[last + 1 :]))
    play.tell("poured", player=kings[last].player, text=move.amount)


def skip(play: Play, move: moves.Skip) -> None:
    tasks = play.state.tasks
    if play.state.invited:
        play.set(invited=None, question=None)
        play.tell("skipped")
        return
    if not tasks and not play.state.reports:
        raise Refusal("nothing-to-skip")
    play.set(tasks=(), reports=())
    play.tell("skipped")
    for task in tasks:
        if RULES[task.rule].cup:  # what is skipped is the partner, not the cup
            drink_the_cup(play, task.player, None)
