"""What an appliance starts with: all that is sound in its boot partition's files. The rest is told to the table."""

from dataclasses import replace
from pathlib import Path
from random import Random

from host.appliance import bootfiles
from host.ear.engines import ENGINES
from host.ear.protocol import Engine
from host.errors import Problem
from host.home import Home, Settings
from host.narrate.dial import Banter
from host.session.options import Options
from host.voice.choice import choose

OPTIONS = {"players": "players", "real cards": "physical_deck", "draw word": "draw_word"}
PINS = {"button": 17, "light": 27}


class Boot:
    def __init__(self, partition: Path, home: Home, models: Path) -> None:
        self._files, self._remembered = bootfiles.read(partition), home.settings
        given = self._files.settings
        self.faults = self._files.faults
        self.board: bool = given.get("board", False)
        self.pins: dict[str, int | None] = {name: given.get(name, pin) for name, pin in PINS.items()}
        if self.pins["light"] and self.pins["light"] == self.pins["button"]:
            self.pins["light"] = None
            self.faults.append(("settings", "the button and the light need a pin each."))
        self.voice: str | None = given.get("voice")
        self.microphone: str | None = given.get("microphone", home.settings.microphone)
        self.speaker: str | None = given.get("speaker", home.settings.speaker)
        try:
            self.voice and choose(self.voice, models)
        except Problem as problem:
            self.voice = None
            self.faults.append(("settings", str(problem)))

    def added_to(self, options: Options) -> Options:
        given = self._files.settings
        options = replace(options, voice=self.voice or options.voice)
        options = replace(options, banter=Banter(given["banter"])) if "banter" in given else options
        for key in (key for key in OPTIONS if key in given):
            options = self._try("settings", options, replace(options, **{OPTIONS[key]: given[key]}))
        if self._files.rules:
            options = self._try("rules", options, replace(options, rules=str(self._files.rules)))
        return options

    def open_engine(self, options: Options, settings: Settings) -> Engine:
        """A home that was taken over may name an engine whose model did not come with it."""
        try:
            return options.open_engine(settings)
        except Problem:
            engine = replace(options, engine=ENGINES[0]).open_engine(settings)
            self.faults.append(("engine", ""))
            return engine

    def _try(self, file: str, without: Options, options: Options) -> Options:
        try:
            options.set_up(self._remembered, Random())
        except Problem as problem:
            self.faults.append((file, str(problem).removeprefix(f"{self._files.rules}: ").replace("--", "")))
            return without
        return options
