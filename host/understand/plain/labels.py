"""What each of the classifier's labels does. Most are a command of the table in commands.py."""

from collections.abc import Callable
from typing import NamedTuple

from host.game import moves
from host.game.cards import rank_of
from host.game.moves import Player, Question
from host.game.rules import RACES, roles_held
from host.game.state import Phase
from host.lang.en.bans import ban_in
from host.lang.en.gist import PLAYER, SAID
from host.lang.en.names import spoken_names
from host.lang.en.nicknames import goes_by
from host.lang.en.phrasing import AFTER_A_PLAYER, INTENDED, NEGATED, PAYS, PHRASES, PLAINLY_A_RULE, RULED_OUT
from host.lang.en.sounds import pronounce
from host.lang.en.text import normalise
from host.lang.en.transcripts import agreement
from host.tuning import Plain, Sentences
from host.understand import acts, breaches, naming
from host.understand.acts import Remark
from host.understand.commands import COMMANDS, Act, Command, Intent, act_on
from host.understand.plain.sentence import Sentence, sentence_in
from host.understand.situation import Situation
from host.understand.transcript import in_words


class Meant(NamedTuple):
    act: Act = None
    weight: float = 1.0  # what the game knows for it or against it, beyond the words
    least: float = 0.0  # chance, whatever the classifier says


Meaning = Callable[[Sentence, slice, Situation], Meant]  # the slice is the sentence's core


def command(key: str, now: Situation, *values: str) -> Act:
    return act_on(Intent(COMMANDS[key], values), now) if COMMANDS[key] in now.allowed else None


def bare_command(key: str) -> Meaning:
    return lambda sentence, core, now: Meant(command(key, now))


def of_a_player(key: str) -> Meaning:
    def meaning(sentence: Sentence, core: slice, now: Situation) -> Meant:
        names = _meant(sentence)
        return Meant(command(key, now, names[0]), 1 if len(names) == 1 else Plain.AMBIGUOUS) if names else Meant()

    return meaning


def _meant(sentence: Sentence) -> tuple[str, ...]:
    """The players named, but for those passed over: "Cy, not Ben"."""
    parts = sentence.parts
    before = (sentence.said(slice(0, n)) for n in range(len(parts)))
    kept = (part for part, said in zip(parts, before, strict=True) if not RULED_OUT.search(said))
    return tuple(dict.fromkeys(part.player for part in kept if part.player))


def _choice(sentence: Sentence, core: slice, now: Situation) -> Meant:
    names = _meant(sentence)
    if len(names) == 2 and Command.PICK_TWO in now.allowed:
        return Meant(command("pick-two", now, *names))
    if not names:
        return Meant()
    act = command("pick", now, names[-1])  # after second thoughts
    return Meant(_asked(act) if _together(sentence) and isinstance(act, moves.Choose | moves.Report) else act)


def _together(sentence: Sentence) -> bool:
    return f"{PLAYER} and {PLAYER}" in " ".join(sentence.words)


def _named(sentence: Sentence, core: slice, now: Situation) -> Meant:
    awaited = now.owed is Phase.PLAYER or now.unnamed or now.state.reports
    return Meant(*_choice(sentence, core, now)) if awaited else Meant()


def _drink(sentence: Sentence, core: slice, now: Situation) -> Meant:
    """A "drink up, Ben" is a ruling if there is something to rule on, and often only the echo of one."""
    if now.owed is Phase.PLAYER:
        return _choice(sentence, core, now)
    act, weight, _ = of_a_player("lost")(sentence, core, now)
    if not isinstance(act, moves.Report) or acts.just_drank(now, act.players[0]):
        return Meant()
    groundless = act.what == "ruled" and not roles_held(now.state, *RACES, "answered")
    return Meant(_asked(act) if groundless else act, weight)


def _asked(move: moves.Move) -> moves.Ask:
    return moves.Ask(Question.SAID, in_words(move, "draw"), yes=move)


def _last(sentence: Sentence, core: slice, now: Situation) -> Meant:
    act, weight, _ = of_a_player("last")(sentence, core, now)
    return Meant(_asked(act) if weight < 1 and isinstance(act, moves.Report) else act)


def _caught(key: str, role: str) -> Meaning:
    """Whoever holds the role may be named too, and is not the one who drinks."""

    def meaning(sentence: Sentence, core: slice, now: Situation) -> Meant:
        names = sorted(_meant(sentence), key=lambda name: name == now.state.roles.get(role))
        return Meant(command(key, now, names[0])) if names else Meant()

    return meaning


def _breach(sure: bool) -> Meaning:
    """A deed ("Ben pointed") is a breach only if some rule is about it."""

    def meaning(sentence: Sentence, core: slice, now: Situation) -> Meant:
        if not sentence.players or Command.BROKE_RULE not in now.allowed:
            return Meant()
        words = sentence.words
        first = next(n for n, part in enumerate(sentence.parts) if part.player)
        names = sentence.players[: 2 if words[first + 1 : first + 3] == ("and", words[first]) else 1]
        deed = [part.word for part in sentence.parts if part.player not in names]
        number, fit = breaches.rule_meant(deed, now.state)
        if not sure and not number:
            return Meant()
        report, rule = moves.Report("rule", names, number), now.state.house_rules[number - 1].text if number else ""
        if (payer := _payer(rule, now)) and payer not in names:
            report = moves.Report("ruled", (payer,))
        if NEGATED.match(sentence.said(slice(first + 2 * len(names) - 1, None))):  # a defence, unless it was a duty
            return Meant(None if _forbids(rule) else _asked(report), 1 if sure else fit)
        return Meant(report, 1 if sure else fit)

    return meaning


def _forbids(rule: str) -> bool:
    return bool(ban_in(rule) or PLAINLY_A_RULE.match(normalise(rule)))


def _payer(rule: str, now: Situation) -> str:
    """Whom a rule names to drink, as in "when Ben laughs, Cy drinks"."""
    sentence = sentence_in(rule, now)
    named = (part.player for n, part in enumerate(sentence.parts, 1) if PAYS.match(sentence.said(slice(n, None))))
    return next(filter(None, named), "")


def _cancel_rule(sentence: Sentence, core: slice, now: Situation) -> Meant:
    rules = now.state.house_rules
    theirs = [n for n, rule in enumerate(rules, 1) if rule.player in sentence.players]
    number = breaches.rule_meant(sentence.words, now.state)[0] or max(theirs, default=int(len(rules) == 1))
    return Meant(command("cancel-rule", now, str(number)) if number else Remark("which-rule") if rules else None)


def _objection(sentence: Sentence, core: slice, now: Situation) -> Meant:
    ruling = now.state.ruling
    if ruling and not ruling.count:  # a new Jack rule, at which a table grumbles without wanting it struck
        about_it = "rule" in sentence.words or (now.last and not sentence.players)
        return Meant(_asked(moves.Objection()) if about_it else None)
    return Meant(command("objection", now) if ruling else None, _heat(now))


def _not_me(sentence: Sentence, core: slice, now: Situation) -> Meant:
    return Meant() if isinstance(now.last, moves.MakeRule) else Meant(command("no-answer", now), _heat(now))


def _heat(now: Situation) -> float:
    """The host's own rulings are disputed far more than the table's."""
    if now.last in (moves.Lose("challenged"), moves.Lose("repeated")):
        return Plain.UNLIKELY
    ruled = isinstance(now.last, moves.Answer | moves.Lose) and now.state.ruling
    return Plain.TIMELY if ruled or now.state.asks(Question.RHYMES, Question.REPEAT) else 1


def _reassign(sentence: Sentence, core: slice, now: Situation) -> Meant:
    names = _meant(sentence)
    if not names or (not now.state.ruling and now.state.reports):
        return _named(sentence, core, now)
    if isinstance(now.last, moves.Choose) and not now.state.ruling:  # a mate, which is no ruling
        return Meant(Intent(Command.CORRECT, (names[-1],)))
    others = [name for name in names if not now.state.ruling or name != now.state.ruling.player]
    return Meant(command("reassign", now, others[-1]) if others else None, Plain.TIMELY if now.last else 1)


def correction(sentence: Sentence, core: slice, now: Situation) -> Meant:
    said = sentence.as_given(core).rstrip(".!?")
    instead = sentence.said(core) != sentence.said() and not RULED_OUT.search(sentence.said(slice(0, core.start)))
    if sentence.denies_a_word and not INTENDED.search(sentence.said()):  # "not hat, dude" is a heckle
        sounds = pronounce(next(part.said for part in sentence.parts if part.word == SAID))
        instead = instead and any(agreement(said, sound) > Sentences.GOOD_AGREEMENT for sound in sounds)
    return Meant(command("correct", now, said) if instead else None)


def _wrong(sentence: Sentence, core: slice, now: Situation) -> Meant:
    if isinstance(now.last, moves.Open | moves.Answer):
        return Meant(moves.Undo())
    return Meant(command("no", now))


def _real_card(sentence: Sentence, core: slice, now: Situation) -> Meant:
    return Meant(command("real-card", now, sentence.card) if sentence.card else None)


def _card_rule(sentence: Sentence, core: slice, now: Situation) -> Meant:
    return Meant(command("card-rule", now, rank_of(sentence.card)) if sentence.card else command("explain", now))


def _has(sentence: Sentence, core: slice, now: Situation) -> Meant:
    names = _meant(sentence)
    return Meant(moves.Report("has", names) if names and Command.BOTH_HAVE in now.allowed else None)


def _poured(sentence: Sentence, core: slice, now: Situation) -> Meant:
    said = sentence.said(core)
    amounts = PHRASES["slots"]["amount"].items()
    amount = next((amount for amount, ways in amounts if any(f" {way} " in f" {said} " for way in ways)), said)
    return Meant(moves.Poured(amount, *sentence.players[:1]) if Command.POURED_FREELY in now.allowed else None)


def _name_in(sentence: Sentence, core: slice) -> tuple[str, float]:
    """The core as a name, and how like a name it is."""
    given = sentence.as_given(core).replace("\u2019", "'").rstrip(".!?").removesuffix("'s")
    short = normalise(given) not in spoken_names() and normalise(given).removesuffix("s") in spoken_names()
    name = naming.name_in(given[:-1] if short and core.stop < len(sentence.parts) else given)  # "scotts playing"
    if name and normalise(name).split()[0] in spoken_names():
        return name, 1
    return name, 1 if given.istitle() and core.start else Plain.AMBIGUOUS if given.istitle() else Plain.UNLIKELY


def _join(sentence: Sentence, core: slice, now: Situation) -> Meant:
    name, weight = _name_in(sentence, core)
    inside = [part.player for part in sentence.parts[core] if part.player]
    if inside and inside[0] not in now.state.present:
        return Meant(command("back", now, inside[0]))
    if not name or name in now.state.names or Command.JOIN not in now.allowed:
        return Meant()
    seats = [part.player for n, part in enumerate(sentence.parts) if AFTER_A_PLAYER.search(sentence.said(slice(0, n)))]
    return Meant(moves.Join(Player(name), next(filter(None, seats), None)), weight)


def _back(sentence: Sentence, core: slice, now: Situation) -> Meant:
    away = [name for name in sentence.players if name not in now.state.present]
    return Meant(command("back", now, away[0]) if away else None)


def _nickname(sentence: Sentence, core: slice, now: Situation) -> Meant:
    name, weight = _name_in(sentence, core)
    named = [part.player for part in (*sentence.parts[: core.start], *sentence.parts[core.stop :]) if part.player]
    player = next(iter(named), "") or goes_by(normalise(name), now.state.names, marked=True)
    if not name:
        return Meant()
    return Meant(command("nickname", now, player, name) if player else command("call-me", now, name), weight)


def _before_the_start(key: str) -> Meaning:
    """After it, talk of cards is only talk."""
    return lambda sentence, core, now: Meant(None if now.state.started else command(key, now))


def _stuck(sentence: Sentence, core: slice, now: Situation) -> Meant:
    """A "no idea" may be giving up, or thinking aloud."""
    musing = sentence.said() in PHRASES["words"]["remarks"]
    return Meant(_asked(moves.Lose("pass")) if Command.PASS in now.allowed and not musing else None)


_AS_NAMED = """
    draw pick-self nobody done challenge that-repeats undo pass skip pause hold resume new-game end-game invite
    rules explain again turn status score topic house-rules help hello stop louder quieter faster
    slower board i-was-last i-broke-rule i-answered i-leave that-was-me more-banter less-talk
"""
MEANINGS: dict[str, Meaning] = {
    **{key: bare_command(key) for key in _AS_NAMED.split()},
    **{key: of_a_player(key) for key in ("broke-ring", "opened-can", "leave", "away", "water")},
    **{key: _before_the_start(key) for key in ("real-cards", "host-cards")},
    "you-pick": lambda sentence, core, now: Meant(command("you-pick", now), Plain.AMBIGUOUS),  # or the drawer is urged
    "real-card": _real_card,
    "name": _named,
    "pick": lambda sentence, core, now: _choice(sentence, core, now) if now.owed is Phase.PLAYER else Meant(),
    "drink": _drink,
    "lost": lambda sentence, core, now: (of_a_player("lost") if now.state.task else _drink)(sentence, core, now),
    "last": _last,
    "thumb": _caught("thumb", "thumb-master"),
    "answered": _caught("answered", "question-master"),
    "broke-rule": _breach(sure=True),
    "deed": _breach(sure=False),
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
    "cancel": lambda sentence, core, now: Meant(moves.Skip() if now.state.invited else None),
    "card-rule": _card_rule,
    "join": _join,
    "back": _back,
    "nickname": _nickname,
    "i-back": bare_command("i-am-back"),
    "i-away": bare_command("i-am-away"),
    "i-water": bare_command("i-am-on-water"),
}
