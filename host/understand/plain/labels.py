"""What each of the classifier's labels may mean. Most are a command of commands.toml."""

from dataclasses import replace

from host.game import moves
from host.game.cards import rank_of
from host.game.moves import Question
from host.game.rules import RACES, roles_held
from host.game.state import Phase
from host.lang.en.bans import ban_in
from host.lang.en.gist import PLAYER, SAID
from host.lang.en.phrasing import DECIDING, INTENDED, NEGATED, PAYS, PHRASES, PLAINLY_A_RULE, RULED_OUT, WAVERING
from host.lang.en.sounds import pronounce
from host.lang.en.text import normalise
from host.lang.en.transcripts import agreement
from host.tuning import Plain
from host.understand import acts, breaches
from host.understand.commands import allowed, command
from host.understand.plain import seats
from host.understand.plain.meaning import AMBIGUOUS, TIMELY, UNLIKELY, Meaning, bare_command, of_a_player
from host.understand.plain.sentence import Sentence, sentence_in
from host.understand.reading import Intent, Readings, Remark, each_with, taken
from host.understand.situation import Situation


def _choice(sentence: Sentence, core: slice, now: Situation) -> Readings:
    names = sentence.meant()
    if " ".join(part.said for part in sentence.parts if not part.player) in PHRASES["words"]["remarks"]:
        return []  # "come on, Ben" is said to him
    if len(names) == 2 and "pick-two" in allowed(now):
        return command("pick-two", now, *names)
    if len(names) > 1 and not _has_decided(sentence):
        return []
    last = [part.player for part in sentence.parts if part.player in names][-1:]
    together = f"{PLAYER} and {PLAYER}" in " ".join(sentence.words)
    return each_with(command("pick", now, *last) if last else [], doubt="two players are named" * together)


def _has_decided(sentence: Sentence) -> bool:
    """Not in "Ben or Cy", but in "Ben or Cy, oh go on, Cy"."""
    places = [n for n, part in enumerate(sentence.parts) if part.player]
    between = sentence.said(slice(places[-2] + 1, places[-1]))
    return not WAVERING.search(sentence.said()) or bool(DECIDING.search(between) and not WAVERING.search(between))


def _named(sentence: Sentence, core: slice, now: Situation) -> Readings:
    return _choice(sentence, core, now) if now.owed is Phase.PLAYER or now.unnamed or now.state.reports else []


def _drink(sentence: Sentence, core: slice, now: Situation) -> Readings:
    """A "drink up, Ben" is a ruling if there is something to rule on, and often only the echo of one."""
    if now.owed is Phase.PLAYER:
        return _choice(sentence, core, now)
    if now.state.reports and len(sentence.together()) > 1:
        return _tie(sentence, core, now)
    grounds = roles_held(now.state, *RACES, "answered")
    return [
        each.but(doubt="nothing is at stake" * (each.act.what == "ruled" and not grounds))
        for each in of_a_player("lost")(sentence, core, now)
        if isinstance(each.act, moves.Report) and not acts.just_drank(now, each.act.players[0])
    ]


def _caught(key: str, role: str) -> Meaning:
    """Whoever holds the role may be named too, and is not the one who drinks."""

    def meaning(sentence: Sentence, core: slice, now: Situation) -> Readings:
        names = sorted(sentence.meant(), key=lambda name: name == now.state.roles.get(role))
        return command(key, now, names[0]) if names else []

    return meaning


def _breach(outright: bool) -> Meaning:
    """A deed ("Ben pointed") is a breach only if some rule is about it."""

    def meaning(sentence: Sentence, core: slice, now: Situation) -> Readings:
        if not sentence.players or "broke-rule" not in allowed(now):
            return []
        names = sentence.together() or sentence.players[:1]
        first = next(n for n, part in enumerate(sentence.parts) if part.player == names[0])
        deed = [part.word for part in sentence.parts if part.player not in names]
        number, plainly = breaches.rule_meant(deed, now.state)
        if not outright and not number:
            return []
        report, rule = moves.Report("rule", names, number), now.state.house_rules[number - 1].text if number else ""
        if (payer := _payer(rule, now)) and payer not in names:
            report = moves.Report("ruled", (payer,))
        undone = bool(NEGATED.match(sentence.said(slice(first + 2 * len(names) - 1, None))))
        if undone and _forbids(rule):  # a defence
            return []
        match = "a rule is plainly about it" if plainly else "a rule may be about it" * bool(number)
        return taken(report, match, doubt="it may be a defence" * undone)

    return meaning


def _forbids(rule: str) -> bool:
    return bool(ban_in(rule) or PLAINLY_A_RULE.match(normalise(rule)))


def _payer(rule: str, now: Situation) -> str:
    """Whom a rule names to drink, as in "when Ben laughs, Cy drinks"."""
    sentence = sentence_in(rule, now)
    named = (part.player for n, part in enumerate(sentence.parts, 1) if PAYS.match(sentence.said(slice(n, None))))
    return next(filter(None, named), "")


def _cancel_rule(sentence: Sentence, core: slice, now: Situation) -> Readings:
    rules = now.state.house_rules
    theirs = [n for n, rule in enumerate(rules, 1) if rule.player in sentence.players]
    number = breaches.rule_meant(sentence.words, now.state)[0] or max(theirs, default=int(len(rules) == 1))
    return command("cancel-rule", now, str(number)) if number else taken(Remark("which-rule") if rules else None)


def _objection(sentence: Sentence, core: slice, now: Situation) -> Readings:
    ruling = now.state.ruling
    if ruling and not ruling.count:  # a new Jack rule
        about_it = "rule" in sentence.words or (now.last and not sentence.players)
        return taken(moves.Objection() if about_it else None, doubt="a table grumbles at any rule")
    return each_with(_disputed(now), _heat(now))


def _disputed(now: Situation) -> Readings:
    return [replace(each, act=acts.dispute(now)) for each in command("objection", now) if now.state.ruling]


def _not_me(sentence: Sentence, core: slice, now: Situation) -> Readings:
    return [] if isinstance(now.last, moves.MakeRule) else each_with(command("no-answer", now), _heat(now))


def _heat(now: Situation) -> str:
    """The host's own rulings are disputed far more than the table's."""
    if now.last in (moves.Lose("challenged"), moves.Lose("repeated")):
        return UNLIKELY
    ruled = isinstance(now.last, moves.Answer | moves.Lose) and now.state.ruling
    return TIMELY if ruled or now.state.asks(Question.RHYMES, Question.REPEAT) else ""


def _reassign(sentence: Sentence, core: slice, now: Situation) -> Readings:
    names = sentence.meant()
    if not names or (not now.state.ruling and now.state.reports):
        return _named(sentence, core, now)
    if isinstance(now.last, moves.Choose) and not now.state.ruling:  # a mate, which is no ruling
        return taken(Intent("correct", (names[-1],)))
    others = [name for name in names if not now.state.ruling or name != now.state.ruling.player]
    return each_with(command("reassign", now, others[-1]) if others else [], TIMELY if now.last else "")


def correction(sentence: Sentence, core: slice, now: Situation) -> Readings:
    said = sentence.as_given(core).rstrip(".!?")
    instead = sentence.said(core) != sentence.said() and not RULED_OUT.search(sentence.said(slice(0, core.start)))
    if sentence.denies_a_word and not INTENDED.search(sentence.said()):  # "not hat, dude" is a heckle
        sounds = pronounce(next(part.said for part in sentence.parts if part.word == SAID))
        instead = instead and any(agreement(said, sound) > Plain.MISHEARD_AS for sound in sounds)
    return command("correct", now, said) if instead else []


def _wrong(sentence: Sentence, core: slice, now: Situation) -> Readings:
    return taken(moves.Undo()) if isinstance(now.last, moves.Open | moves.Answer) else command("no", now)


def _card_rule(sentence: Sentence, core: slice, now: Situation) -> Readings:
    return command("card-rule", now, rank_of(sentence.card)) if sentence.card else command("explain", now)


def _has(sentence: Sentence, core: slice, now: Situation) -> Readings:
    names = sentence.meant()
    return taken(moves.Report("has", names) if names and "both-have" in allowed(now) else None)


def _poured(sentence: Sentence, core: slice, now: Situation) -> Readings:
    said = sentence.said(core)
    amounts = PHRASES["slots"]["amount"].items()
    amount = next((amount for amount, ways in amounts if any(f" {way} " in f" {said} " for way in ways)), said)
    return taken(moves.Poured(amount, *sentence.players[:1]) if "poured-freely" in allowed(now) else None)


def _last(sentence: Sentence, core: slice, now: Situation) -> Readings:
    if len(sentence.together()) > 1:
        return _tie(sentence, core, now)
    return of_a_player("last")(sentence, core, now)


def _tie(sentence: Sentence, core: slice, now: Situation) -> Readings:
    names = sentence.meant()
    return command("both-last", now, *names) if len(names) > 1 else command("tie", now)


def _option(name: str, value: str) -> Meaning:
    number = next(n for n, option in enumerate(PHRASES["options"]) if option.get("set") == {name: value})
    return bare_command("option", str(number))


def _before_the_start(key: str) -> Meaning:
    """After it, talk of cards is only talk."""
    return lambda sentence, core, now: [] if now.state.started else command(key, now)


def _stuck(sentence: Sentence, core: slice, now: Situation) -> Readings:
    giving_up = "pass" in allowed(now) and sentence.said() not in PHRASES["words"]["remarks"]
    return taken(moves.Lose("pass") if giving_up else None, doubt="it may be thinking aloud")


_AS_NAMED = """
    draw pick-self nobody done challenge that-repeats undo pass skip pause hold resume new-game end-game invite
    rules explain again turn status score topic house-rules help hello stop louder quieter faster
    slower board i-was-last i-broke-rule i-answered that-was-me more-banter less-talk
"""
MEANINGS: dict[str, Meaning] = {
    **{key: bare_command(key) for key in _AS_NAMED.split()},
    **{key: of_a_player(key) for key in ("broke-ring", "opened-can")},
    **{key: _before_the_start(key) for key in ("real-cards", "host-cards")},
    "you-pick": lambda sentence, core, now: each_with(command("you-pick", now), AMBIGUOUS),  # or the drawer is urged
    "real-card": lambda sentence, core, now: command("real-card", now, sentence.card) if sentence.card else [],
    "name": _named,
    "pick": lambda sentence, core, now: _choice(sentence, core, now) if now.owed is Phase.PLAYER else [],
    "drink": _drink,
    "lost": lambda sentence, core, now: (of_a_player("lost") if now.state.task else _drink)(sentence, core, now),
    "thumb": _caught("thumb", "thumb-master"),
    "answered": _caught("answered", "question-master"),
    "broke-rule": _breach(outright=True),
    "deed": _breach(outright=False),
    "has": _has,
    "poured": _poured,
    "cancel-rule": _cancel_rule,
    "allow": _objection,
    "objection": _objection,
    "not-me": _not_me,
    "reassign": _reassign,
    "correct": correction,
    "wrong": _wrong,
    "stuck": _stuck,
    "cancel": lambda sentence, core, now: taken(moves.Skip() if now.state.invited else None),
    "card-rule": _card_rule,
    "last": _last,
    "tie": _tie,
    "whole-deck": _option("ends", "last-card"),
    "fourth-king": _option("ends", "fourth-king"),
    "exact-rhymes": _option("rhymes", "exact"),
    "near-rhymes": _option("rhymes", "near"),
    **seats.MEANINGS,
}
