"""What a Raspberry Pi adds when the host is all that it runs. `session/appliance.py` wires it in."""
