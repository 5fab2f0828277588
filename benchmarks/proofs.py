"""How many losses are proved, how quickly, and whether a proof ever fits a game that can be won.

python -m benchmarks.proofs losses random:1-100000 --draw 3 --log losses.jsonl
python -m benchmarks.proofs changes --count 1000000
"""

import json
import time
from collections import Counter
from itertools import count as numbers
from itertools import islice
from pathlib import Path

import click
from patience_solver_cli.options import rule_options

import solver
from solver.kernel.limits import Budget
from solver.klondike.proofs import checker
from solver.klondike.proofs.proof import Case, Proof
from solver.klondike.proofs.prover import Prover
from solver.klondike.proofs.proving import TO_THE_END
from solver.plain import plain
from tests.proofs.changes import try_full_deal

COLUMNS = {"cases": "Cases", "making": "ms to make", "checking": "ms to check", "core": "Cards in the core"}


@click.group(help=__doc__)
def main() -> None:
    pass


def measured(position: solver.klondike.Position, timeout: float) -> dict[str, float]:
    """Nothing if there is no proof within `timeout` seconds of CPU time. A proof that is rejected ends the run."""
    started = time.process_time()

    def stop_in_time(_states: int) -> None:
        if time.process_time() - started > timeout:
            budget.stop()

    budget = Budget(progress=stop_in_time)
    if not (cases := Prover(budget).prove(position, checker.MOST_CASES, TO_THE_END)):
        return {}
    proof = Proof(1, tuple(Case(**case) for case in cases))
    written, made = plain(proof), time.process_time()
    checker.check(position.to_dict(), written)
    times = {"making": 1000 * (made - started), "checking": 1000 * (time.process_time() - made)}
    return {"cases": len(cases), "core": len(proof.core), **times}


@main.command()
@click.argument("source")
@click.option("--log", type=Path, required=True, help="A line for each loss. A run goes on from it.")
@click.option("--timeout", default=60.0, help="CPU seconds to make a proof.")
@click.option("--most", type=int, help="Stop after so many losses.")
@rule_options
def losses(source: str, log: Path, timeout: float, most: int | None, **rules) -> None:
    """Prove and check each loss in SOURCE."""
    rows = {row["id"]: row for row in map(json.loads, log.read_text().splitlines())} if log.exists() else {}
    results = solver.solve_many(source, jobs=1, max_states=10**7, **rules)
    ids = list(islice((result.id for result in results if result.winnable is False), most))
    with log.open("a") as file:
        for id in (
            id for id in ids if not rows.get(id, {}).get("cases") and rows.get(id, {}).get("timeout", 0) < timeout
        ):
            rows[id] = {"id": id, "timeout": timeout, **measured(solver.load(id, **rules), timeout)}
            print(json.dumps(rows[id]), file=file, flush=True)
    proved = [rows[id] for id in ids if "cases" in rows[id]]
    click.echo(f"Proved and checked: {len(proved):,} of {len(ids):,} losses ({len(proved) / len(ids):.3%})")
    click.echo(f"Not proved: {' '.join([id for id in ids if 'cases' not in rows[id]][:40]) or 'none'}")
    for key, label in COLUMNS.items():
        values = sorted(row[key] for row in proved)
        median, p99 = (
            values[int(share * len(ids))] if share * len(ids) < len(values) else None for share in (0.5, 0.99)
        )
        click.echo(f"{label}: median {median and round(median, 1)}, p99 {p99 and round(p99, 1)}, most {values[-1]:.0f}")


@main.command()
@click.option("--count", default=1_000_000, help="Changed deals in all.")
@click.option("--seed", default=0, help="Of the first lost deal.")
def changes(count: int, seed: int) -> None:
    """Put the proofs of full deals, under all rules, to deals that differ a little. Of the lost, 1% are checked."""
    found = Counter[str]()
    for each in numbers(seed):
        found += try_full_deal(each, 500, share_checked=0.01)
        if (is_over := found["won"] + found["lost"] >= count) or each % 200 == 0:
            click.echo(f"To seed {each}: {dict(found)}")
        if is_over:
            break


if __name__ == "__main__":
    main()
