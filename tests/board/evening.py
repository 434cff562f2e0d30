"""One game that crowds the screen: long names that begin alike, every role, four Jack rules and a long round."""

NAMES = (
    "Alexander", "Alexandra", "Bartholomew", "Christabel", "Maximilian", "Wilhelmina", "Siobhán", "Jean-Baptiste",
    "Oluwaseun", "Mary Catherine", "Konstantinos", "Persephone", "Ann", "Ben", "Cy", "Guadalupe", "Montgomery",
    "Anastasia", "Thaddeus", "Zoë",
)  # fmt: skip
DECK = "KH,KS,KD,5H,QH,8H,JH,JS,JD,JC,2H,10H,4H,KC"
RULES = (
    "nobody can say drink",
    "everyone must speak like a pirate until further notice",
    "no first names",
    "hold your cup in your left hand",
)
ANSWERS = ("Liechtenstein", "Switzerland", "Bosnia and Herzegovina", "France", "the Netherlands", "Portugal", "Spain")


def flags(players):
    names = ",".join(NAMES[:players])
    return "--typed", "--board-lan", "--board-port", "0", "--seed", "1", "--deck", DECK, "--players", names


def moments(host):
    """Plays the game on a host WITH_VOICES, and stops at each moment that is worth a look."""

    def someone_else():
        state = host.state()
        return next(name for name in state["players"] if name != state["asked"])

    host.client.post("/api/code", json={"code": host.code})
    host.tap("rules", rules={"options": {"category_seconds": 120}})
    yield "start"
    host.play("draw", "draw", "I poured half", "draw", "draw", "draw", "draw")
    host.play(someone_else())
    for rule in RULES:
        host.play("draw")
        host.tap("answer", text=rule)
    host.play("draw")
    yield "pick"
    host.play(someone_else(), "draw")
    for text in ("countries in Europe", *ANSWERS):
        host.tap("answer", text=text)
    yield "round"
    host.play("challenge")
    yield "question"
    host.play("no", "objection", "pass", "draw", "Alexandra was last")
    host.hear("Bartholomew", "I broke the rule")
    yield "ruling"
    host.play("draw")
    yield "recap"


LONG_NAMES = (
    "Maximiliana Featherstone", "Bartholomew", "Konstantinos Papadopoulos", "Wilhelmina", "Jean-Baptiste", "Oluwaseun",
    "Mary Catherine", "Persephone", "Guadalupe Hernandez", "Montgomery", "Anastasia", "Christopher Robin",
)  # fmt: skip
LONG_RULES = (
    *RULES[:2],
    "nobody may point with a finger, only with an elbow",
    "before every sip you must toast the player on your left",
)


def whole_game(host, players):
    """From the first name, through all 52 cards, to the recap. It stops after each step, and gives its name."""
    host.client.post("/api/code", json={"code": host.code})
    host.play("no")
    host.tap("rules", rules={"options": {"category_seconds": 120, "rhyme_seconds": 120, "ends": "last-card"}})
    for name in LONG_NAMES[:players]:
        host.tap("answer", text=name)
        if host.state()["question"]:
            host.play("yes")
        yield name
    host.play("done")
    yield "start"
    rules = iter(LONG_RULES)
    while not (state := host.state())["over"]:
        answers = len(state["round"]["answers"]) if state["round"] else 0
        rhyming = state["round"] and state["round"]["kind"] == "rhyme"
        match state["expects"]:
            case "draw" | "yes-no":
                host.play("draw" if state["expects"] == "draw" else "yes")
            case "player":
                host.play(next(name for name in state["players"] if name != state["asked"]))
            case "answer" if answers == 2:
                host.play("pass")
            case owed:
                answer = (("bright", "delight") if rhyming else ANSWERS[1:])[answers]
                texts = {"word": "light", "category": "countries in Europe", "answer": answer}
                host.tap("answer", text=next(rules) if owed == "rule" else texts[owed]).raise_for_status()
        yield f"{host.state()['card']} {state['expects']} {answers}"
