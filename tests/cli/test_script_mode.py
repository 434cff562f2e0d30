"""Script mode, and bad input, through the real command."""

import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from host.cli import main

PLAYERS = ("--players", "Ann,Ben,Cy")
KEYS = {
    "players", "turn", "card", "cards_left", "kings", "expects", "asked", "question", "round", "roles", "mates",
    "house_rules", "drinks", "paused", "over", "away",
}  # fmt: skip


@pytest.fixture
def command(tmp_path):
    return [sys.executable, "-m", "host", "play", "--home", str(tmp_path / "home")]


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Runs a script in this process, and gives the exit status or message, and both outputs."""

    def run(script, *flags):
        file = tmp_path / "script.txt"
        file.write_bytes(script if isinstance(script, bytes) else script.encode())
        monkeypatch.setattr(sys, "argv", ["kings-cup", "--script", str(file), "--home", str(tmp_path / "home"), *flags])
        monkeypatch.setattr("signal.signal", lambda *arguments: None)
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def replies(play):
    def run(script, *flags):
        status, out, _ = play(script, "--json", *flags)
        assert not status
        return [json.loads(line) for line in out.splitlines()]

    return run


def test_each_line_gets_one_flushed_reply_and_the_end_of_input_ends_it(command):
    flags = ["--script", "-", "--json", *PLAYERS, "--deck", "9H"]
    with subprocess.Popen([*command, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as host:

        def say(lines):
            print(lines, file=host.stdin, flush=True)
            return json.loads(host.stdout.readline())

        start = json.loads(host.stdout.readline())
        assert start["state"].keys() == KEYS and start["said"][0] == "Kings Cup."
        say("\n# a comment\n   \ndraw"), say("went")
        assert say("hurry up")["said"] == []
        assert say("bent") == {
            "said": ["Bent.", "Cy?"],
            "state": start["state"]
            | {"turn": "Ben", "card": "9H", "cards_left": 51, "expects": "answer", "asked": "Cy"}
            | {"round": {"kind": "rhyme", "topic": "went", "answers": ["bent"]}},
        }
        assert say("@wait 100000")["state"]["drinks"] == {"Ann": 0, "Ben": 0, "Cy": 1}
        assert say("@restart") == start
        host.stdin.close()
        assert (host.stdout.read(), host.wait()) == ("", 0)


def test_a_killed_game_resumes_with_no_other_flag(command, replies):
    flags = ["--script", "-", "--json", *PLAYERS, "--deck", "10H", "--rules", "classic", "--draw-word", "go"]
    with subprocess.Popen([*command, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as host:
        print("go\ncars\nbike\nchallenge", file=host.stdin, flush=True)
        last = [json.loads(host.stdout.readline()) for _ in range(5)][-1]
        host.kill()
    start, _, drawn = replies("no\ngo", "--resume")
    assert (start["state"], last["state"]["question"]) == (last["state"], {"kind": "fits"})
    assert drawn["state"]["cards_left"] == 50


def test_a_mistake_reaches_the_terminal_as_one_sentence(command):
    done = subprocess.run([*command, "--script", "-", "--players", "Ann"], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Kings Cup takes 3 to 20 players") and done.stderr.count("\n") == 1


def test_the_seed_fixes_the_shuffle_under_the_deck(replies):
    def cards(seed):
        return [
            each["state"]["card"] for each in replies("draw\nskip\n" * 6, *PLAYERS, "--deck", " 9h, 10S", *seed)[1::2]
        ]

    first = cards(["--seed", "7"])
    assert first[:2] == ["9H", "10S"] and first == cards(["--seed", "7"]) != cards(["--seed", "8"])


def test_a_script_as_windows_saves_it(replies):
    script = "draw\n# who?\nJosé\n@wait 1\n"
    flags = ("--players", "Ann, José ,Cy,", "--deck", "2H")
    saved = "\ufeff" + script.upper().replace("\n", " \r\n")
    assert replies(saved, *flags) == replies(script, *flags)


def test_without_json_it_prints_a_transcript(play):
    _, out, _ = play("draw", *PLAYERS, "--deck", "3H")
    assert "> draw\n  Three of hearts. Me. Ann drinks. Ben's turn.\n  [Three of hearts | 51 left | Ben is up]" in out


def test_a_bad_category_list_is_a_notice_and_the_game_goes_on(play, tmp_path):
    (tmp_path / "home" / "categories").mkdir(parents=True)
    (tmp_path / "home" / "categories" / "pubs.txt").write_text("Swan, Crown, Bell")
    status, out, err = play("draw\npubs\nswan", *PLAYERS, "--deck", "10H")
    assert not status and "Swan. Cy?" in out and "pubs.txt, line 1" in err


@pytest.mark.parametrize(
    ("flags", "hint"), [(["--players", "Ann,", "Ben,", "Cy"], "--players Ann,Ben,Cy"), (["classic"], "--help")]
)
def test_stray_words_on_the_command_line_get_a_hint(play, flags, hint):
    status, out, err = play("draw", *flags)
    assert (status, out) == (2, "") and hint in err


def test_a_recording_of_any_shape_moves_the_clock_by_its_length(replies, tmp_path):
    soundfile.write(file := tmp_path / "quiet room.flac", np.zeros((44_100 * 4, 2)), 44_100)
    *_, heard, waited = replies(f"draw\ncat\n@wait 5\n@hear {file}\n@wait 1.1", *PLAYERS, "--deck", "9H")
    assert (heard["said"], waited["said"][0]) == ([], "Time.")


@pytest.mark.parametrize(
    ("line", "advice"),
    [("@hear missing.wav", "missing.wav"), (f"@hear {__file__}", "test_script_mode.py"), ("@hear", "@hear FILE"),
     ("@wait soon", "number of seconds"), ("@wait -1", "number of seconds"), ("@wait nan", "number of seconds"),
     ("@dance", "@restart"), ("draw " * 3000, "10,000 characters")],
    ids=lambda text: text[:12],
)  # fmt: skip
def test_a_bad_line_gets_its_one_reply_and_loses_nothing(replies, line, advice):
    _, before, refused, after = replies(f"draw\n{line}\nBen", *PLAYERS, "--deck", "2H")
    assert advice in refused["error"] and refused["state"] == before["state"]
    assert after["state"]["drinks"]["Ben"] == 1


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--players", "Ann,Ben"], "3 to 20 players, not 2"),
        (["--players", ",".join(f"P{n}" for n in range(21))], "3 to 20 players, not 21"),
        (["--players", "Ann,Zoë,zoe"], "Two players are called zoe"),
        (["--players", "Ann,Ben,?!"], "needs letters"),
        (["--players", "Ann,Ben," + "y" * 41], "at most 40"),
        (["--deck", "9H,11S"], '"11S" is not a card'),
        (["--deck", "9H,9h"], "9H is in the deck twice"),
        (["--rules", "klassik"], "classic"),
        (["--draw-word", "?"], "--draw-word needs a word"),
        (["--draw-word", "undo"], "already means something"),
        ([*PLAYERS, "--draw-word", "Ben"], "already means something"),
        (["--resume"], "no saved game"),
        (["--engine", "vosk", "--models", "no-such-folder"], "models install vosk"),
    ],
)
def test_bad_flags_get_one_sentence(play, flags, advice):
    message, out, _ = play("draw", "--json", *flags)
    assert advice in message and "\n" not in message and out == ""


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("top", ["", "\n", "# a game\r\n"])
def test_a_script_in_a_wide_encoding_is_refused_by_name(play, encoding, top):
    message, _, _ = play(f"{top}draw\r\ndraw\r\n".encode(encoding), *PLAYERS)
    assert "save it with the encoding UTF-8" in message and "\n" not in message


def test_a_later_line_in_another_encoding_is_a_bad_line_and_a_comment_is_nothing(replies):
    script = "# café\ndraw\nJosé\nBen".encode("cp1252")
    _, _, refused, after = replies(script, "--players", "Ann,Ben,José", "--deck", "2H")
    assert "UTF-8" in refused["error"] and after["state"]["drinks"] == {"Ann": 0, "Ben": 1, "José": 0}


def test_a_fault_in_a_script_is_named_by_its_line(play, replies):
    message, _, _ = play("# a game\n\nJosé\ndraw".encode("cp1252"), *PLAYERS)
    assert message.startswith("Line 3: ") and "UTF-8" in message
    script = f"draw\n\n# who?\nJosé\n{'x' * 30_000}\n@dance".encode("cp1252")
    errors = [reply["error"] for reply in replies(script, *PLAYERS)[2:]]
    assert [error.partition(":")[0] for error in errors] == ["Line 4", "Line 5", "Line 6"]


def test_a_closed_input_is_an_empty_script(command):
    assert subprocess.run(["sh", "-c", '"$@" <&-', "sh", *command, "--script", "-"]).returncode == 0


def test_typed_lines_in_another_encoding_are_refused_by_name(command):
    done = subprocess.run([*command, "--typed", *PLAYERS], input="draw".encode("utf-16"), capture_output=True)
    assert b"UTF-8" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --typed --home '~nouser/x'", "~nouser/x"),
        ("doctor --home '~nouser/x'", "~nouser/x"),
        ("rules --home '~nouser/x'", "~nouser/x"),
        ("models list --models '~nouser/x'", "~nouser/x"),
        ("play --home home --voice '~nouser/x.onnx'", "~nouser/x"),
        (f"play --typed --home {'x' * 300}", "too long"),
        *(
            (f"{arguments} >/dev/full", "No space left")
            for arguments in (
                "--help",
                "rules official",
                "models list",
                "play --home home --typed",
                "play --home home --script -",
                "play --home home --script - --json",
            )
        ),
    ],
    ids=lambda text: text[:45],
)
def test_a_place_that_cannot_be_used_is_one_sentence(tmp_path, arguments, cause):
    shell = ["sh", "-c", f'"$0" -m host {arguments}', sys.executable]
    done = subprocess.run(shell, input="", capture_output=True, text=True, cwd=tmp_path)
    (sentence,) = [line for line in done.stderr.splitlines() if not line.startswith("Listening with")]
    assert done.returncode in (1, 2) and cause in sentence
