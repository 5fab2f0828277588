"""A picture of a batch: how the win rate settled, and what the deals cost."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import DealError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

KINDS = (".png", ".svg", ".pdf")
_SIZES = (b"IHDR\0\0\x05\x96\0\0\x02\x3c", b'"0 0 792 316.8"', b"[ 0 0 792 316.8 ]")  # ours, as each kind states it
_LARGEST = 1 << 20
_CLASSES = ((True, "winnable", "#0072b2"), (False, "not winnable", "#d55e00"), (None, "not known", "#555555"))
_SHOWN_DECADES = 3  # the first few deals swing so widely that they would flatten the rest


def check_plot(path: Path) -> None:
    """Raise a `DealError` if no picture could be written to `path`, which is better known before a long run."""
    if path.suffix.lower() not in KINDS:
        raise DealError(f"{path}: a plot's name must end in one of {', '.join(KINDS)}")
    if find_spec("matplotlib") is None:
        raise DealError("a plot needs matplotlib: pip install matplotlib")


def is_plot(path: Path) -> bool:
    """Whether the file is one of these pictures, going by its maker and its unusual size."""
    with path.open("rb") as file:
        content = file.read(_LARGEST)
    return b"Matplotlib" in content and any(size in content for size in _SIZES)


def draw(
    name: str, title: str, curves: Mapping[str, Sequence[Any]], effort: Mapping[tuple[bool | None, int], int]
) -> bytes:
    """The picture, in the format that `name` ends in.

    `curves` has, for each set of rules by name, its `Rate` after more and more deals.
    """
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 4.4), dpi=130, layout="constrained")
    figure.suptitle(title, fontsize=11)
    left, right = figure.subplots(1, 2)
    for rules, convergence in curves.items():
        _draw_convergence(left, convergence, rules if len(curves) > 1 else None)
    _draw_effort(right, effort)
    for axes in (left, right):
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.legend(frameon=False, fontsize="small")
    picture = io.BytesIO()
    figure.savefig(picture, format=Path(name).suffix[1:])
    return picture.getvalue()


def _draw_convergence(axes: Axes, convergence: Sequence[Any], rules: str | None) -> None:
    """One curve. Among several, each is labelled with its `rules`, and has a colour of its own."""
    rates = [rate for rate in convergence if rate.deals * 10**_SHOWN_DECADES >= convergence[-1].deals]
    deals = [rate.deals for rate in rates]
    shares = [100 * rate.wins / rate.deals for rate in rates]
    (curve,) = axes.plot(deals, shares, color=None if rules else _CLASSES[0][2], label=rules or "so far")
    lows, highs = [100 * rate.low for rate in rates], [100 * rate.high for rate in rates]
    axes.fill_between(
        deals, lows, highs, color=curve.get_color(), alpha=0.18, linewidth=0, label=None if rules else "95% interval"
    )
    axes.set(xscale="log", xlabel="Deals solved", ylabel="Winnable (%)", title="Win rate")


def _draw_effort(axes: Axes, effort: Mapping[tuple[bool | None, int], int]) -> None:
    lengths = range(min(bits for _, bits in effort), max(bits for _, bits in effort) + 1)
    edges = [2.0 ** (bits - 1) for bits in (*lengths, lengths.stop)]
    for winnable, label, colour in _CLASSES:
        if any(counts := [effort.get((winnable, bits), 0) for bits in lengths]):
            axes.stairs(counts, edges, color=colour, linewidth=1.6, label=label)
            axes.stairs(counts, edges, color=colour, fill=True, alpha=0.15)
    axes.set(xscale="log", yscale="log", xlabel="States searched", ylabel="Deals", title="Effort")
    axes.set_ylim(bottom=0.5)
