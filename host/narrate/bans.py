"""What the host says about forbidden words. It repeats no crude one."""

from host.game.state import HouseRule
from host.lang.en.bans import SWEAR_WORDS, ban_in
from host.lang.en.crude import is_crude
from host.lang.en.grammar import listed
from host.lang.en.script import piece
from host.narrate.lines import Lines, Speech


def quoted(word: str) -> str:
    return piece("a-swear-word") if word in SWEAR_WORDS or is_crude(word) else piece("a-word", text=word)


def listened_for(rule: HouseRule) -> list[str]:
    if rule.overlooked or not (ban := ban_in(rule.text, rule.player)):
        return []
    kinds = [piece("names")] * ban.names + [piece("swearing")] * ban.swearing
    return list(dict.fromkeys([*map(quoted, ban.words), *kinds]))


def warning(lines: Lines, rule: HouseRule) -> Speech:
    words = listened_for(rule)
    return lines.say("listening-for", text=listed(words)) if words else []
