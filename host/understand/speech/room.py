"""Levels: whether a voice came from this table, and whether the room is too loud to judge in."""

from collections import deque
from math import exp, inf, pow
from statistics import median

from host.evidence import Heard
from host.tuning import Levels


class Room:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=5)
        self._noise: deque[float] = deque(maxlen=Levels.NOISE_SECONDS)
        self._since_sample = 0.0
        self._since_speech_s = inf  # at the table, up to the end of the last utterance
        self._chatting = False

    def nearness(self, heard: Heard) -> float:
        """The odds that this was said at the table and by itself, against those for a clear voice."""
        late_s = self._since_speech_s + heard.pause_s - Levels.RUN_ON_S
        run_on = 1 if late_s < 0 else max(1 - late_s / Levels.BREATH_S, 0) * self._chatting
        return self._at_the_table(heard) * pow(Levels.RUN_ON, run_on)

    def note(self, heard: Heard, understood: bool, was_speech: bool) -> None:
        self._since_speech_s += heard.pause_s
        if was_speech and self._at_the_table(heard) > Levels.NEAR:
            more = self._chatting and self._since_speech_s < Levels.RUN_ON_S + Levels.BREATH_S
            self._since_speech_s, self._chatting = 0, not understood and (more or heard.seconds > Levels.SENTENCE_S)
        else:
            self._since_speech_s += heard.seconds
        if understood:
            self._levels.append(heard.level_db)

    def listen(self, seconds: float, noise_db: float) -> None:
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

    def _at_the_table(self, heard: Heard) -> float:
        above = min(max(heard.level_db - heard.noise_db, -20), 40)
        near = 1 / (1 + exp((Levels.AT_THE_TABLE_DB - above) / Levels.SOFTNESS_DB))
        if self._levels and above < Levels.CLEAR_DB and heard.level_db < median(self._levels) - Levels.FAR_BELOW_DB:
            near *= Levels.FAR
        return near
