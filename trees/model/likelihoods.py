"""For Naive Bayes: how the values of one attribute are spread within each class."""

from dataclasses import dataclass

import numpy as np

from trees.data.arrays import Floats, Ints

LEAST_SD = 1e-200  # the density divides by the sd, which rounding could make 0


@dataclass(frozen=True, eq=False)
class Frequencies:
    """P(value | class) for an attribute whose values are categories."""

    counts: np.ndarray  # [value, class]
    smoothing: float

    @property
    def likelihoods(self) -> Floats:
        """[value, class]. NaN for a value that no training case had."""
        seen = self.counts.any(axis=1, keepdims=True)
        smoothed = (self.counts + self.smoothing) * seen
        smoothed = np.where(smoothed.any(axis=0), smoothed, seen)  # a class with no known value
        return np.where(seen, smoothed / smoothed.sum(axis=0), np.nan)

    def log_likelihood(self, x: Floats) -> Floats:
        """[case, class]. NaN for a missing value, or one never seen."""
        return self._logs()[codes(x)]

    def evidence(self, x: Floats) -> Floats:
        """[class, case]: the log likelihood, or 0 where it is not finite."""
        logs = self._logs().T
        return np.where(np.isfinite(logs), logs, 0).take(codes(x), axis=1)

    def _logs(self) -> Floats:
        table = np.vstack([self.likelihoods, np.full(self.counts.shape[1], np.nan)])
        with np.errstate(divide="ignore"):
            return np.log(table)


@dataclass(frozen=True, eq=False)
class Normal:
    """The normal density, within each class, of an attribute whose values are numbers."""

    mean: Floats  # in units
    sd: Floats
    unit: float

    def log_likelihood(self, x: Floats) -> Floats:
        """[case, class]. NaN for a missing value."""
        z = (in_units(x, self.unit) - self.mean[:, None]) / self.sd[:, None]
        peak = -np.log(self.sd * np.sqrt(2 * np.pi)) - np.log(self.unit)
        z.clip(-1e150, 1e150, out=z)
        z *= -0.5 * z
        z += peak[:, None]
        return z.T

    def evidence(self, x: Floats) -> Floats:
        """[class, case]: the log likelihood, less the largest; 0 for a missing value."""
        logs = self.log_likelihood(x).T
        logs -= logs.max(axis=0)  # equal for all, so it cancels; if huge, it would hide the rest
        logs[:, np.isnan(x)] = 0
        return logs


def codes(x: Floats) -> Ints:
    """The codes of categories, with -1 for a missing value."""
    return np.fmax(x, -1).astype(np.intp)


def in_own_units(x: Floats) -> tuple[Floats, float]:
    """The training values `in_units` of the largest finite one, and that unit."""
    unit = float(abs(x).max(initial=0, where=np.isfinite(x))) or 1.0
    return in_units(x, unit), unit


def in_units(x: Floats, unit: float) -> Floats:
    """x as a multiple of the largest training value, so that no square overflows. inf is 2."""
    with np.errstate(over="ignore"):
        scaled = (x / unit).clip(-1e100, 1e100)
    infinite = np.isinf(x)
    scaled[infinite] = 2 * np.sign(x[infinite])
    return scaled
