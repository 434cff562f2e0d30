"""A table for tests: a whole host in this process, driven by the lines of script mode."""

import pytest

from host.home import Home
from host.narrate.dial import Banter
from host.narrate.lines import Cue, Say
from host.session.options import Options
from host.session.script import obey
from host.session.session import Session


def shortfall(reason):
    """Marks a case that a table would want, and that the host still fails."""
    return pytest.mark.xfail(strict=True, raises=AssertionError, reason=reason)


def overhear(conversation, heard):
    """One utterance, with time for every look."""
    return conversation.hear(conversation.brief(heard, conversation.time.now).verdict())


IGNORED = "(ignored)"
ASKS_FIRST = shortfall("it is right, but only after a question")


class Table:
    """Takes the options of `kings-cup play`. `rules_file` is the text of one, and `@hear` needs an `engine`.

    It makes no remarks unless given `banter`, where None leaves it to the settings.
    """

    def __init__(self, home, deck="", *, players="Ann,Ben,Cy", rules_file=None, engine=None, offer=False, **options):
        if rules_file is not None:
            options["rules"] = str(home / "rules.toml")
            (home / "rules.toml").write_text(rules_file, encoding="utf-8")
        options = {"seed": 1, "banter": Banter.OFF, **options}
        self.session = Session(Options(players=players, deck=deck, **options), Home(home), engine)
        self._exchanges = []
        self.session.watchers.append(self._exchanges.append)
        self.session.start(offer)

    @property
    def state(self):
        return self.session.state()

    @property
    def drinks(self):
        """Only of those who have had any."""
        return {name: count for name, count in self.state["drinks"].items() if count}

    @property
    def said(self):
        """The host's reply to the last line, or its greeting."""
        return " ".join(sentence for exchange in self._exchanges for sentence in exchange.said)

    @property
    def speech(self):
        return [part for exchange in self._exchanges for part in exchange.speech]

    @property
    def remark(self):
        """The part of that reply which `--banter off` would not have."""
        return " ".join(part.text for part in self.speech if isinstance(part, Say) and part.remark)

    @property
    def cues(self):
        """The short sounds in that reply."""
        return [part.name for part in self.speech if isinstance(part, Cue) and part.name not in ("hush", "rest")]

    def say(self, *lines):
        """Gives the reply to the last of these script lines."""
        for line in lines:
            self._exchanges.clear()
            obey(self.session, line)
        return self.said

    def tap(self, move):
        """Gives the reply to a move from the board."""
        self._exchanges.clear()
        self.session.submit(move)
        return self.said

    def play(self, transcript):
        """Plays lines of the form `what is said -> part of the reply`, where ... stands for any words.

        `-> (ignored)` wants silence and an equal state. A line with no arrow may get any reply.
        """
        for row in filter(None, map(str.strip, transcript.splitlines())):
            line, _, wanted = (part.strip() for part in row.partition("->"))
            before, rest = self.state, self.say(line)
            if wanted == IGNORED:
                assert (rest, self.state) == ("", before), f"{line!r} was not ignored: {self.said!r}"
                continue
            for part in map(str.strip, wanted.split("...")):
                assert part in rest, f"{line!r} got {self.said!r}, not {wanted!r}"
                rest = rest[rest.index(part) + len(part) :]
        return self

    def shows(self, **wanted):
        """Checks these keys of the state."""
        found = {key: self.state[key] for key in wanted}
        assert found == wanted, f"the state has {found}, not {wanted}"
        return self
