"""The figures and recap questions of 11_lecture_numbers."""

import pandas as pd

from trees.data.options import choose
from trees.display.palette import ACCENT, FAINT, MUTED
from trees.display.picture import Picture
from trees.exercises.checking import Choice
from trees.lectures.looking_up import Listing, by_section
from trees.lectures.reproducing import SLIP
from trees.plots.canvas import BLUE, figure, key, literal


def section(heading: str) -> Listing:
    """The claims under one heading of the lesson, such as "Allende: growing"."""
    sections = {str(name): claims for name, claims in by_section().groupby("section")}
    return Listing(choose("heading", heading, sections).drop(columns="section"))


def differences(numbers: pd.DataFrame) -> Picture:
    """How far each inexact number among the rows of `reproduce()` is from its computed value."""
    off = numbers[(numbers["status"] != "exact") & numbers["printed"].str.fullmatch(r"[\d.]+")]
    off = off.assign(by=(off["printed"].astype(float) - off["computed"].astype(float)).abs())
    off = off.round({"by": 9}).sort_values("by", kind="stable", ignore_index=True)
    fig, ax = figure(7.6, 4.25)
    for status, style, shade in [("rounding", "o", BLUE), ("erratum", "X", ACCENT)]:
        some = off[off["status"] == status]
        ax.plot(some["by"], some.index, style, color=shade, ms=8, label=status)
    ax.axvline(SLIP, color=MUTED, ls="--")
    names = off["claim"] + " (printed " + off["printed"] + ")"
    ax.set_yticks(off.index, [literal(name) for name in names])
    ax.set(xscale="log", xlabel="Difference from the computed value")
    ax.xaxis.set_major_formatter("{x:g}")
    ax.grid(axis="y", color=FAINT, lw=0.5)
    key(ax)
    return Picture.of(fig, f"Rounding slips lie left of a line at {SLIP}, and errata right of it.")


RECAP = {
    "11.A": Choice(
        "b",
        a="An erratum is a difference of 0.001 or more.",
        b="The two differ by 0.00075, which is less than 0.001.",
        c="To three decimals, 0.24675 rounds to 0.247.",
    ),
    "11.B": Choice(
        "a",
        a="The leading digits cancel, so the rounding error is a large share of what is left.",
        b="The error of a sum is small compared with the sum.",
        c="A product keeps about the same number of correct digits as its factors.",
    ),
    "11.C": Choice(
        "c",
        a="Wind has a gain of 0.971 there, far above both 0.20 and 0.020.",
        b="Temperature has the lowest gain ratio with either value.",
        c="The same attribute wins at every node, with the printed or the correct values.",
    ),
}
