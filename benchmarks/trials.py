"""The long trials. Prints a Markdown table, and exits with 1 if a row fails."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import damage, edits, kills, soak


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 scripts/trial.py", description=__doc__)
    trials = parser.add_subparsers(required=True)
    soaking = trials.add_parser("soak", help=soak.__doc__)
    soaking.add_argument("--minutes", type=float, default=60, help="(default: 60)")
    soaking.set_defaults(run=soak.run)
    killing = trials.add_parser("kills", help=kills.__doc__)
    killing.add_argument("--rounds", type=int, default=1000, help="(default: 1000)")
    killing.add_argument("--workers", type=int, default=1, help="servers side by side")
    killing.add_argument("--on-postgres", action="store_true")
    killing.add_argument("--sabotage", choices=kills.SABOTAGE, help="to see the trial fail")
    killing.set_defaults(run=kills.run)
    editing = trials.add_parser("edits", help=edits.__doc__)
    editing.add_argument("url", help="a real model's server, such as http://127.0.0.1:8080/v1")
    editing.add_argument("--model", default="local", help="its name there, if it has several")
    editing.add_argument("--agent", choices=edits.AGENTS, action="append", help="(default: all)")
    editing.add_argument("--tasks", choices=edits.SETS, action="append", help="(default: both)")
    editing.add_argument("--seconds", type=float, default=45, help="for a task (default: 45)")
    editing.add_argument("--warm-up", type=float, default=300, help="for an uncounted first one")
    editing.add_argument("--every", type=int, default=1, metavar="N", help="only each Nth task")
    editing.set_defaults(run=edits.run)
    damaging = trials.add_parser("damage", help=damage.__doc__)
    damaging.set_defaults(run=damage.run)
    for trial in (soaking, killing, damaging):
        trial.add_argument("--seed", type=int, default=1, help="(default: 1)")
    given = vars(parser.parse_args())

    home = Path(tempfile.mkdtemp(prefix="mnote-trial-")).resolve()
    print(f"Working in {home}, which is kept if the trial fails.", file=sys.stderr)
    verdicts = list(given.pop("run")(home, **given))
    print("| what | found | |\n| --- | --- | --- |", *(v.row() for v in verdicts), sep="\n")
    if any(verdict.holds is False for verdict in verdicts):
        sys.exit(1)
    shutil.rmtree(home)


if __name__ == "__main__":
    main()
