"""The commands of data/commands.toml, which explains each key."""

from typing import Literal

import msgspec

from host.lang.en.dictionary import DATA


class Command(msgspec.Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    when: dict[str, Literal["due", "likely", "usual", "rare", "never"]]
    say: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()
    reply: bool | None = None
    replies: dict[str, bool] = {}
    keeps_word: Literal["at-openings", "always"] | None = None
    button: str = ""
    in_a_pause: bool = False
    with_a_name: str = ""
    test: str = ""

    @property
    def wordings(self) -> tuple[str, ...]:
        return self.say + self.typed

    def reply_to(self, question: str) -> bool | None:
        return self.replies.get(question, self.reply)


COMMANDS = msgspec.toml.decode((DATA / "commands.toml").read_bytes(), type=dict[str, Command])
