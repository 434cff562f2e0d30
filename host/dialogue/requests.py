"""The answers to commands that make no move: what the table asks to be told, how loud and how much."""

from host.dialogue.evening import Evening
from host.game.state import State
from host.narrate import briefing
from host.narrate.dial import Banter
from host.narrate.lines import Lines, Say, Speech
from host.understand.reading import Intent

STEPS = range(-3, 4)  # of volume and of pace
BRIEFINGS = {
    "rules": briefing.rules,
    "explain": briefing.explain,
    "turn": briefing.turn,
    "status": briefing.status,
    "score": briefing.score,
    "house-rules": briefing.house_rules,
}
ADJUSTMENTS = {
    "louder": ("volume", 1),
    "quieter": ("volume", -1),
    "faster": ("pace", 1),
    "slower": ("pace", -1),
}
DIAL = {"more-banter": 1, "less-talk": -1, "no-banter": -len(Banter)}


def answer(intent: Intent, state: State, draw_word: str, evening: Evening, lines: Lines) -> Speech:
    match command := intent.command:
        case _ if command in evening.errands:
            return evening.errands[command]()
        case "switch-off" | "pair-speaker" | "forget-speaker":
            return lines.say("no-appliance")
        case _ if command in BRIEFINGS:
            return BRIEFINGS[command](lines, state)
        case _ if command in ADJUSTMENTS:
            setting, change = ADJUSTMENTS[command]
            if (value := getattr(evening, setting) + change) not in STEPS:
                return lines.say("at-the-limit")
            setattr(evening, setting, value)
            return lines.say(command)
        case _ if command in DIAL:
            levels = list(Banter)
            evening.banter = levels[min(max(levels.index(evening.banter) + DIAL[command], 0), len(levels) - 1)]
            return lines.say(f"banter-{evening.banter}")
        case "forget-voices" | "learn-voices":
            evening.voices.switch(command == "learn-voices")
            return lines.say(command)
        case "card-rule":
            return briefing.card(lines, state, intent.values[0])
        case "help":
            return briefing.help_now(lines, state, draw_word)
        case "board":
            return [Say(evening.board)] if evening.board else lines.say("no-board")
    return []  # "stop" asks for just that
