"""Who spoke, and what that changes about what was said."""

from dataclasses import replace

from host.dialogue.prints import Prints
from host.evidence import Heard, Print
from host.game import moves
from host.game.state import Phase, State
from host.tuning import Heckles
from host.tuning import Voices as Tuning
from host.understand import heckles
from host.understand.commands import FIRST_PERSON, Act, Command, Intent, act_on
from host.understand.situation import Situation
from host.understand.speakers import likeliest_of, odds_of


class Voices:
    def __init__(self, on: bool = True) -> None:
        self.on, self.prints = on, Prints()
        self.speaker = ""  # of the last thing that was said to the host, if it has a good guess
        self._doubted: tuple[object, set[str]] = None, set()  # the turn, and the words that were not taken in it

    def switch(self, on: bool) -> None:
        self.on = on
        if not on:
            self.prints, self.speaker = Prints(), ""

    def guess(self, voice: Print, among: tuple[str, ...], least: float = Tuning.GUESS) -> str:
        return likeliest_of(self._fits(voice, among), least)

    def typed(self, act: Act, speaker: str, now: Situation) -> Act:
        """The voice is certain, or there is none."""
        self.speaker = speaker = speaker if self.on else ""
        task = now.state.task
        if heckles.owed_move(act, now):
            if speaker and task and speaker != task.player:
                return None
            self.prints.withdraw()
        return _in_person(act, speaker, now)

    def recognised(self, heard: Heard, now: Situation) -> Heard:
        """A word in the voice of the player who owes an answer is less likely to be talk or noise."""
        task = now.state.task
        if not task or now.owed is not Phase.ANSWER or heard.seconds > Heckles.DRAWN_OUT_S:
            return heard
        if not self.prints.speakers.knows(task.player):
            return heard
        odds = odds_of(task.player, self._fits(heard.sound.voice(), now.state.present))
        return replace(heard, called_on=min(max(odds, 1), Heckles.OWN_VOICE))

    def spoken(self, act: Act, heard: Heard, now: Situation) -> Act:
        """The print is made now only if the reply depends on it."""
        state, speakers = now.state, self.prints.speakers
        if act is None:
            return None
        self.speaker = ""
        if isinstance(act, Intent) and act.command in FIRST_PERSON:
            if speakers.told_apart:
                self.speaker = self.guess(heard.sound.voice(), _candidates(act.command, state), Tuning.SURE)
            return _in_person(act, self.speaker, now)
        if not self.on:
            return act
        if (move := heckles.owed_move(act, now)) and state.task:
            return self._owed(act, move, heard, now, state.task.player)
        asked_for = act.yes if isinstance(act, moves.Ask) else act
        if isinstance(asked_for, moves.Draw) and not state.task:
            self.prints.offer(heard.sound.voice, state.turn)
        elif isinstance(asked_for, moves.Statement) or (isinstance(asked_for, moves.Join) and not state.started):
            self.prints.offer(heard.sound.voice)
        return act

    def _owed(self, act: Act, move: moves.Move, heard: Heard, now: Situation, player: str) -> Act:
        odds, turn = 1.0, (len(now.state.drawn), now.state.task)
        if self.prints.speakers.knows(player):
            fits = self._fits(heard.sound.voice(), now.state.present)
            odds, self.speaker = odds_of(player, fits), likeliest_of(fits, Tuning.GUESS)
        words, doubted = heckles.words_of(move), self._doubted[1] if self._doubted[0] == turn else set()
        if doubted:  # said again, it counts. It may be heard differently, so nothing more is passed over in silence
            odds = max(odds, Heckles.SAID_AGAIN if words & doubted else Heckles.IGNORED)
        taken = heckles.vetted(act, move, odds, now)
        if taken is not act:
            self._doubted = turn, doubted | words
        if taken is not None:
            self.prints.withdraw()
            if odds >= Heckles.IGNORED:  # else it was a good answer in a heckler's voice
                self.prints.offer(heard.sound.voice, player)
        return taken

    def _fits(self, voice: Print, among: tuple[str, ...]) -> dict[str, float]:
        return {name: self.prints.speakers.fit(name, voice) for name in among}


def _candidates(command: Command, state: State) -> tuple[str, ...]:
    """Who could say this of themselves."""
    return tuple(each.name for each in state.players if each.away == (command is Command.I_AM_BACK))


def _in_person(act: Act, speaker: str, now: Situation) -> Act:
    """What is said with "I" or "me", as if with the speaker's name."""
    if not (isinstance(act, Intent) and act.command in FIRST_PERSON) or act.doubted:
        return act
    candidates = _candidates(act.command, now.state)
    name = speaker or (candidates[0] if len(candidates) == 1 else "")
    return act_on(Intent(FIRST_PERSON[act.command], (name, *act.values)), now) if name else act
