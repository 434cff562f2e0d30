"""Whether a host knows who spoke, and hears a word that a Jack rule forbids.

In hearing.py and talking.py any voice may speak for any player. Here each player is one recorded
person in one seat. Prints one JSON object per room and suite.
"""

import json
import shlex
import tempfile
from collections import Counter, defaultdict

import soundfile

from tests.benchmarks.ears.arguments import suite_parser
from tests.benchmarks.ears.driver import Host
from tests.benchmarks.ears.hearing import Figures, percent
from tests.benchmarks.ears.rooms import Clip, load_clips
from tests.benchmarks.ears.talking import MANNERS, STAND_INS, TalkingTable, count

PLAYERS = ["Ann", "Ben", "Cy", "Di", "Eve"]
LAPS, TESTS, TABLES = 4, 2, 20  # words heard from each player first; words tried from each; tables seated
NOT_ANSWERS = {"yes", "no", "stop", "go", "wow", "up", "on", "off", "right"}  # commands and mere noises
ALL_CATEGORIES = "[cards]\n" + "".join(f'{rank} = "categories"\n' for rank in ["A", *range(2, 11), "J", "Q"])
DECK = ",".join(rank + suit for rank in "2345678" for suit in "HSDC")


def speakers(table: TalkingTable) -> list[list[Clip]]:
    """One take of each word, for each person who said enough words."""
    said: dict[str, dict[str, Clip]] = defaultdict(dict)
    for clip in table.find("commands"):
        if clip.text not in NOT_ANSWERS:
            said[clip.speaker][clip.text] = clip
    return [list(takes.values()) for takes in said.values() if len(takes) >= LAPS + TESTS]


def seated(table: TalkingTable) -> dict[str, list[Clip]]:
    """A new table: the words that each player has to say."""
    people = table.rng.sample(speakers(table), len(PLAYERS))
    return {player: table.rng.sample(takes, len(takes)) for player, takes in zip(PLAYERS, people, strict=True)}


def speak(table: TalkingTable, host: Host, player: str, clip: Clip) -> None:
    table.new_take(clip)
    dry = clip.samples()
    table.hear(host, table.mixed([(0, table.from_seat(dry, PLAYERS.index(player)))], len(dry) + count(1.2)))


def new_round(host: Host) -> None:
    if host.state["question"]:
        host.send("no")
    if host.state["expects"] != "draw":
        host.send("skip")
    host.send("draw", "words my uncle likes")


def introduce(table: TalkingTable, host: Host, words: dict[str, list[Clip]]) -> None:
    """Ordinary rounds, in which everyone answers in turn and the table confirms what it is asked."""
    for _ in range(LAPS):
        new_round(host)
        used: set[str] = set()
        for _ in PLAYERS:
            player = host.state["asked"]
            fresh = [clip for clip in words[player] if clip.text not in used]
            if host.state["expects"] != "answer" or not fresh:
                break
            words[player].remove(fresh[0])
            used.add(fresh[0].text)
            speak(table, host, player, fresh[0])
            if question := host.state["question"]:
                host.send("no" if question["kind"] == "repeat" else "yes")


def hecklers(table: TalkingTable) -> Figures:
    """A round waits for one player, and one word is said: by that player, or by another from another seat."""
    outcomes: Counter[str] = Counter()
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as rules:
        print(ALL_CATEGORIES, file=rules, flush=True)
        for _ in table.some([*range(TABLES)]):
            words = seated(table)
            with Host(table.command, "--players", ",".join(PLAYERS), "--rules", rules.name, "--deck", DECK) as host:
                introduce(table, host, words)
                for _ in range(TESTS * len(PLAYERS)):
                    new_round(host)
                    before = host.state
                    others = [player for player in PLAYERS if player != before["asked"] and words[player]]
                    own = bool(words[before["asked"]]) and (not others or table.rng.random() < 0.5)
                    player = before["asked"] if own else table.rng.choice(others)
                    speak(table, host, player, words[player].pop())
                    moved = host.state["asked"] != before["asked"] or host.state["drinks"] != before["drinks"]
                    who = "own" if own else "heckle"
                    outcomes[who] += 1
                    outcomes[f"{who}_{'taken' if moved else 'asked' if host.state['question'] else 'ignored'}"] += 1
    return {
        "own": outcomes["own"],
        "heckles": outcomes["heckle"],
        **{
            f"{who}_{fate}": percent(outcomes[f"{who}_{fate}"], outcomes[who])
            for who in ("own", "heckle")
            for fate in ("taken", "asked", "ignored")
        },
    }


def forbidden(table: TalkingTable) -> Figures:
    """Between cards, in running talk, a stranger says the word that a Jack rule forbids. Then the talk alone."""
    outcomes: Counter[str] = Counter()
    table.manner = MANNERS["between"]
    talk = table.some(table.find("conversation") * 4)
    with table.start("--deck", "JH") as host:

        def note(kind: str) -> None:
            drank = any(host.state["drinks"].values())
            outcomes[kind] += drank or (host.state["question"] or {}).get("kind") == "broke-rule"
            outcomes["drank"] += drank

        clips = table.some(table.find("commands", *STAND_INS))
        for clip in clips:
            host.send("@restart", "draw", f"nobody can say {clip.text}", "@wait 3")
            table.play(host, clip)
            note("noticed")
        for clip in talk:
            host.send("@restart", "draw", "nobody can say drink", "@wait 3")
            table.overheard(host, clip)
            note("false")
    minutes = sum(soundfile.info(clip.path).duration for clip in talk) / 60
    return {
        "trials": len(clips),
        "noticed": percent(outcomes["noticed"], len(clips)),
        "talk_minutes": round(minutes, 1),
        "false_alarms": outcomes["false"],
        "drank_unasked": outcomes["drank"],
    }


def other_rules(table: TalkingTable) -> Figures:
    """False alarms in the same talk, under rules that forbid many words, and short ones."""
    talk, alarms = table.some(table.find("conversation") * 4), Counter[str]()
    with Host(table.command, "--players", ",".join(PLAYERS), "--deck", "JH") as host:
        for rule in ("no first names", "no swearing"):
            for clip in talk:
                host.send("@restart", "draw", rule, "@wait 3")
                table.overheard(host, clip)
                alarms[rule] += (host.state["question"] or {}).get("kind") == "broke-rule"
    return {"talk_minutes": round(sum(soundfile.info(clip.path).duration for clip in talk) / 60, 1), **alarms}


def culprits(table: TalkingTable) -> Figures:
    """A player says the forbidden word in running talk, after four laps of ordinary rounds. Whom does the host name?"""
    outcomes: Counter[str] = Counter()
    table.manner = MANNERS["between"]
    deck = ",".join([*DECK.split(",")[:LAPS], "JH"])
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as rules:
        print(ALL_CATEGORIES.replace('J = "categories"', ""), file=rules, flush=True)
        for _ in table.some([*range(TABLES)]):
            words = seated(table)
            with Host(table.command, "--players", ",".join(PLAYERS), "--rules", rules.name, "--deck", deck) as host:
                introduce(table, host, words)
                host.send("no", "skip", "draw")
                for seat, player in enumerate(PLAYERS):
                    if not words[player] or host.state["expects"] != "rule":
                        continue
                    clip = words[player].pop()
                    host.send(f"nobody can say {clip.text}", "@wait 31")
                    table.hear(host, table.scene(clip, seat))
                    outcomes["trials"] += 1
                    if (question := host.state["question"] or {}).get("kind") == "broke-rule":
                        outcomes["noticed"] += 1
                        outcomes[{player: "right", None: "no_guess"}.get(question.get("text"), "wrong")] += 1
                    host.send("no", "undo")
    shares = {key: percent(outcomes[key], outcomes["noticed"]) for key in ("right", "wrong", "no_guess")}
    return {"trials": outcomes["trials"], "noticed": outcomes["noticed"], **shares}


SUITES = {"hecklers": hecklers, "forbidden": forbidden, "other-rules": other_rules, "culprits": culprits}


def main() -> None:
    options = suite_parser(__doc__, SUITES, ["table", "party"]).parse_args()
    clips = load_clips(options.speech)
    for room in options.rooms:
        for name in options.suites:
            table = TalkingTable(shlex.split(options.host), clips, room, options.seed, options.share)
            table.speakerphone = options.speakerphone
            figures = SUITES[name](table)
            print(json.dumps({"room": room, "suite": name, **figures}), flush=True)


if __name__ == "__main__":
    main()
