"""The answers to commands that make no move: what the table asks to be told, how loud and how much."""

from host.dialogue.evening import Evening
from host.game.state import State
from host.narrate import briefing
from host.narrate.dial import Banter
from host.narrate.lines import Lines, Say, Speech
from host.understand.commands import Command, Intent

STEPS = range(-3, 4)  # of volume and of pace
BRIEFINGS = {
    Command.RULES: briefing.rules,
    Command.EXPLAIN: briefing.explain,
    Command.TURN: briefing.turn,
    Command.STATUS: briefing.status,
    Command.SCORE: briefing.score,
    Command.HOUSE_RULES: briefing.house_rules,
}
ADJUSTMENTS = {
    Command.LOUDER: ("volume", 1),
    Command.QUIETER: ("volume", -1),
    Command.FASTER: ("pace", 1),
    Command.SLOWER: ("pace", -1),
}
DIAL = {Command.MORE_BANTER: 1, Command.LESS_TALK: -1, Command.NO_BANTER: -len(Banter)}


def answer(intent: Intent, state: State, draw_word: str, evening: Evening, lines: Lines) -> Speech:
    match command := intent.command:
        case _ if command in BRIEFINGS:
            return BRIEFINGS[command](lines, state)
        case _ if command in ADJUSTMENTS:
            setting, change = ADJUSTMENTS[command]
            if (value := getattr(evening, setting) + change) not in STEPS:
                return lines.say("at-the-limit")
            setattr(evening, setting, value)
            return lines.say(command.key)
        case _ if command in DIAL:
            levels = list(Banter)
            evening.banter = levels[min(max(levels.index(evening.banter) + DIAL[command], 0), len(levels) - 1)]
            return lines.say(f"banter-{evening.banter}")
        case Command.FORGET_VOICES | Command.LEARN_VOICES:
            evening.voices.switch(command is Command.LEARN_VOICES)
            return lines.say(command.key)
        case Command.CARD_RULE:
            return briefing.card(lines, state, intent.values[0])
        case Command.HELP:
            return briefing.help_now(lines, state, draw_word)
        case Command.BOARD:
            return [Say(evening.board)] if evening.board else lines.say("no-board")
    return []  # "stop" asks for just that
