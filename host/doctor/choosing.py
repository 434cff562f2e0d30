"""Lists the devices, and settles which to use."""

import sys

import click

from host.audio.devices import Device, Role, choose
from host.errors import Problem


def settle(devices: list[Device], role: Role, given: str | None, remembered: str | None) -> str | None:
    """The name to remember, or None to follow the system's default."""
    options = [device for device in devices if device.role == role]
    click.echo(f"{role.title()}s")
    for number, device in enumerate(options, 1):
        click.echo(f"  {number}. {_name(device, options)}{' (default)' if device.default else ''}")
    if given is not None:
        device = choose(devices, role, given)
        return _name(device, options) if given.strip() else None
    try:
        current = options.index(choose(devices, role, remembered)) + 1
    except Problem as problem:
        if not (options and _can_ask()):
            raise
        click.echo(str(problem))
        current, remembered = 0, None
    if not _can_ask() or (len(options) == 1 and current):
        return remembered
    number = click.prompt(
        f"Which {role}? (0 follows the default)",
        default=current if remembered else 0,
        type=click.IntRange(0, len(options)),
    )
    return _name(options[number - 1], options) if number else None


def _can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _name(device: Device, options: list[Device]) -> str:
    """Two of one make share a name, and only their addresses differ."""
    return device.name if sum(each.name == device.name for each in options) == 1 else device.address
