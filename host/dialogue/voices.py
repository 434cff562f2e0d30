"""Who spoke: the host's guess for the board, and the prints that it learns from what it takes up."""

from host.dialogue.prints import Prints
from host.dialogue.usual_words import UsualWords
from host.evidence import Print
from host.game import moves
from host.tuning import Voices as Tuning
from host.understand import heckles
from host.understand.decide import Choice
from host.understand.reading import Said
from host.understand.situation import Situation
from host.understand.speakers import likeliest_of


class Voices:
    def __init__(self, on: bool = True) -> None:
        self.on, self.prints, self.words = on, Prints(), UsualWords()
        self.speaker = ""  # of the last thing that was said to the host, if it has a good guess

    def switch(self, on: bool) -> None:
        self.on = on
        if not on:
            self.prints, self.words, self.speaker = Prints(), UsualWords(), ""

    def guess(self, voice: Print, among: tuple[str, ...]) -> str:
        return likeliest_of({name: self.prints.speakers.fit(name, voice) for name in among}, Tuning.GUESS)

    def note(self, choice: Choice, said: Said, now: Situation, printed: bool) -> None:
        """It makes no print. One that the decision did not need waits until the reply is out."""
        heard, state, act = said.heard, now.state, choice.meant
        if not heard or choice.act is not None:
            self.speaker = said.speaker
        if heckles.is_owed(act, now):
            self.prints.withdraw()
        if not heard or not self.on or act is None:
            return
        in_person = choice.reading and heckles.IN_PERSON in choice.reading.features
        if printed and (in_person or heckles.needs_a_print(act, said, now)):
            self.speaker = self.guess(heard.sound.voice(), state.present)
        if heckles.is_owed(act, now):
            if self.speaker in ("", player := state.tasks[0].player):  # else it was a good answer in a heckler's voice
                self.prints.offer(heard.sound.voice, player)
        elif isinstance(act, moves.Draw) and not state.task:
            self.prints.offer(heard.sound.voice, state.turn)
        elif isinstance(act, moves.Statement) or (isinstance(act, moves.Join) and not state.started):
            self.prints.offer(heard.sound.voice)
