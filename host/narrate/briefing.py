"""What the host tells when asked: the rules, the turn, the score, and what can be said."""

from host.game.book import OwnRule, shipped
from host.game.cards import RANKS, rank_of
from host.game.moves import Question
from host.game.rules import RULES
from host.game.state import Phase, State
from host.lang.en.grammar import counted, listed
from host.lang.en.script import piece
from host.narrate import cards
from host.narrate.lines import Lines, Speech
from host.narrate.narrator import changed_options, recite


def rules(lines: Lines, state: State) -> Speech:
    book, speech = state.book, []
    for rank, word in RANKS.items():
        speech += lines.say("rules-card", rank=word, gist=listed([cards.gist(book, rule) for rule in book.cards[rank]]))
    if state.real_cards and book.options.ring_penalty:
        speech += lines.say("ring-rule")
    return speech + changed_options(
        lines, shipped(book.name).with_options(ring_penalty=book.options.ring_penalty), book
    )


def card(lines: Lines, state: State, rank: str, rules: tuple[str | OwnRule, ...] = ()) -> Speech:
    book, speech = state.book, []
    for rule in rules or book.cards[rank]:
        title, text = cards.title(book, rule), cards.explanation(book, rule)
        speech += lines.say("card-rule", rank=RANKS[rank], title=title, text=text)
    return speech


def explain(lines: Lines, state: State) -> Speech:
    return card(lines, state, rank_of(state.drawn[-1]), state.card_rules) if state.drawn else lines.say("no-card-yet")


def turn(lines: Lines, state: State) -> Speech:
    if state.over or not state.turn:
        return lines.say("game-over" if state.over else "call-short-handed")
    if state.task and state.task.player == state.turn:
        return lines.say("turn-and-draw", player=state.turn)
    if state.task:
        return lines.say("turn", player=state.task.player) + lines.say("turn-after", player=state.turn)
    return lines.say("turn", player=state.turn)


def topic(lines: Lines, state: State) -> Speech:
    task = state.task
    if not task or not task.opening:
        return []
    return lines.say("unsure-word" if task.opening.unsure else f"{task.rule}-opened", text=task.opening.text)


def status(lines: Lines, state: State) -> Speech:
    speech = []
    for role, holder in state.roles.items():
        line = "status-pass" if RULES[role].role == "toilet" else "status-role"
        speech += lines.say(line, player=holder, role=cards.title(state.book, role))
    for player, mate in state.mates:
        speech += lines.say("status-mate", player=player, mate=mate)
    if away := tuple(name for name in state.names if name not in state.present):
        speech += lines.say("status-away", players=away)
    kings = counted(sum(rank_of(card) == "K" for card in state.drawn), RANKS["K"].title())
    return speech + lines.say("status-cards", kings=kings, cards=counted(len(state.deck), "card"))


def score(lines: Lines, state: State) -> Speech:
    """In seat order: the host crowns nobody."""
    return lines.say(
        "score", text=", ".join(f"{name} {state.drinks[name] or piece('no-drinks')}" for name in state.names)
    )


def house_rules(lines: Lines, state: State) -> Speech:
    speech = []
    for number, rule in enumerate(state.house_rules, 1):
        speech += lines.say("rule-made", number=number) + recite(rule.text, rule.clip)
    return speech or lines.say("no-house-rules")


def help_now(lines: Lines, state: State, draw_word: str) -> Speech:
    if state.paused:
        return lines.say("paused")
    special = {
        Phase.DRAW: state.real_cards and "real-card",
        Phase.PLAYER: state.table_referees and "table",
        Phase.YES_NO: state.asks(Question.RHYMES, Question.REPEAT, Question.FITS) and "about-an-answer",
        Phase.NAME: state.invited and "newcomer",
    }
    return lines.say(f"help-{special.get(state.phase) or state.phase}", draw=draw_word)
