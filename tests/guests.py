"""Seeded guests who play whole games by typing, with a real table's share of slips, reports and objections."""

from random import Random

RHYMES = [
    "light night bite kite white fight polite dynamite sight tight bright write",
    "cat hat bat mat flat rat acrobat sat chat that fat gnat",
    "day may say play grey ballet tray clay stay away pay ray",
    "bell sell well shell hotel smell tell yell spell gazelle fell dwell",
    "rain train plane lane champagne brain chain pain cane drain main stain",
    "snow go toe slow flow although grow crow dough show row low",
]
CATEGORIES = {
    "animals": "dog cat horse lion tiger zebra otter goat sheep camel badger rabbit",
    "fruit": "apple pear mango banana cherry plum peach grape lemon melon kiwi fig",
    "countries": "France Peru Japan Kenya Spain Chile Norway Egypt Canada India Italy Cuba",
    "colours": "red blue green yellow purple pink brown black white orange grey teal",
    "sports": "tennis golf rugby hockey cricket boxing rowing skiing judo soccer polo darts",
}
RULES = ["no first names", "no pointing", "left hands only", "nobody may say yes", "speak like a pirate", "no swearing"]


class Guests:
    def __init__(self, table, seed):
        self._table, self._random = table, Random(seed)
        self._words = []

    def play(self):
        """Each line that is said until the game is over, after the host has answered it."""
        while not self._table.state["over"]:
            for line in self._next(self._table.state):
                if not self._table.state["over"]:
                    self._table.say(line)
                    yield line

    def _next(self, state):
        random = self._random
        match state["expects"]:
            case "draw":
                return [*self._reports(state), "draw"] if not self._objects(state) else ["objection"]
            case "player":
                return [random.choice([name for name in state["players"] if name != state["asked"]])]
            case "word":
                topic, *self._words = random.choice(RHYMES).split()
                return [topic]
            case "category":
                topic = random.choice(list(CATEGORIES))
                self._words = CATEGORIES[topic].split()
                return [topic]
            case "answer":
                given = state["round"]["answers"]
                fresh = [word for word in self._words if word.lower() not in map(str.lower, given)]
                if fresh and random.random() > 0.12 + 0.02 * len(given):
                    return [random.choice(fresh)]
                miss = ["orange"] if state["round"]["kind"] == "rhyme" else []
                return [random.choice(["pass", "@wait 10", *miss, *given[:2]])]
            case "rule":
                return [random.choice([rule for rule in RULES if rule not in state["house_rules"]])]
            case "yes-no":
                return ["yes"]
        return ["skip"]

    def _objects(self, state):
        return "drink" in self._table.said and self._table.session.conversation.state.ruling and self._chance(0.06)

    def _reports(self, state):
        def someone(but=None):
            return self._random.choice([name for name in state["players"] if name != but])

        if self._table.session.conversation.state.reports and self._chance(0.9):
            yield f"{someone()} was last"
        if (master := state["roles"].get("thumb-master")) and self._chance(0.07):
            yield f"thumb {someone(master)}"
        if (master := state["roles"].get("question-master")) and self._chance(0.08):
            yield f"{someone(master)} answered"
        if state["house_rules"] and self._chance(0.08):
            yield f"{someone()} broke the rule"
        if self._chance(0.02):
            yield "@wait 60"

    def _chance(self, chance):
        return self._random.random() < chance
