"""The course's data sets, none downloaded. Each gives X, a DataFrame, and y, a Series."""

from trees.datasets.generated import (
    digits,
    digits_bayes_error,
    plane,
    three_classes,
    waveform,
    waveform_bayes,
    xor,
)
from trees.datasets.shipped import (
    bikes,
    contact_lenses,
    credit,
    diabetes,
    glass,
    hair_eyes,
    iris,
    path,
    votes,
    weather,
    weather_numeric,
    wine,
)

__all__ = [name for name, thing in globals().items() if callable(thing)]
