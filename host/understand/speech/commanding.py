"""The likeliest command: obeyed when it is sure, asked about when it is not, and otherwise let pass."""

from dataclasses import replace

from host.evidence import ANYTHING, Evidence, Expectation, Heard
from host.game import moves
from host.game.cards import card_name
from host.game.moves import PENALTIES, Question
from host.game.state import ROUND, Phase
from host.lang.en.accents import arguable
from host.lang.en.names import is_end_of, spoken_names
from host.lang.en.phrasing import CORRECTION, fillers
from host.lang.en.replies import leaning
from host.lang.en.script import piece
from host.lang.en.text import normalise
from host.tuning import Calls, Hearing, Levels, Priors, Segments, Weighing
from host.understand import naming
from host.understand.acts import Remark, costs
from host.understand.commands import FIRST_PERSON, Act, Command, Intent, act_on, doubted
from host.understand.forbidden import out_of_place
from host.understand.odds import best, normalised, with_odds
from host.understand.phrasebook import usually
from host.understand.plain.sentence import sentence_in
from host.understand.situation import Situation
from host.understand.speech.room import standing_out
from host.understand.speech.weighing import Weights

JOINS = (Command.JOIN, Command.JOIN_AFTER)
CALLED_FOR = {(Command.DRAW, Phase.DRAW), (Command.PICK, Phase.PLAYER)}


def likeliest_command(weights: Weights, heard: Heard, now: Situation, near: float) -> Act:
    if not weights.commands:
        return None
    intent, evidence = best(weights.commands), weights.evidence
    wording, chance = weights.wordings[intent], weights.commands[intent] / weights.total
    plain = chance > Hearing.SURE_PENALTY
    if not heard.chatty and heard.call is None and chance > Hearing.LONE_REQUEST and _is_a_request(act_on(intent, now)):
        chance = max(chance, Hearing.SURE_MOVE)
    rival = max([*evidence.words.values(), 0 if " " in wording else Hearing.LEAST_RIVAL])
    # Amid talk, or from far off, it must fit better still.
    if (
        evidence.phrases[wording]
        < min(_least_fit(act_on(intent, now), now) / max(near, 1e-9), Hearing.BEST_FIT) * rival
    ):
        chance = min(chance, Hearing.SURE_REQUEST)
    # At a table that chats, what the host has not called for must be the very word.
    bidden = now.allowed[intent.command] >= Priors.DUE or (intent.command, now.owed) in CALLED_FOR
    if not bidden and " " not in wording and evidence.phrases[wording] < heard.chatty * Hearing.UNBIDDEN_FIT * rival:
        return None
    if intent.command is Command.DRAW and _clearly_another_word(wording, heard, evidence):
        chance = min(chance, Hearing.SURE_REQUEST)
    if any(evidence.words.get(word, 0) > evidence.phrases[wording] for word in out_of_place(now.state)):
        chance = min(chance, Hearing.SURE_REQUEST)  # a table keeps slipping into the word that it has forbidden
    sentence = " " in wording and ANYTHING not in wording and near > Levels.NEAR
    if sentence and Weighing.HOPELESS**2 < chance < Hearing.SURE_PENALTY and _written_the_same(intent, heard, now):
        chance = with_odds(chance, Hearing.AGREEMENT)
    if isinstance(act_on(intent, now), PENALTIES) and _may_be_unfair(intent, wording, heard, now):
        chance = min(chance, Hearing.SURE_REQUEST)
    if _may_be_a_refusal(intent, heard, now):
        return None
    if (
        intent.command is Command.CORRECT
        and not wording.startswith("no ")
        and not CORRECTION.match(heard.sound.transcribe())
    ):
        return None  # two short words and then anything at all fit many a sentence
    act = _command(intent, wording, chance, heard, now)
    asks = isinstance(act, Remark) or (isinstance(act, moves.Ask) and act.kind is Question.SAID)
    return None if asks and near < Hearing.WORTH_A_WORD and not (bidden and plain) else act


def _is_a_request(act: Act) -> bool:
    return isinstance(act, Intent) and act.command not in (
        *FIRST_PERSON,
        Command.NO,
        Command.CORRECT,
        Command.CORRECT_CARD,
    )


def _clearly_another_word(wording: str, heard: Heard, evidence: Evidence) -> bool:
    """A draw is so much expected that "jaw" would pass for it. In a quiet room no noise excuses that."""
    clear = heard.call is None and heard.level_db - heard.noise_db > Hearing.CLEAR_DB
    rival = max(evidence.words.values(), default=0)
    return clear and rival > Hearing.CLEAR_WORD and evidence.phrases[wording] < Hearing.POOR_FIT_CLEAR * rival


def _least_fit(act: Act, now: Situation) -> float:
    if isinstance(act, moves.Reply):
        return 0
    if not isinstance(act, PENALTIES):
        return Hearing.POOR_FIT
    return Hearing.BEST_FIT if now.owed is Phase.ANSWER and not now.state.question else Hearing.POOR_FIT_PENALTY


def _written_the_same(intent: Intent, heard: Heard, now: Situation) -> bool:
    """The decoder is at its best on a sentence, and was not told what to expect."""
    return any(
        act_on(each, now) == act_on(intent, now) for each in now.phrasebook.read(heard.sound.transcribe(), now.allowed)
    )


def _may_be_unfair(intent: Intent, wording: str, heard: Heard, now: Situation) -> bool:
    """A "pass" may be a rhyme that was lost, "pants" for "dance". And a name's start can be lost: Ann for Ben."""
    task = now.state.task
    if " " not in wording:
        return bool(task and task.rhyming and task.opening and arguable(wording, task.opening.text))
    blamed = intent.values[0] if intent.values else ""
    named = sentence_in(heard.sound.transcribe(), now).players
    rivals = named or [name for name in now.state.names if name != blamed and is_end_of(blamed, name)]
    return bool(blamed and rivals) and blamed not in named


def _may_be_a_refusal(intent: Intent, heard: Heard, now: Situation) -> bool:
    """Fillers may follow a yes, and a refusal can pass for them. So a costly one needs the transcript's consent."""
    question = now.state.question
    if act_on(intent, now) != moves.Reply(True) or question is None or not costs(question.yes):
        return False
    refused = leaning(normalise(heard.sound.transcribe())) is False
    return refused or (heard.seconds > Segments.LONGEST_WORD_S and not _written_the_same(intent, heard, now))


def _command(intent: Intent, wording: str, chance: float, heard: Heard, now: Situation) -> Act:
    act, question = act_on(intent, now), now.state.question
    if isinstance(act, moves.Reply) and question:
        favours = act.yes == question.default or not costs(question.yes if act.yes else question.no)
        if not favours and standing_out(heard) < Calls.SURE_AGAINST:  # talk is full of "yeah" and "no"
            return None
        if chance > (Hearing.SURE_REPLY if favours else Hearing.SURE_REPLY_AGAINST):
            return act
        return Remark("once-more") if chance > Hearing.WORTH_ASKING else None
    if act is None or isinstance(act, Intent | Remark | moves.Ask):
        if chance <= Hearing.SURE_REQUEST:
            return None
        act = act if chance > Hearing.SURE_PENALTY else doubted(act)
        return _newcomer(intent, wording, heard, now) if intent.command in JOINS else act
    text = _read_back(intent, wording)
    said_twice = (
        question is not None and question.kind is Question.SAID and question.yes == act and chance > Hearing.SURE_REPLY
    )
    if said_twice or chance > (Hearing.SURE_PENALTY if isinstance(act, PENALTIES) else Hearing.SURE_MOVE):
        return act
    free_to_ask = question is None or question.kind is Question.SAID
    if chance > Hearing.WORTH_ASKING and free_to_ask and text not in now.tries.rejected and ANYTHING not in text:
        return moves.Ask(Question.SAID, text, yes=act)
    return None


def likeliest_player(weights: Weights, heard: Heard, now: Situation) -> Act:
    """Each try adds to the last."""
    commands, total = weights.commands, weights.total
    may_be_talk = heard.chatty if heard.call is None else heard.call < Calls.SURE
    least = Hearing.WORTH_ASKING if may_be_talk else Weighing.HOPELESS / 2
    named = {intent.values[0]: weight for intent, weight in commands.items() if intent.command is Command.PICK}
    if now.state.question or sum(named.values()) < max(least * total, max(commands.values(), default=0) / 2):
        return None
    chances = normalised(
        {name: chance for name, chance in now.tries.add(named).items() if name not in now.tries.rejected}
    )
    if chances and chances[name := best(chances)] > Hearing.WORTH_ASKING:
        return moves.Ask(Question.SAID, name, yes=moves.Choose((name,)))
    return Remark("try-again")


def _read_back(intent: Intent, wording: str) -> str:
    if intent.command is Command.PICK:
        return intent.values[0]
    if intent.command is Command.REAL_CARD:
        return card_name(intent.values[0]).lower()
    word = usually("draw")
    return word if intent.command is Command.DRAW and word in wording.split() else wording


def _newcomer(intent: Intent, wording: str, heard: Heard, now: Situation) -> Act:
    """The name before "joins" is listened to again, among first names. It is always read back."""
    if now.owed in ROUND and not now.phrasebook.read(heard.sound.transcribe(), JOINS):
        return None  # any sound at all fits the name, and in a round most are answers
    after = intent.values[0] if intent.values else None
    tail = wording.removeprefix(ANYTHING).strip()
    names = Expectation((), tuple(spoken_names()), leads=fillers("leads"), tails=((tail, 1.0),))
    player, _ = naming.guess(replace(heard.sound.weigh(names), talk=0, sound=b""), set(now.state.names))
    invite = moves.Invite(after) if now.state.started else None
    if player is None:
        return moves.Ask(Question.SAID, piece("someone-joins"), yes=invite) if invite and not heard.chatty else None
    return moves.Ask(Question.SAID, player.name, yes=naming.join(player, now.state, after), no=invite)
