"""Sliders and menus. Each steps through options, and its `value` is the chosen one's."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets

from trees.explore.panels import markup

Options = Iterable[tuple[str, Any]]  # each with the text that shows it
NOTHING = ()  # an option's value cannot be None, which ipywidgets takes for no choice at all


def slider(name: str, options: Options, value: Any = None) -> Any:
    """A slider that steps through the options."""
    return _control(widgets.SelectionSlider, name, options, value)


def menu(name: str, options: Options, value: Any = None) -> Any:
    """A drop-down list of the options."""
    return _control(widgets.Dropdown, name, options, value)


def offer(control: Any, options: Options, value: Any = None) -> None:
    """Give a control new options, and set it to the value, or else to the first."""
    options = list(options) or [("none", NOTHING)]
    values = [option for _, option in options]
    with control.hold_sync():
        control.options = options
        control.index = values.index(value) if value in values else 0
        control.disabled = len(options) == 1


def neighbours(control: Any) -> list[Any]:
    """The values one step before and after the control's."""
    steps = (k for k in (control.index + 1, control.index - 1) if 0 <= k < len(control.options))
    return [control.options[k][1] for k in steps]


def _control(kind: Callable[..., Any], name: str, options: Options, value: Any) -> Any:
    control = kind(options=[("none", NOTHING)], description=markup(name))
    control.name = name
    offer(control, options, value)
    return control
