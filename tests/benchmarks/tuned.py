"""The host with other thresholds: `python -m tests.benchmarks.tuned Hearing.SURE_MOVE=0.7 play ...`.

Give a benchmark all that goes before "play" as its --host.
"""

import ast
import sys

from host import cli, tuning

while "=" in sys.argv[1]:
    setting, _, value = sys.argv.pop(1).partition("=")
    group, name = setting.split(".")
    getattr(getattr(tuning, group), name)  # a mistyped name must not pass for a change that made no difference
    setattr(getattr(tuning, group), name, ast.literal_eval(value))
cli.main()
