"""What the room tells: the cues to whether a sound is for the host, and whether it is too loud to judge in."""

from collections import deque
from dataclasses import replace
from math import exp, inf
from statistics import median

from host.evidence import Heard
from host.tuning import Calls, Lengths, Levels
from host.understand.reading import AMID_TALK, Features, nats, ramp


class Chatter:
    """How much the table has been talking among itself. The more it has, the likelier that a lone word is talk too."""

    def __init__(self) -> None:
        self._talk_s = 0.0
        self._levels: deque[float] = deque(maxlen=7)

    @property
    def share(self) -> float:
        return ramp(self._talk_s / Levels.CHATTY_S, 1, 2)

    def under(self, heard: Heard) -> float:
        """Few call to the host more softly than the table talks."""
        return self.share * ramp(median(self._levels) - heard.level_db, -3, 8) if self._levels else 0

    def note(self, heard: Heard) -> None:
        self._talk_s += heard.seconds
        self._levels.append(heard.level_db)

    def fade(self, seconds: float) -> None:
        self._talk_s = min(self._talk_s, Levels.MOST_TALK_S) * exp(-seconds / Levels.TALK_FADES_S)


class Room:
    def __init__(self, chatter: Chatter) -> None:
        self._chatter = chatter
        self._levels: deque[float] = deque(maxlen=5)
        self._noise: deque[float] = deque(maxlen=Levels.NOISE_SECONDS)
        self._since_sample = 0.0
        self._since_speech_s = inf  # at the table, up to the end of the last utterance
        self._chatting = False
        self._understood_at = -inf
        self._begun: Heard | None = None  # a sentence that has come to nothing so far
        self.acted_on = False  # or it has come to a move, and its speaker may yet think better of that
        self._begun_s = 0.0  # for which it has been kept

    def placed(self, heard: Heard) -> Heard:
        chatty = self._chatter.share
        early = (heard.call is not None) * (1 - chatty) * (1 - ramp(heard.talk_s, 2, 3.5))
        return replace(heard, chatty=chatty, early=early)

    def whole(self, heard: Heard) -> Heard | None:
        """With the words before it, if this may be the rest of their sentence: "hang on, ... who's up?"."""
        begun = self._begun
        if not begun or self._pause_s(begun, heard) > Levels.PAUSE_S:
            return None
        seconds = begun.seconds + heard.seconds
        alike = abs(heard.level_db - begun.level_db) < Levels.SAME_VOICE_DB and _at_the_table(heard)
        if seconds > Lengths.LONGEST_S or not alike:
            return None
        return replace(begun, sound=begun.sound.then(heard.sound), seconds=seconds, pause_s=inf)

    def _pause_s(self, begun: Heard, heard: Heard) -> float:
        if begun.talking:  # there is no silence to go by
            return self._begun_s - heard.seconds
        return inf if heard.call else self._since_speech_s + heard.pause_s

    def cues(self, heard: Heard, now_s: float) -> Features:
        """All are 0 for a clear voice with silence around it."""
        above, call = heard.level_db - heard.noise_db, heard.call
        found = {
            "cue: faint": 1 - ramp(above, 8, 16),
            "cue: very faint": 1 - ramp(above, 4, 9),
            "cue: softer than the players": ramp(median(self._levels) - heard.level_db, 3, 13) if self._levels else 0,
            "cue: softer than the talk": self._chatter.under(heard),
        }
        if call is None:
            gap_s = self._since_speech_s + heard.pause_s - Levels.RUN_ON_S
            return found | {"cue: runs on": 1 if gap_s < 0 else (1 - ramp(gap_s, 0, Levels.BREATH_S)) * self._chatting}
        under_way = ramp(heard.talk_s, 0, Calls.TALK_S)  # any first word is louder than the silence before it
        return found | {
            AMID_TALK: 1,
            "cue: stands out": min(nats(call) - nats(1 - call), 3),
            "cue: raised": ramp(heard.raised_db, -3, 9) * 2 * under_way,
            "cue: opens the talk": 1 - under_way,
            "cue: straight after a move": 1 - ramp(now_s - heard.seconds - self._understood_at, 0.8, 1.8),
        }

    def note(self, heard: Heard, understood: bool, speech_s: float, now_s: float) -> None:
        if understood:
            self._levels.append(heard.level_db)
            self._understood_at, self._begun_s, self.acted_on = now_s, 0, True
            self._begun = heard
            if not heard.call:
                self._since_speech_s, self._chatting = 0, False
            return
        if heard.call:  # the talk that it was cut from is noted in its turn
            return
        whole = self.whole(heard)
        whole = None if whole and whole.talking else whole  # or all the talk would be read again, piece by piece
        self._since_speech_s += heard.pause_s
        if _at_the_table(heard):
            begins = heard.call is None and self._since_speech_s > Levels.RUN_ON_S and not heard.chatty
            self._begun, self._begun_s = whole or (heard if begins else None), 0
            self.acted_on &= whole is not None
        if speech_s > Lengths.WORD_S / 2 and _at_the_table(heard):
            if speech_s > Levels.TALK_S:
                self._chatter.note(heard)
            more = self._chatting and self._since_speech_s < Levels.RUN_ON_S + Levels.BREATH_S
            self._since_speech_s, self._chatting = 0, more or speech_s > Levels.TALK_S
        else:
            self._since_speech_s += heard.seconds

    def listen(self, seconds: float, noise_db: float) -> None:
        self._chatter.fade(seconds)
        self._begun_s += seconds
        if self._begun_s > Lengths.LONGEST_S + Levels.PAUSE_S:
            self._begun = None  # no sound is kept for longer than it may be needed
        self._since_sample += seconds
        whole, self._since_sample = divmod(self._since_sample, 1)
        self._noise.extend([noise_db] * int(min(whole, Levels.NOISE_SECONDS)))

    def can_judge(self, judging: bool) -> bool:
        if len(self._noise) < Levels.NOISE_SECONDS // 2:
            return judging
        level = median(self._levels) if len(self._levels) > 2 else max([Levels.USUAL_LEVEL_DB, *self._levels])
        # Most of the last seconds must agree, so that one cheer changes nothing.
        noise = sorted(self._noise)
        if judging:
            return level - noise[len(noise) // 4] > Levels.TOO_LOUD_DB
        return level - noise[len(noise) * 3 // 4] > Levels.QUIET_ENOUGH_DB


def _at_the_table(heard: Heard) -> bool:
    return heard.level_db - heard.noise_db > Levels.AT_THE_TABLE_DB
