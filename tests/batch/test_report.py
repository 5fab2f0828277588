"""Summaries, and the reading of result files."""

import csv
import gzip
import io
import json
import math
import re
import shutil
import statistics
from dataclasses import replace
from pathlib import Path

import pytest

import solver
from solver import DealError, Result, klondike
from solver.batch import files

from ..cli.running import run

RELEASED = Path(__file__).parent / "released"
"""Files as the first release wrote them. Every later one must open them, so they are never made again."""


def result(number, verdict, states=1, seconds=0.0):
    winnable = {"winnable": True, "unwinnable": False}.get(verdict)
    rules = None if verdict == "error" else klondike.Rules()
    return Result(
        id=f"random:{number}", rules=rules, verdict=verdict, winnable=winnable, states=states, seconds=seconds
    )


def of_counts(**counts):
    return solver.summarize(result(0, verdict) for verdict, count in counts.items() for _ in range(count))


def test_the_interval_is_wilsons_widened_by_the_undecided_and_errors_stay_out():
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", has 81 of 263 as an example.
    rate = of_counts(winnable=81, unwinnable=182, error=5).rate
    assert (rate.deals, rate.share) == (263, 81 / 263)
    assert (rate.low, rate.high) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert of_counts(winnable=81, unwinnable=162, undecided=20).rate.low == rate.low
    assert of_counts(winnable=61, unwinnable=182, undecided=20).rate.high == rate.high


def test_quantiles_and_the_hardest_deals():
    order = [number * 7919 % 5000 + 1 for number in range(5000)]
    summary = solver.summarize(result(number, "winnable", number, number / 1000) for number in order)
    assert summary.seconds == pytest.approx(
        {"total": 12502.5, "mean": 2.5005, "median": 2.5, "p90": 4.5, "p99": 4.95, "p99.9": 4.995, "max": 5}, rel=0.005
    )
    assert [hard.id for hard in summary.hardest] == [f"random:{number}" for number in range(5000, 4990, -1)]


def test_no_rows(here):
    (here / "empty.jsonl").touch()
    assert run("report", "empty.jsonl").stdout == "Rows      0\n"
    assert solver.summarize([]).rate.share is None
    assert "nothing to plot" in run("report", "empty.jsonl", "--plot", "plot.png").stderr


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_a_run_its_report_and_python_agree(here, name):
    ran = run("batch", "random:1-400", "missing", "--draw", 3, "--max-states", 500, "--output", name)
    report = run("report", name)
    assert (report.exit_code, report.stdout) == (0, ran.stderr)
    assert run("report", "-", input=(here / name).read_text()).stdout == ran.stderr
    (here / "rows.gz").write_bytes(gzip.compress((here / name).read_bytes()))
    assert run("report", "rows.gz").stdout == ran.stderr
    assert run("report", "-", input=(here / "rows.gz").read_bytes()).stdout == ran.stderr
    direct = solver.summarize(solver.solve_many(["random:1-400", Path("missing")], draw=3, max_states=500)).to_dict()
    reported = json.loads(run("report", name, "--json").stdout)
    for key in ("rows", "counts", "rate", "by_rules", "states"):
        assert reported[key] == direct[key]
    assert reported["counts"].keys() == {"winnable", "unwinnable", "undecided", "error"}


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv", "details.jsonl", "details.csv"])
def test_released_files_can_be_reported_on_and_resumed(here, name):
    shutil.copytree(RELEASED, here, dirs_exist_ok=True)
    summary = solver.summarize(name)
    assert summary.counts == {"winnable": 3, "unwinnable": 1, "undecided": 1, "forced-loss": 1, "open": 1, "error": 1}
    assert [rate.deals for rate in summary.by_rules.values()] == [2, 1, 1, 3]
    details = ("--difficulty", "--trials", 10, "--seed", 1) if name.startswith("details") else ()
    ran = run("batch", "deals.txt", "random:13-15", *details, "--output", name, "--resume")
    assert ran.stderr.startswith("Rows      9:")
    assert (here / name).read_bytes().startswith((RELEASED / name).read_bytes())


def test_a_batch_that_resumed_a_released_file_writes_todays_columns_to_the_next(here):
    header = (RELEASED / "rows.csv").read_text().splitlines()[0]
    (here / "old.csv").write_text(header + "\n")
    batch = solver.Batch("random:1-2", to="csv")
    batch.resume("old.csv")
    batch.write("new.csv")
    assert (here / "old.csv").read_text().splitlines()[0] == header
    assert (here / "new.csv").read_text().splitlines()[0] == header + ",build,empty"


def test_rules_are_never_pooled(here):
    results = [*solver.solve_many("random:1-50"), *solver.solve_many("random:1-50", draw=3)]
    summary = solver.summarize(results)
    assert summary.rate is summary.to_dict()["rate"] is None
    assert [rate.deals for rate in summary.by_rules.values()] == [50, 50]
    assert "% of 100" not in str(summary)


def test_10_20_30_leads_with_forced_and_the_odds_and_says_what_winnable_takes():
    summary = solver.summarize(solver.solve_many("random:1-2000", game="10-20-30"))
    _, _, forced, odds, winnable, meaning, *_ = str(summary).splitlines()
    assert forced.startswith("Forced    0.050% of 2,000") and "--trials" in odds
    assert winnable.startswith("Winnable  99.950%") and "luckiest shuffles. It is not a player's chance" in meaning
    assert summary.to_dict()["by_rules"][0]["forced"]["wins"] == summary.counts["forced-loss"] == 1
    played = solver.summarize(solver.solve_many("random:1-50", game="10-20-30", trials=100))
    assert re.match(r"Mean odds [0-3]\.\d+% \(95% interval", str(played).splitlines()[3])


def test_a_mean_allows_for_the_deals_that_have_no_value():
    lost = Result(game="klondike", rules=klondike.Rules(), verdict="unwinnable", winnable=False)
    mean = solver.summarize([replace(lost, most_cards=20)] * 3 + [lost]).means[lost.rules]["most_cards"]
    assert (mean.deals, mean.mean, mean.low, mean.high) == (3, 20, 60 / 4, (60 + 52) / 4)


def saved(change=str, *, before="", after="", columns=list, **dialect):
    text = io.StringIO()
    rows = csv.reader((RELEASED / "rows.csv").read_text().splitlines())
    csv.writer(text, **dialect).writerows(columns([change(cell) for cell in row]) for row in rows)
    return before + text.getvalue() + after


def is_time(cell):
    return cell.startswith("0.")


@pytest.mark.parametrize(
    "text",
    [
        saved(before="\ufeff", quoting=csv.QUOTE_ALL),
        saved(lambda cell: cell.replace(".", ",") if is_time(cell) else cell, delimiter=";"),
        saved(lambda cell: cell.upper() if cell in ("true", "false", "verdict") else cell, delimiter="\t"),
        saved(lambda cell: {"true": "WAHR", "false": "FALSCH"}.get(cell, cell), delimiter=";"),
        saved(lambda cell: {"true": "ИСТИНА", "false": "ЛОЖЬ"}.get(cell, cell), delimiter=";"),
        saved(lambda cell: f"{float(cell):E}" if is_time(cell) else cell),
        saved(lambda cell: f"{int(cell):,}" if cell.isdigit() else cell),
        saved(lambda cell: f"{cell}.0" if cell.isdigit() else cell),
        saved(lambda cell: "10/20/2030" if cell == "10-20-30" else cell),
        saved(before="My results,,\n\n", after=",,,\n\n"),
        saved(columns=lambda row: ["", *reversed(row), ""]),
        saved().rstrip(),
    ],
    ids=range(12),
)
def test_a_csv_that_went_through_a_spreadsheet(here, text):
    (here / "saved.csv").write_text(text, encoding="utf-8", newline="")
    assert solver.summarize("saved.csv") == solver.summarize(RELEASED / "rows.csv")


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_a_torn_last_line_is_left_out_and_mentioned(here, name):
    text = (RELEASED / name).read_text()
    (here / name).write_text(text + text.splitlines()[-1][:30])
    assert solver.summarize(name).rows == 8
    assert "cut off" in run("report", name).stdout


def json_row(**changes):
    return json.dumps(result(1, "winnable").to_dict() | {"game": "klondike"} | changes) + "\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json_row() + json_row(version=2), ":2: the row is of format version 2"),
        (json_row() + "{broken\n" + json_row(), ":2: not a whole JSON object"),
        (json_row() + "[]\n", ":2: not a row of results"),
        ('{"tableau piles": []}\n', "it has no 'version'"),
        (f"[\n{json_row()}", "nor an array of them"),
        (json_row()[5:] + json_row(), ":1: not a whole JSON object"),
        (json_row(game=None), "names no game"),
        (saved(after="Total,,,\n"), "remove any notes and totals"),
        ("id,game,verdict,winnable,states,seconds\nx,klondike,winnable\n", ":2: this row is cut short"),
        (json_row(verdict="maybe"), "'maybe' is not a verdict"),
        (json_row(winnable=False), "but winnable is false"),
        (json_row(states=-1), "states must be"),
        (json_row(seconds=math.nan), "seconds must be"),
        (json_row(rules={"draw": 99}), "draw must be"),
        (json_row(rules=[1]), "wrong type"),
        ('{"a": ' * 100_000 + "\n", "nested"),
        ("{" + "x" * files.MAX_LINE, "a line of over"),
        ("Win : 66\nLoss: 82\n", "not the results of a batch"),
        ("id,verdict\nrandom:1,winnable\n", "the header lacks game, winnable, states, seconds"),
        (saved(lambda cell: "1,234" if is_time(cell) else cell), "decimals or thousands"),
        (saved().encode("utf-16-le").decode("latin-1"), "in UTF-8"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_bad_file_gets_a_message_with_the_cause(here, content, message):
    (here / "bad").write_text(content, encoding="latin-1")
    ran = run("report", "bad")
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert message in ran.stderr


def test_json_that_went_through_a_data_frame(here):
    rows = [json.loads(line, parse_int=float) for line in (RELEASED / "rows.jsonl").read_text().splitlines()]
    (here / "rows").write_text("\n".join(json.dumps({"checksum": None} | row) for row in rows))
    (here / "array").write_text(json.dumps(rows, indent=2))
    assert solver.summarize("rows") == solver.summarize("array") == solver.summarize(RELEASED / "rows.jsonl")


def test_a_damaged_archive_and_a_stranger_among_results(here):
    (here / "rows.gz").write_bytes(gzip.compress(json_row().encode() * 100)[:-20])
    with pytest.raises(DealError, match="unpacked"):
        solver.summarize("rows.gz")
    with pytest.raises(DealError, match="expected a result"):
        solver.summarize([{"verdict": "winnable"}])


def test_an_id_cannot_command_the_terminal(here):
    (here / "rows.jsonl").write_text(json_row(id="\x1b[2J[red]\n"))
    assert r"\x1b[2J[red]\n" in run("report", "rows.jsonl").stdout


def test_the_plot_has_both_panels_and_is_not_overwritten_unasked(here):
    pytest.importorskip("matplotlib")
    run("batch", "random:1-300", "--draw", 3, "--max-states", 500, "--output", "rows.csv", "--plot", "plot.svg")
    picture = (here / "plot.svg").read_text()
    for label in ("Win rate", "95% interval", "States searched", "not winnable", "not known", "draw 3"):
        assert label in picture
    assert "--overwrite" in run("report", "rows.csv", "--plot", "plot.svg").stderr


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_the_mean_score_and_the_mean_odds(here, name):
    ran = run("batch", "random:1-20", "--vegas", "--most-cards", "-o", name)
    cards = [result.most_cards for result in solver.solve_many("random:1-20", vegas=True, most_cards=True)]
    (means,) = json.loads(run("report", name, "--json").stdout)["by_rules"]
    margin = 1.96 * 5 * statistics.stdev(cards) / 20**0.5
    score = 5 * statistics.fmean(cards) - 52
    assert means["score"] == pytest.approx(
        {"deals": 20, "mean": score, "low": score - margin, "high": score + margin}, 1e-3
    )
    assert f"Score     {score:+.2f} dollars" in ran.stderr == run("report", name).stdout

    sources = "random:1-5", "random:88710"  # the last is a forced win, and has no odds
    ran = run("batch", *sources, "--game", "10-20-30", "--trials", 500, "-o", name, "--overwrite")
    shares = [result.odds.share for result in solver.solve_many(sources[0], game="10-20-30", trials=500)]
    assert f"Mean odds {statistics.fmean([*shares, 1]):.3%}" in ran.stderr == run("report", name).stdout
