"""Levels: whether a voice came from this table, and whether the room is too loud to judge in."""

from collections import deque
from math import exp, inf, pow
from statistics import median

from host.words.evidence import Heard

# A voice this far above the room's noise is as likely at the table as behind it. Higher ignores soft players.
AT_THE_TABLE_DB, SOFTNESS_DB = 7.5, 0.9
# A voice far below the table's own is most likely elsewhere, unless it is clear of the noise all the same.
FAR_BELOW_DB, CLEAR_DB, FAR = 11, 14, 0.02
# Speech that follows other speech this closely is mostly more of the same talk.
RUN_ON_S, RUN_ON = 0.7, 0.05
# After a sentence that was not for the host, that fades over the time in which its speaker draws breath.
SENTENCE_S, BREATH_S = 1.0, 0.8
# The table's voices against the room's noise. The gap between the two keeps the host from changing its mind.
TOO_LOUD_DB, QUIET_ENOUGH_DB = 11, 12.5
USUAL_LEVEL_DB = -24.5  # of speech, until the table has been heard
NOISE_SECONDS = 8


class Room:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=5)
        self._noise: deque[float] = deque(maxlen=NOISE_SECONDS)
        self._since_sample = 0.0
        self._since_speech_s = inf  # at the table, up to the end of the last utterance
        self._chatting = False

    def nearness(self, heard: Heard) -> float:
        """The odds that this was said at the table and by itself, against those for a clear voice."""
        late_s = self._since_speech_s + heard.pause_s - RUN_ON_S
        run_on = 1 if late_s < 0 else max(1 - late_s / BREATH_S, 0) * self._chatting
        return self._at_the_table(heard) * pow(RUN_ON, run_on)

    def note(self, heard: Heard, understood: bool, was_speech: bool) -> None:
        self._since_speech_s += heard.pause_s
        if was_speech and self._at_the_table(heard) > 0.5:
            more = self._chatting and self._since_speech_s < RUN_ON_S + BREATH_S
            self._since_speech_s, self._chatting = 0, not understood and (more or heard.seconds > SENTENCE_S)
        else:
            self._since_speech_s += heard.seconds
        if understood:
            self._levels.append(heard.level_db)

    def listen(self, seconds: float, noise_db: float) -> None:
        self._since_sample += seconds
        whole, self._since_sample = divmod(self._since_sample, 1)
        self._noise.extend([noise_db] * int(min(whole, NOISE_SECONDS)))

    def can_judge(self, judging: bool) -> bool:
        if len(self._noise) < NOISE_SECONDS // 2:
            return judging
        level = median(self._levels) if len(self._levels) > 2 else max([USUAL_LEVEL_DB, *self._levels])
        # Most of the last seconds must agree, so that one cheer changes nothing.
        noise = sorted(self._noise)
        if judging:
            return level - noise[len(noise) // 4] > TOO_LOUD_DB
        return level - noise[len(noise) * 3 // 4] > QUIET_ENOUGH_DB

    def _at_the_table(self, heard: Heard) -> float:
        above = min(max(heard.level_db - heard.noise_db, -20), 40)
        near = 1 / (1 + exp((AT_THE_TABLE_DB - above) / SOFTNESS_DB))
        if self._levels and above < CLEAR_DB and heard.level_db < median(self._levels) - FAR_BELOW_DB:
            near *= FAR
        return near
