"""Levels: whether a voice came from this table, and whether the room is too loud to judge in."""

from collections import deque
from dataclasses import replace
from math import exp, inf, pow
from statistics import median

from host.evidence import Heard
from host.tuning import Calls, Levels, Sentences


def by_itself(heard: Heard) -> float:
    """At a quiet table, a call early in talk is likely a part of one sentence, which will be heard whole."""
    young = heard.call is not None and heard.talk_s < Calls.YOUNG_S
    return pow(Calls.IN_A_SENTENCE, 1 - heard.chatty) if young else 1


def standing_out(heard: Heard) -> float:
    """The odds that it is a call to the host and no scrap of the talk around it, against those for a clear call."""
    return 1 if heard.call is None else heard.call / max(1 - heard.call, 1e-9) / Calls.CLEAR_ODDS


class Chatter:
    """How much the table has been talking among itself. The more it has, the likelier that a lone word is talk too."""

    def __init__(self) -> None:
        self._talk_s = 0.0
        self._levels: deque[float] = deque(maxlen=7)

    @property
    def share(self) -> float:
        return min(max(self._talk_s / Levels.CHATTY_S - 1, 0), 1)

    def raised_enough(self, heard: Heard) -> float:
        """Odds, against those for a raised voice. Few call to the host more softly than the table talks."""
        under = median(self._levels) - heard.level_db - Levels.UNDER_TALK_DB if self.share else 0
        return max(pow(0.5, self.share * max(under, 0) / Levels.HALVING_DB), Levels.MUTTERED)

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
        self._begun_s = 0.0  # for which it has been kept

    def placed(self, heard: Heard) -> Heard:
        return replace(heard, chatty=self._chatter.share)

    def whole(self, heard: Heard) -> Heard | None:
        """With the words before it, if this may be the rest of their sentence: "hang on, ... who's up?"."""
        begun = self._begun
        if not begun or heard.call or self._since_speech_s + heard.pause_s > Sentences.PAUSE_S:
            return None
        seconds = begun.seconds + heard.seconds
        alike = (
            abs(heard.level_db - begun.level_db) < Sentences.SAME_VOICE_DB and self._at_the_table(heard) > Levels.NEAR
        )
        if seconds > Sentences.LONGEST_AT_QUIET_S or not alike:
            return None
        return replace(begun, sound=begun.sound.then(heard.sound), seconds=seconds, pause_s=inf, called_on=1)

    def nearness(self, heard: Heard, now_s: float) -> float:
        """The odds that this was said at the table and by itself, against those for a clear voice."""
        near = self._at_the_table(heard) * self._chatter.raised_enough(heard)
        if heard.call is not None:
            too_soon = now_s - heard.seconds - self._understood_at < Calls.REACTION_S
            return near * min(standing_out(heard), 1) * (Calls.TOO_SOON if too_soon else 1)
        late_s = self._since_speech_s + heard.pause_s - Levels.RUN_ON_S
        run_on = 1 if late_s < 0 else max(1 - late_s / Levels.BREATH_S, 0) * self._chatting
        return near * pow(Levels.RUN_ON, run_on)

    def note(self, heard: Heard, understood: bool, speech_s: float, now_s: float) -> None:
        if understood:
            self._levels.append(heard.level_db)
            self._understood_at, self._begun = now_s, None
        if heard.call:  # the talk that it was cut from is noted in its turn
            return
        whole = self.whole(heard)
        self._since_speech_s += heard.pause_s
        if not understood and self._at_the_table(heard) > Levels.NEAR:
            begins = heard.call is None and self._since_speech_s > Levels.RUN_ON_S and not heard.chatty
            self._begun, self._begun_s = whole or (heard if begins else None), 0
        if speech_s and self._at_the_table(heard) > Levels.NEAR:
            if not understood and speech_s > Levels.SENTENCE_S:
                self._chatter.note(heard)
            more = self._chatting and self._since_speech_s < Levels.RUN_ON_S + Levels.BREATH_S
            self._since_speech_s, self._chatting = 0, not understood and (more or speech_s > Levels.SENTENCE_S)
        else:
            self._since_speech_s += heard.seconds

    def listen(self, seconds: float, noise_db: float) -> None:
        self._chatter.fade(seconds)
        self._begun_s += seconds
        if self._begun_s > Sentences.LONGEST_AT_QUIET_S + Sentences.PAUSE_S:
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

    def _at_the_table(self, heard: Heard) -> float:
        above = min(max(heard.level_db - heard.noise_db, -20), 40)
        near = 1 / (1 + exp((Levels.AT_THE_TABLE_DB - above) / Levels.SOFTNESS_DB))
        if self._levels and above < Levels.CLEAR_DB and heard.level_db < median(self._levels) - Levels.FAR_BELOW_DB:
            near *= Levels.FAR
        return near
