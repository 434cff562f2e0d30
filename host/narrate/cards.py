"""This table's cards, in words."""

from host.game.book import Book, OwnRule
from host.game.cards import RANKS
from host.lang.en.grammar import as_sentence, counted, listed
from host.lang.en.script import SCRIPT, fill, piece


def book_facts(book: Book, rule: str) -> dict[str, str]:
    """What the wording of a rule may mention about the table's options."""
    options = book.options
    king = piece("king-rule-can" if options.centre == "can" else f"king-rule-cup-{options.ends}")
    if options.split_cup and options.centre == "cup":
        king += " " + piece("king-rule-split")
    own_cards = listed([word.title() for rank, word in RANKS.items() if rule in book.cards[rank]], "or")
    return {
        "gesture": piece(f"gesture-{book.name}"),
        "mate_term": piece(f"mate-term-{options.mates}", card=own_cards),
        "king_gist": piece(f"king-gist-{options.centre}"),
        "king_rule": king,
        "rhyme_seconds": f"{options.rhyme_seconds:g}",
        "category_seconds": f"{options.category_seconds:g}",
        "penalty": counted(options.rule_penalty, "drink"),
        "count_rule": piece("count-rule", count=options.waterfall_count) if options.waterfall_count else "",
        "mutual_rule": piece("option-mutual_mates-on") if options.mutual_mates else "",
        "exact_rule": piece("option-rhymes-exact") if options.rhymes == "exact" else "",
    }


def title(book: Book, rule: str | OwnRule) -> str:
    return rule.title if isinstance(rule, OwnRule) else book.titles.get(rule) or str(SCRIPT["rules"][rule]["title"])


def retitled(book: Book, rule: str, wording: str) -> str:
    return wording.replace(SCRIPT["rules"][rule]["title"], title(book, rule))


def gist(book: Book, rule: str | OwnRule) -> str:
    if isinstance(rule, OwnRule):
        return rule.title
    return fill(retitled(book, rule, SCRIPT["rules"][rule]["gist"]), **book_facts(book, rule))


def explanation(book: Book, rule: str | OwnRule) -> str:
    if isinstance(rule, OwnRule):
        return f"{rule.say and as_sentence(rule.say)} {piece(f'own-{rule.drinks}')}".strip()
    return fill(SCRIPT["rules"][rule]["explain"], **book_facts(book, rule))


def describe(book: Book, rank: str) -> list[tuple[str, str]]:
    """The title and explanation of each rule on a card."""
    return [(title(book, rule), explanation(book, rule)) for rule in book.cards[rank]]
