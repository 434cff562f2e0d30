"""Events into sentences, and the call that tells the table what is wanted next."""

from collections.abc import Container, Iterable, Sequence

import msgspec

from host.game import moves
from host.game.book import Book, shipped
from host.game.cards import RANKS, card_name, rank_of
from host.game.moves import UNHEARD, Question
from host.game.play import Event, Refusal
from host.game.rules import RULES, rules_on
from host.game.state import Phase, State, Task
from host.lang.en.grammar import ORDINALS, as_sentence, counted, listed, plural
from host.lang.en.script import SCRIPT, piece
from host.lang.en.text import normalise
from host.narrate import bans, cards
from host.narrate.history import RULINGS
from host.narrate.lines import Cue, Lines, Say, Speech, all_wordings, dispensable, in_sentences, or_else, signal

UNSPOKEN = ("started", "over", "new-game")  # the conversation has more to do for these
# Replies that change nothing, and so would otherwise pass in silence.
UPHELD = ((Question.FITS, "yes"), (Question.REPEAT, "no"), (Question.OVERTURN, "no"))
LONGEST_RECITED = 8  # words of a Jack rule that is broken. A longer one goes by its number


class Narrator:
    def __init__(self, lines: Lines, draw_word: str) -> None:
        self._lines, self._draw_word = lines, draw_word

    def tell(self, events: Iterable[Event], before: State, state: State, explained: Container[object]) -> Speech:
        """`explained` holds the rules that this table has already heard in full."""
        return [
            part
            for event in events
            if event.kind not in UNSPOKEN
            for part in self._event(event, before, state, explained)
        ]

    def refuse(self, refusal: Refusal, state: State) -> Speech:
        facts = dict(refusal.facts)
        if "role" in facts:
            facts["role"] = cards.title(state.book, str(facts["role"]))
        return self._lines.say(refusal.reason, **facts)

    def call(self, state: State, events: Sequence[Event] = ()) -> Speech:
        """`events` are those just announced."""
        say, task = self._lines.say, state.task
        if state.paused:
            return []
        if state.question:
            return self._question(state.question, state)
        if state.over:
            return []
        if state.invited:
            return say("call-newcomer")
        if not state.started and not state.short_handed:
            return say("call-name-or-done")
        if not state.started:
            return say("call-name" if state.players else "call-first-name")
        if state.short_handed:
            return say("call-short-handed")
        if task is None and events and events[-1].kind in RULINGS and events[-1].facts["player"] == state.turn:
            return say("call-same-player", player=state.turn)
        if task is None:
            name = f"call-{'' if state.drawn else 'first-'}{'real-card' if state.real_cards else 'draw'}"
            return say(name, player=state.turn, draw=self._draw_word)
        if state.table_referees:
            return say("call-table", player=task.player)
        return say("call-answer" if task.expects is Phase.ANSWER else f"call-{task.rule}", player=task.player)

    def _question(self, question: moves.Ask, state: State) -> Speech:
        if question.kind is Question.BROKE_RULE:
            line = "ask-broke-rule" if question.text else "ask-who-broke-rule"
            return self._lines.say(line, text=question.text, word=bans.quoted(question.about))
        if isinstance(question.yes, moves.UseBook) and (dropped := state.book.own_rules_not_in(question.yes.book)):
            return self._lines.say("ask-drop-own-cards", titles=listed([rule.title for rule in dropped]))
        if isinstance(question.yes, moves.UseBook):
            return self._changes(state.book, question.yes.book) + self._lines.say("ask-go-ahead")
        if isinstance(question.yes, moves.CancelRule) and 0 < (number := question.yes.number) <= len(state.house_rules):
            return self._lines.say(
                "ask-cancel-rule", number=number, text=state.house_rules[number - 1].text.rstrip(".?!")
            )
        if question.kind is Question.OVERTURN and question.text not in state.overturned:
            return self._lines.say("ask-disputed", text=question.text)
        task = state.task
        last = task.answers[-1] if task and task.answers else None
        if question.kind is Question.REPEAT and isinstance(question.yes, moves.Lose) and last and not last.heard:
            return self._lines.say("ask-repeat-of", text=last.quoted)
        return self._lines.say(
            _check(question) if question.kind is Question.SAID else f"ask-{question.kind}",
            text=question.text.rstrip(".?!") if isinstance(question.yes, moves.MakeRule) else question.text,
            player=task.player if task else "",
            topic=_topic(task),
            answer=last and (piece("answer-of", player=last.player) if last.heard else last.quoted),
        )

    def _event(self, event: Event, before: State, state: State, explained: Container[object]) -> Speech:
        say, facts = self._lines.say, event.facts
        match event.kind:
            case "drew":
                card = str(facts["card"])
                known = all(
                    (rule if isinstance(rule, str) else rule.title) in explained
                    for rule in state.book.cards[rank_of(card)]
                )
                name = card_name(rank_of(card) if known else card)
                nth = sum(rank_of(seen) == "K" for seen in state.drawn)
                counts = (
                    known and rank_of(card) == "K" and any(rule.cup for rule in rules_on(state)) and nth in ORDINALS
                )
                speech = say("drew", card=f"{ORDINALS[nth]} {name}" if counts else name)
                return or_else(speech, say("drew", card=card_name(rank_of(card))))
            case "rhyme-opened" if state.task and state.task.opening and state.task.opening.unsure:
                return say("rhyme-opened-unsure")
            case "answered":
                return dispensable(say("answered", **facts))
            case "rule":
                return self._rule(str(facts["rule"]), str(facts["player"]), state, facts["rule"] in explained)
            case "own-rule":
                text = "" if facts["title"] in explained else facts["text"]
                return [Say(as_sentence(str(part))) for part in (facts["title"], text) if part]
            case "replied" if state.over and before.over and facts["reply"] == "no":
                return say("good-night")
            case "replied":
                upheld = (facts["question"], facts["reply"]) in UPHELD and before.tasks == state.tasks
                return say("upheld") if upheld else []
            case "seated" if before.question and before.question.kind is Question.SAME_PLAYERS:
                return []  # the question has just named them
            case "broke-rule" | "several-broke-rule":
                ruling = say(event.kind, **facts | {"drinks": counted(int(str(facts["drinks"])), "drink")})
                return ruling + self._rule_broken(state, int(str(facts["number"])))
            case "rule-made":
                return say("rule-made", **facts) + recite(str(facts["text"]), str(facts["clip"]))
            case "undone" if before.book != state.book:
                return say("undone") + self._changes(before.book, state.book)
            case "book-changed":
                return self._changes(before.book, state.book)
            case kind if kind.startswith("lost-") and "text" in facts:
                facts = facts | {"topic": _topic(before.task)}
                unquoted = facts | {"text": piece("unheard-answer")}
                if facts["text"] in ("", UNHEARD):
                    return say(kind, **unquoted)
                plain = self._lines.copy().say(kind, **unquoted)
                return or_else(say(kind, **facts), plain)
        return say(event.kind, **facts)

    def _rule_broken(self, state: State, number: int) -> Speech:
        if not number:
            return []
        rule = state.house_rules[number - 1]
        short = len(rule.text.split()) <= LONGEST_RECITED
        return recite(rule.text, rule.clip) if short else self._lines.say("rule-made", number=number)

    def _rule(self, rule: str, drawer: str, state: State, explained: bool) -> Speech:
        book = state.book
        wordings = SCRIPT["rules"][rule]["again" if explained else "first"]
        facts = cards.book_facts(book, rule)
        # The King's rule is several sentences long, so it goes in before they are split.
        wordings = [each.replace("{king_rule}", facts["king_rule"]) for each in all_wordings(wordings)]
        wordings = [cards.retitled(book, rule, each) for each in wordings]
        speech = signal(rule) + self._lines.vary(f"{rule} {explained}", wordings, player=drawer, **facts)
        if RULES[rule].drinks == "group" and not explained and not any(each.group == rule for each in state.players):
            speech += self._lines.say("undeclared", group=rule)
        if RULES[rule].counted and (count := book.options.waterfall_count):
            speech += [] if explained else self._lines.say("count-rule", count=count)
            for n in range(1, count + 1):
                speech += [Cue("rest"), *in_sentences("{Text}.", text=normalise(str(n)))]
        return speech

    def _changes(self, before: Book, book: Book) -> Speech:
        """Says only what is different now."""
        speech: Speech = []
        if book.name != before.name or (
            book.cards == shipped(book.name).cards != before.cards and book.options == shipped(book.name).options
        ):
            before = shipped(book.name)
            speech += self._lines.say("book-name", text=book.name)
        for rank, word in RANKS.items():
            if book.cards[rank] != before.cards[rank]:
                titles = listed([cards.title(book, rule) for rule in book.cards[rank]])
                speech += self._lines.say("card-is", ranks=plural(word), titles=titles)
        return speech + changed_options(self._lines, before, book) or self._lines.say("no-change")


def _topic(task: Task | None) -> str:
    """The host does not say a word that it is unsure of."""
    if not task or not task.opening:
        return ""
    return piece("first-word") if task.opening.unsure else task.opening.text


def _check(question: moves.Ask) -> str:
    """The line that checks what was understood. Banter could truthfully answer "Did you say" with a yes."""
    if isinstance(question.no, moves.Answer):  # a command's word that rhymes
        return f"ask-command-{question.text}"
    match question.yes:
        case moves.Draw(card=None):
            return "ask-said-draw"
        case moves.MakeRule():
            return "ask-said-rule"
        case moves.Open(topic=topic) if topic == question.text:
            return "ask-said-opening"
        case None | moves.Join() | moves.Invite() | moves.Choose() | moves.Draw() | moves.Open() | moves.Ask():
            return "ask-said"
    return "ask-meant"


def explained(story: list[Event]) -> set[object]:
    """The rules, and the titles of the table's own, that have come up already."""
    return {event.facts.get("rule") or event.facts["title"] for event in story if event.kind in ("rule", "own-rule")}


def changed_options(lines: Lines, before: Book, book: Book) -> Speech:
    speech: Speech = []
    for name, value in msgspec.structs.asdict(book.options).items():
        if value != getattr(before.options, name):
            setting = value if isinstance(value, str) else "on" if value else "off"
            number = counted(value, "drink") if name == "rule_penalty" else "" if value == setting else f"{value:g}"
            speech += lines.say(f"option-{name}-{setting}", value=number)
    return speech


def recite(text: str, clip: str) -> Speech:
    """A Jack rule, in its maker's own voice if there is a recording."""
    return [Say(as_sentence(text), clip)]
