"""How many losses are explained by a deadlock, in how many words, and what that costs `solve`.

python -m benchmarks.reasons random:1000001-1030000 --draw 3 --most 2000
"""

import time
from collections import Counter
from itertools import islice
from statistics import median
from unittest.mock import patch

import click
from patience_solver_cli.options import rule_options

import solver
from solver.klondike.reasons import describe_deadlock
from solver.odds import wilson


def milliseconds_to_solve(deals: list[solver.klondike.Position]) -> float:
    started = time.process_time()
    for deal in deals:
        solver.solve(deal)
    return 1000 * (time.process_time() - started) / len(deals)


@click.command(help=__doc__)
@click.argument("source")
@click.option("--most", default=2000, help="Stop after so many losses.")
@click.option("--show", default=0, help="Print so many of the explanations, each under its deal.")
@rule_options
def main(source: str, most: int, show: int, **rules) -> None:
    results = solver.solve_many(source, jobs=1, max_states=10**7, **rules)
    lost = [solver.load(each.id, **rules) for each in islice((r for r in results if r.winnable is False), most)]
    told = [(deal, sentences) for deal in lost if (sentences := describe_deadlock(deal))]
    for deal, sentences in told[:show]:
        click.echo("\n".join([str(deal), *sentences, ""]))

    low, high = wilson(len(told), len(lost))
    click.echo(
        f"Explained: {len(told):,} of {len(lost):,} losses, {len(told) / len(lost):.1%} ({low:.1%} to {high:.1%})"
    )
    forms = Counter(
        "in short"
        if any(each.values.get("then", each).kind == "all-held-down" for each in sentences)
        else "card by card"
        for _, sentences in told
    )
    click.echo(", ".join(f"{form}: {count / len(lost):.1%}" for form, count in sorted(forms.items())))
    sizes = {"Sentences": [len(each) for _, each in told], "Words": [len(" ".join(each).split()) for _, each in told]}
    for label, values in sizes.items():
        click.echo(f"{label}: median {median(values or [0]):g}, most {max(values, default=0)}")
    with patch("solver.klondike.reasons.describe_deadlock", return_value=[]):
        without = milliseconds_to_solve(lost)
    click.echo(f"Mean ms to solve a loss: {milliseconds_to_solve(lost):.1f}, or {without:.1f} with no deadlock sought")


if __name__ == "__main__":
    main()
