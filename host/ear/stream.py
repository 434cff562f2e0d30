"""The microphone's stream into utterances: those that silence sets apart, and calls inside running talk."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from host.ear.detector import FRAME, FRAME_S, Detector
from host.ear.finder import DELAY, OVERLAP, Call, Finder
from host.ear.protocol import Samples
from host.ear.raised import LONGEST, Raised
from host.ear.segmenter import TAIL, Segmenter, Utterance, decibels, level_of
from host.tuning import Calls, Segments

# In frames of 32 ms.
KEPT = LONGEST + 20
CAUGHT_UP = 90  # by the finder, when it wakes
BEFORE, AFTER = 5, 7  # a call's margins
SAME_START = 6
PHRASE, GAP = 24, 3  # before a call, with which it is compared; and the shortest gap


class Stream:
    def __init__(self) -> None:
        self._detector, self._finder = Detector(), Finder()
        self.reset()

    def reset(self) -> None:
        self._detector.reset()
        self._finder.reset()
        self.closing_s = Segments.CLOSING_WORD_S  # of silence, to end what is being said
        self._segmenter, self._raised = Segmenter(), Raised()
        self._tape: list[Samples] = []
        self._powers: list[float] = []
        self._first, self._now, self._searched = 0, -1, 0  # frame numbers: on the tape, being heard, for the finder
        self._spell = self._onset = self._voiced = -KEPT  # where talk began, this utterance began, and it last sounded
        self._settled = -1  # all up to here has been answered, or missed
        self._calls: deque[Call] = deque()

    @property
    def speaking(self) -> bool:
        return self._segmenter.speaking

    @property
    def noise_db(self) -> float:
        return self._segmenter.noise_db

    @property
    def lull(self) -> Utterance | None:
        """What has fallen silent, but may yet go on."""
        return self._in_context(self._segmenter.pending)

    @property
    def silent_s(self) -> float:
        return self._segmenter.silent * FRAME_S

    def frames(self, samples: Samples) -> Iterator[Samples]:
        """Steps through the samples, a frame at a time. See `lull` and `finished` at each."""
        frames = list(self._detector.frames(samples))
        spent = max(len(self._powers) - KEPT, 0)
        self._first += spent
        self._tape = self._tape[spent:] + [frame for frame, _, _ in frames]
        self._powers = self._powers[spent:] + [power for _, power, _ in frames]
        segmenter = self._segmenter
        for frame, power, chance in frames:
            self._now += 1
            speaking = segmenter.speaking
            segmenter.take(frame, power, chance, np.inf)
            if segmenter.speaking and not speaking:
                self._onset = self._now
                if (self._now - self._voiced) * FRAME_S > Calls.BREAK_S:
                    self._spell = self._now
            if segmenter.speaking and not segmenter.silent:
                self._voiced, self.closing_s = self._now, Segments.CLOSING_WORD_S
            yield frame

    def finished(self, sentence: bool) -> Iterator[Utterance]:
        """What has ended with this frame. With `sentence`, a few words are not taken out of a longer stretch."""
        if (self._now - self._voiced) * FRAME_S > Calls.BREAK_S + Calls.LOWERED_S:
            self._raised.forget()
        elif not sentence or self._now <= self._settled:
            self._raised.note(self._powers[self._now - self._first])
        elif ago := self._raised.take(self._powers[self._now - self._first]):
            yield self._cut(Call(self._now - ago[0], self._now - ago[1], self._now, 1.0))
        talk = (self._voiced - self._spell) * FRAME_S > Calls.TALK_S and self._now - self._voiced < DELAY + TAIL
        if talk and not sentence:
            self._search()
        while self._calls and self._calls[0].marked <= self._now:
            call = self._calls.popleft()
            fresh = call.start > max(self._settled, self._spell - SAME_START)
            if fresh and not (sentence or self._stands_apart(call) or self._ends_a_sentence(call)):
                yield self._cut(call)
        if utterance := self.closed():
            yield utterance

    def closed(self) -> Utterance | None:
        """What `closing_s` of silence has followed."""
        closed = self.speaking and self.silent_s >= self.closing_s
        return self._in_context(self._segmenter.close()) if closed else None

    def close(self) -> Utterance | None:
        """The sound has ended, so what comes next is no part of the same talk."""
        utterance = self._in_context(self._segmenter.close())
        self._spell = self._voiced = self._now - KEPT
        return utterance

    def answered(self, lag_s: float = 0) -> None:
        """The game has moved on. Nothing that began before now is a call, nor is the sound that is `lag_s` behind."""
        self._settled = self._now + int(lag_s / FRAME_S)
        self._raised.let_go()
        if self.speaking:
            self._segmenter.close()

    def start_afresh(self) -> None:
        """What came before was for the host, so whatever follows it is not yet talk."""
        self._spell = self._voiced = self._now - KEPT

    def skip(self, seconds: float) -> None:
        """Time passed unheard. Whatever was being said is lost."""
        self._segmenter.skip(seconds)
        self._settled = max(self._settled, self._now)
        self._spell = self._voiced = self._now - KEPT

    def _search(self) -> None:
        """The finder sleeps until there is talk, and is then given all that has come, which is cheaper at once."""
        if self._searched <= self._now:
            first = max(self._searched, self._now - CAUGHT_UP, self._first + 1)
            samples = np.concatenate(self._tape[first - 1 - self._first :])[FRAME - OVERLAP :]
            self._calls.extend(self._finder.calls(samples, first))
            self._searched = self._first + len(self._powers)

    @property
    def _follows_talk(self) -> bool:
        return (self._onset - self._spell) * FRAME_S > Calls.TALK_S + Segments.CLOSING_WORD_S

    def _stands_apart(self, call: Call) -> bool:
        """Silence has set it apart, so it is the segmenter's."""
        whole = call.start < self._onset + SAME_START and self._voiced < call.end + TAIL
        return not self._follows_talk and (whole or call.end < self._onset)

    def _ends_a_sentence(self, call: Call) -> bool:
        """A stressed last word, "it ended in a draw": there is no gap before it, and it is no louder than the rest."""
        start, end = call.start - self._first, call.end + 1 - self._first
        if call.chance > Calls.PLAIN or start < PHRASE:
            return False
        level = level_of(self._powers[start:end])
        gap = min(decibels(sum(self._powers[at : at + GAP]) / GAP) for at in range(start - GAP - BEFORE, start + 1))
        joined = gap > max(level - Calls.GAP_DB, self.noise_db + Calls.OVER_NOISE_DB)
        return joined and self._raised_db(start, end) < Calls.RAISED_DB

    def _raised_db(self, start: int, end: int) -> float:
        before = self._powers[max(start - PHRASE, 0) : start]
        return level_of(self._powers[start:end]) - level_of(before) if before else 0

    def _in_context(self, utterance: Utterance | None) -> Utterance | None:
        stale = self._onset <= self._settled
        return replace(utterance, call=0.0) if utterance and (self._follows_talk or stale) else utterance

    def _cut(self, call: Call) -> Utterance:
        start, end = max(call.start - self._first, 0), call.end + 1 - self._first
        return Utterance(
            samples=np.concatenate(self._tape[max(start - BEFORE, 0) : min(end + AFTER, self._now + 1 - self._first)]),
            seconds=(end - start) * FRAME_S,
            level_db=level_of(self._powers[start:end]),
            noise_db=self.noise_db,
            pause_s=0,
            call=call.chance,
            talk_s=(call.start - self._spell) * FRAME_S,
            raised_db=self._raised_db(start, end),
            glimpse=call.early,
        )
