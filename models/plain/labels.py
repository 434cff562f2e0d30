"""At which moments each label can be meant. At the others, its lines are learned as talk."""

from host.lang.en.gist import Moment

NAME, CARD, PLAYER, WORD, CATEGORY, ANSWER, TITLE, RULE, STATEMENT, QUESTION, PAUSED = Moment
ANSWERS = {ANSWER, TITLE}
OPENINGS = {WORD, CATEGORY, RULE}
IN_PLAY = set(Moment) - {NAME, PAUSED}
AWAKE = set(Moment) - {PAUSED}

_GROUPS = [
    ("draw", {CARD, PLAYER}),
    ("real-card first i-first", {CARD, NAME}),
    ("tie", {CARD}),
    ("swap sit", {CARD, NAME, PLAYER, RULE}),
    ("whole-deck fourth-king exact-rhymes near-rhymes", {CARD, NAME, *OPENINGS}),
    ("name pick", {CARD, PLAYER}),
    ("drink", {CARD, PLAYER, QUESTION}),
    ("lost", {CARD, PLAYER, *ANSWERS}),
    ("pick-self nobody", {PLAYER}),
    ("last thumb answered broke-rule deed broke-ring opened-can i-was-last i-broke-rule", IN_PLAY - {QUESTION}),
    ("has", {CARD, STATEMENT}),
    ("i-answered that-was-me more-banter less-talk", {CARD}),
    ("poured", {CARD, PLAYER}),
    ("you-pick", {*OPENINGS, QUESTION}),
    ("cancel-rule", {RULE, CARD}),
    ("word", {WORD}),
    ("category", {CATEGORY}),
    ("rule", {RULE}),
    ("answer", ANSWERS),
    ("title", {TITLE}),
    ("statement", {STATEMENT}),
    ("seat done", {NAME}),
    ("yes no punish", {QUESTION}),
    ("cancel", {QUESTION, NAME}),
    ("allow", {CARD, QUESTION}),
    ("objection", {CARD}),
    ("not-me reassign", {CARD, QUESTION, *ANSWERS}),
    ("challenge that-repeats", {QUESTION, *ANSWERS}),
    ("correct wrong", {NAME, CARD, *ANSWERS}),
    ("pass", {*ANSWERS, WORD, CATEGORY, STATEMENT}),
    ("stuck hold topic", ANSWERS),
    ("skip", IN_PLAY - {QUESTION}),
    ("resume", {PAUSED, QUESTION}),
    ("pause new-game end-game explain turn status score house-rules", IN_PLAY),
    ("invite away back i-away i-back i-leave i-water nickname", IN_PLAY - {QUESTION}),
    ("join leave water", AWAKE - {QUESTION}),
    ("real-cards host-cards", {CARD, QUESTION, NAME}),
    ("undo rules card-rule again stop louder quieter faster slower board", AWAKE),
    ("help hello", set(Moment)),
    ("talk denial", set()),
]
MOMENTS = {label: moments for labels, moments in _GROUPS for label in labels.split()}

# Where a label's lines teach nothing, since there they may well be meant as something else.
_FREE = {NAME, *OPENINGS, *ANSWERS}
UNTAUGHT = {
    "word": _FREE - {RULE, WORD},
    "category": _FREE - {RULE, CATEGORY},
    "answer": _FREE - ANSWERS,
    "seat": set(Moment) - {NAME},
    "title": set(Moment) - {TITLE},
    "denial": {QUESTION, RULE, STATEMENT, TITLE, PAUSED},
    "first": {PLAYER},
    "tie": {QUESTION},
    "nickname": {NAME},
    "real-card": _FREE - {RULE, NAME},
    "drink": {RULE},
    "correct": _FREE - ANSWERS,
    "yes": {PAUSED},
    "i-back": {PAUSED},
    "done": {PAUSED, QUESTION},
    "reassign": {PLAYER},
    "draw": {PAUSED},
    "cancel": {CARD},
}
