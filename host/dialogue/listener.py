"""An utterance into an act, given what the room and the voices have shown so far."""

from host.dialogue.evening import Evening
from host.dialogue.timekeeper import Timekeeper
from host.evidence import Heard
from host.game import moves
from host.game.state import Phase
from host.understand.acts import Remark
from host.understand.commands import Act
from host.understand.situation import Situation
from host.understand.speech import patience
from host.understand.speech.explaining import explain
from host.understand.speech.listening import listen
from host.understand.speech.room import Room, by_itself
from host.understand.speech.sentences import is_open
from host.understand.transcript import in_words
from host.understand.two_ways import asked_which


class Listener:
    def __init__(self, evening: Evening, time: Timekeeper) -> None:
        self._evening, self._time = evening, time
        self.room = Room(evening.chatter)
        self._asked = False  # whether the sentence that may yet go on has already raised a question

    def closing_s(self, heard: Heard, now: Situation) -> float:
        heard = self.room.placed(heard)
        closing_s = patience.closing_s(heard, now, self._nearness(heard, now))
        if closing_s and not heard.chatty:
            whole = self.room.whole(heard) or heard
            patience.read_ahead(whole, now, self._nearness(whole, now))
        return closing_s

    def hear(self, heard: Heard, now: Situation, draw_word: str) -> tuple[Act, Heard]:
        """Also what that act was heard in, which may have begun with the utterance before."""
        voices = self._evening.voices
        heard = taken = voices.recognised(self.room.placed(heard), now)
        near = self._nearness(heard, now)
        act, speech_s, weights = listen(heard, now, near)
        if is_open(act) and (whole := self.room.whole(heard)):
            again = listen(whole, now, self._nearness(whole, now))
            if not _is_an_echo(again.act, now, self._asked) and (act is None or not is_open(again.act)):
                act, weights, taken, near = again.act, again.weights, whole, self._nearness(whole, now)
        act = asked_which(act, now)
        self._asked = isinstance(act, moves.Ask) or (self._asked and self.room.whole(heard) is not None)
        act = voices.spoken(act, taken, now)
        self.room.note(heard, act is not None and not isinstance(act, Remark | moves.Ask), speech_s, self._time.now)
        if self._evening.explain:
            self._evening.explain(explain(taken, now, near, weights, act, in_words(act, draw_word)))
        return act, taken

    def _nearness(self, heard: Heard, now: Situation) -> float:
        near, odds = self.room.nearness(heard, self._time.now), by_itself(heard)
        awaited = odds < 1 and now.owed is Phase.DRAW and listen(heard, now, near).act == moves.Draw()
        return near if awaited else near * odds


def _is_an_echo(act: Act, now: Situation, asked: bool) -> bool:
    """The words that raised a question must not answer it too."""
    question = now.state.question
    return asked and question is not None and (isinstance(act, moves.Reply) or act == question.yes or is_open(act))
