"""Pronunciations guessed from spelling, by espeak-ng."""

import re
import subprocess
from collections.abc import Sequence

from host.errors import Problem
from host.lang.en.phones import VOWELS, encode

_COMMAND = ("espeak-ng", "-q", "--ipa", "--sep=_", "-v", "en-us")
# Only these reach espeak-ng: it reads brackets as phonemes, names the letters of other scripts, and splits long words.
_SPELLING = re.compile(r"[a-z][a-z']{0,39}")
# Far more than a Pi needs: this only ends a hang.
_START_SECONDS, _WORD_SECONDS = 10, 0.02

# ruff: noqa: RUF001
_ARPABET = {
    "aɪ": "AY", "aʊ": "AW", "eɪ": "EY", "oʊ": "OW", "ɔɪ": "OY", "tʃ": "CH", "dʒ": "JH", "n̩": "AH N", "l̩": "AH L",
    "ɑ̃": "AA N", "ɔ̃": "AO N", "a": "AE", "æ": "AE", "ɑ": "AA", "ɒ": "AA", "ʌ": "AH", "ə": "AH", "ɐ": "AH",
    "ɔ": "AO", "oː": "AO", "o": "OW", "ɛ": "EH", "e": "EY", "ɜ": "ER", "ɚ": "ER", "ɪ": "IH", "ᵻ": "IH", "i": "IY",
    "ʊ": "UH", "u": "UW", "b": "B", "d": "D", "ð": "DH", "f": "F", "ɡ": "G", "h": "HH", "ç": "HH", "k": "K",
    "x": "K", "l": "L", "ɬ": "L", "m": "M", "n": "N", "ɲ": "N Y", "ŋ": "NG", "p": "P", "ɹ": "R", "r": "R", "s": "S",
    "ʃ": "SH", "t": "T", "ɾ": "T", "ʔ": "T", "θ": "TH", "v": "V", "w": "W", "j": "Y", "z": "Z", "ʒ": "ZH",
}  # fmt: skip
_STRESS = {"ˈ": "1", "ˌ": "2"}
_SYMBOL = re.compile("|".join(sorted([*_ARPABET, *_STRESS], key=len, reverse=True)))


def guess(words: Sequence[str]) -> dict[str, bytes]:
    """A stressed sound for each word, from one run of espeak-ng. It is empty for what English cannot spell."""
    sounds = dict.fromkeys(words, b"")
    if readable := [word for word in sounds if _SPELLING.fullmatch(word)]:
        sounds.update(zip(readable, map(_from_ipa, _run(readable)), strict=True))
    return sounds


def _run(words: Sequence[str]) -> list[str]:
    try:
        lines = subprocess.run(
            _COMMAND,
            input="".join(f"{word}\n" for word in words),
            capture_output=True,
            encoding="utf-8",
            timeout=_START_SECONDS + _WORD_SECONDS * len(words),
            check=True,
        ).stdout.splitlines()
    except FileNotFoundError:
        how = "on Debian: sudo apt install espeak-ng"
        raise Problem(f'Install espeak-ng ({how}), so that I can say "{words[0]}".') from None
    except (OSError, subprocess.SubprocessError):
        lines = []
    if len(lines) != len(words):
        raise Problem(f'Reinstall espeak-ng: it failed to pronounce "{words[0]}".')
    return lines


def _from_ipa(ipa: str) -> bytes:
    phones: list[str] = []
    stress = "0"
    for symbol in _SYMBOL.findall(ipa):
        if symbol in _STRESS:
            stress = _STRESS[symbol]
            continue
        for phone in _ARPABET[symbol].split():
            if phone in VOWELS:
                phones.append(phone + stress)
                stress = "0"
            elif not (phone == "R" and phones and phones[-1].rstrip("012") in ("ER", "R")):  # CMU writes one R
                phones.append(phone)
    return encode(" ".join(phones))
