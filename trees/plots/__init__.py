"""Plots of cases, trees and their errors. Each comes back as a Picture."""

from trees.plots.canvas import figure, literal
from trees.plots.errors import cost_lines, error_curve
from trees.plots.gains import gain_curve, impurity_curves
from trees.plots.regions import cases, partition
from trees.plots.roc import roc, roc_area, roc_table
from trees.plots.summaries import confusion, importance

__all__ = [name for name, thing in globals().items() if callable(thing)]
