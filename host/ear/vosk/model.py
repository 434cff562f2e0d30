"""Loads a Vosk model folder, or says what is wrong with it."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from host.errors import Problem

NEEDED = ("am/final.mdl", "conf/model.conf", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")
SETTINGS = {
    # How far behind the best, in nats, a sentence may be and still be listed. A small model may ship with 2, which
    # hides every rival that is an eighth as likely. Wider is slower, above all without a grammar.
    "conf/model.conf": b"--lattice-beam=6",
    # Kaldi's random dither moves a score by several nats from one run to the next. The engine adds a fixed one.
    "conf/mfcc.conf": b"--dither=0",
}
# Seconds. Generous, for a cold read from an SD card.
PROBE_TIMEOUT = 180

# Kaldi answers a damaged file with abort() or a segmentation fault, and some only when they are first used.
PROBE = """
import sys, vosk
if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
model = vosk.Model(sys.argv[1])
for grammar in [], ['["[unk]"]']:
    recogniser = vosk.KaldiRecognizer(model, 16000, *grammar)
    recogniser.AcceptWaveform(bytes(16000))
    recogniser.FinalResult()
"""
ADVICE = "run `kings-cup models install vosk`"


def load(folder: Path) -> Any:
    """Gives a `vosk.Model` that takes grammars and has been seen to work in another process."""
    try:
        import vosk
    except OSError as error:
        raise Problem("Vosk's library would not load: run `sudo apt-get install libatomic1`.") from error

    try:
        _check_files(folder)
        with tempfile.TemporaryDirectory(prefix="kings-cup-vosk-") as view:
            _link(folder.absolute(), Path(view))
            if not _survives(view):
                raise Problem(f"The Vosk model in {folder} is damaged or too big for memory: delete it and {ADVICE}.")
            vosk.SetLogLevel(-2)
            return vosk.Model(view)
    except OSError as error:
        raise Problem(f"Cannot load the Vosk model in {folder} ({error}): put that right, or {ADVICE}.") from error


def _check_files(folder: Path) -> None:
    # Given a precompiled graph, Vosk ignores every grammar, with only a line in its log.
    if (folder / "graph/HCLG.fst").exists():
        raise Problem(f"The Vosk model in {folder} is a big one, which takes no grammar: {ADVICE} for a small one.")
    for name in NEEDED:
        if not (folder / name).is_file():
            raise Problem(f"The Vosk model in {folder} has no {name}: delete it and {ADVICE}.")


def _link(folder: Path, view: Path) -> None:
    """Makes `view` the same model with SETTINGS. Vosk takes those only from files, which are the user's."""
    (view / "conf").mkdir()
    for path in (*folder.iterdir(), *(folder / "conf").iterdir()):
        name = path.relative_to(folder).as_posix()
        if name in SETTINGS:
            (view / name).write_bytes(b"\n".join([path.read_bytes(), SETTINGS[name], b""]))
        # Rescoring would lay English at large over a grammar's scores.
        elif name not in ("conf", "rescore", "rnnlm"):
            (view / name).symlink_to(path)


def _survives(view: str) -> bool:
    command = [sys.executable, "-P", "-c", PROBE, view]
    try:
        probe = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PROBE_TIMEOUT)
    except subprocess.TimeoutExpired:
        return False
    return probe.returncode == 0
