"""CART, forests and boosting as scikit-learn estimators, for Pipeline, GridSearchCV and the rest.

Text and missing values need no encoding, and columns are matched by name. After `fit`, `model_` is
the package's own model, which explains and saves itself. `classes_`, `feature_importances_`,
`feature_names_in_` and `n_features_in_` are as in scikit-learn.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from trees.api.cart import cart, grow
from trees.api.forest import forest
from trees.api.gradient_boosting import gradient_boosting
from trees.data.arrays import Floats
from trees.data.frames import as_frame, case_weights, has_names, one_per_row
from trees.data.labels import as_classes, measurements
from trees.data.options import check_number
from trees.model.grow_options import SQUARED_ERROR, Growth
from trees.model.tree import Tree

FOLDS = 10


class _Estimator(BaseEstimator):
    """What all six share. Each method of learning gives `_learn`, and has its options as fields."""

    model_: Any
    _learn: Callable[..., Any]

    def predict(self, X: Any) -> np.ndarray:
        """The prediction for each row of X. Under `costs` it is the cheapest class."""
        X = self._new_cases(X)
        return self.model_.predict(X)

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of `model_.importance()`, in the order of the training table."""
        check_is_fitted(self)
        found = self.model_.importance().to_dict()
        amounts = np.fmax([found.get(name, 0.0) for name in self.model_.schema.names], 0)
        return amounts / (amounts.sum() or 1)

    def _training_set(self, X: Any, y: Any) -> tuple[Any, pd.Series]:
        """X and y, or the warning or error that scikit-learn expects."""
        if has_names(X):
            validate_data(self, X := as_frame(X), y, skip_check_array=True)
        else:
            validate_data(self, y=y, skip_check_array=True)
            X = self._array(X, reset=True)
        if not (hasattr(y, "to_numpy") or isinstance(y, list | tuple | str)):
            y = column_or_1d(y, warn=True)
        y = one_per_row(y, X, "y")
        if y.isin([np.inf, -np.inf]).any():
            raise ValueError("y holds infinity. Correct or drop those rows.")
        return X, y

    def _fit(self, X: Any, y: pd.Series, weights: Any) -> None:
        weights = weights if weights is None or hasattr(weights, "index") else np.asarray(weights)
        options = self.get_params(deep=False) | {"weights": case_weights(weights, X)}
        self.model_ = self._learn(X, y, **options)
        notes = self.model_.notes  # an estimator has no display that would show them
        if self.model_.schema.left_out:  # of which the first note tells
            notes[0] += " To use it, convert it with .astype('category') or .astype(float)."
        for note in notes:
            warnings.warn(note, stacklevel=3)

    def _new_cases(self, X: Any) -> Any:
        check_is_fitted(self)
        return X if has_names(X) else self._array(X, reset=False)

    def _array(self, X: Any, reset: bool) -> np.ndarray:
        """X as an array with its cells unchanged, or the error that scikit-learn expects."""
        dtype = object if isinstance(X, list | tuple) else None  # or numbers beside text turn text
        X = validate_data(
            self, X, reset=reset, dtype=dtype, ensure_all_finite=False, ensure_min_samples=0
        )
        for cell in filter(pd.api.types.is_list_like, X.flat if X.dtype == object else ()):
            raise TypeError(f"Each cell of the X argument must be a string or a number: {cell!r}.")
        return X

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        # Text is taken as categories, as OneHotEncoder takes it. The tag `string` would promise
        # to accept any object unchecked, even a dict among numbers.
        tags.input_tags.categorical = True
        return tags


class _Classifier(ClassifierMixin, _Estimator):
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """This classifier, after learning from the table X and the class of each row."""
        regressor = type(self).__name__.replace("Classifier", "Regressor")
        if getattr(self, "impurity", None) == SQUARED_ERROR:
            raise ValueError(f"The squared error is for regression. Use {regressor}.")
        X, y = self._training_set(X, y)
        try:
            y = as_classes(y, regressor)
        except ValueError as error:
            raise ValueError(f"Unknown label type: {error}") from None
        self._fit(X, y, sample_weight)
        self.classes_ = pd.Series(self.model_.classes).to_numpy()
        return self

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each class (in the order of `classes_`) for each row of X."""
        X = self._new_cases(X)
        return self.model_.predict_proba(X)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of these cases that the model gets right."""
        X = self._new_cases(X)
        return 1 - self.model_.error(X, y, sample_weight)


class _Regressor(RegressorMixin, _Estimator):
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """This regressor, after learning from the table X and the number of each row."""
        X, y = self._training_set(X, y)
        measurements(y, type(self).__name__)
        self._fit(X, y, sample_weight)
        return self

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R²: the share of the variance of y that the model explains."""
        if isinstance(X, pd.DataFrame):
            y = one_per_row(y, X, "y")  # scikit-learn would pair the rows whatever their indexes
        return super().score(X, y, sample_weight)


@dataclass(eq=False, repr=False, kw_only=True)
class _Growth(_Estimator):
    n_min: int = Growth.n_min
    min_leaf: int = Growth.min_leaf
    max_depth: int | None = Growth.max_depth
    beta: float = Growth.beta
    surrogates: bool | None = Growth.surrogates
    seed: int = 0


@dataclass(eq=False, repr=False, kw_only=True)
class _ForClasses:
    impurity: Any = Growth.impurity
    majority: float | None = Growth.majority
    priors: Any = Growth.priors
    costs: Any = Growth.costs
    oblique: bool = Growth.oblique


@dataclass(eq=False, repr=False, kw_only=True)
class _CART(_Growth):
    alpha: float | None = None
    folds: Any = None
    se: float = 1.0

    @property
    def tree_(self) -> Tree:
        return self.model_

    def _learn(self, X: Any, y: pd.Series, **options: Any) -> Tree:
        options.setdefault("impurity", SQUARED_ERROR)  # only a classifier has this option
        alpha, folds, seed, se = map(options.pop, ["alpha", "folds", "seed", "se"])
        check_number("se", se)
        n = len(y) if options["weights"] is None else np.count_nonzero(options["weights"])
        if alpha is not None:
            check_number("alpha", alpha)
            return grow(X, y, **options).prune(alpha)
        if folds is None and n < 2:  # no case can be held out, and there is nothing to prune
            return grow(X, y, **options)
        return cart(X, y, min(FOLDS, n) if folds is None else folds, seed, **options).select(se)


@dataclass(eq=False, repr=False, kw_only=True)
class CARTClassifier(_ForClasses, _CART, _Classifier):
    """A pruned CART tree, which is `tree_` after `fit`. It has the options of `trees.grow`, and:

    alpha  the price of a leaf, in error (not scikit-learn's ccp_alpha, which is in impurity);
           by default cross-validation chooses, with the next three
    folds  a count, or a label for each row; by default 10, or one per case if there are fewer
    seed   deals the folds
    se     keep the smallest tree within this many standard errors of the least error
    """


@dataclass(eq=False, repr=False, kw_only=True)
class CARTRegressor(_CART, _Regressor):
    """A pruned regression tree. Its alpha is in mean squared error, as is scikit-learn's."""


@dataclass(eq=False, repr=False, kw_only=True)
class _Forest(_Growth):
    n_trees: int = 100
    n_attributes: Any = None
    n_min: int = 2

    def _learn(self, X: Any, y: pd.Series, **options: Any) -> Any:
        return forest(X, y, impurity=options.pop("impurity", SQUARED_ERROR), **options)


@dataclass(eq=False, repr=False, kw_only=True)
class ForestClassifier(_ForClasses, _Forest, _Classifier):
    """A random forest, with the options of `trees.forest`."""


@dataclass(eq=False, repr=False, kw_only=True)
class ForestRegressor(_Forest, _Regressor):
    """A random forest of regression trees, with the options of `trees.forest`."""


@dataclass(eq=False, repr=False, kw_only=True)
class _Boosting(_Estimator):
    n_trees: int = 100
    learning_rate: float = 0.1
    max_depth: int | None = 3
    min_leaf: int = 1
    subsample: float = 1.0
    seed: int = 0

    def _learn(self, X: Any, y: pd.Series, **options: Any) -> Any:
        loss = SQUARED_ERROR if isinstance(self, _Regressor) else "log_loss"
        return gradient_boosting(X, y, loss=loss, **options)


class BoostingClassifier(_Boosting, _Classifier):
    """Gradient boosting on the log loss, with the options of `trees.gradient_boosting`."""


class BoostingRegressor(_Boosting, _Regressor):
    """Gradient boosting on the squared error, with the options of `trees.gradient_boosting`."""
