"""CART as scikit-learn estimators, for Pipeline, cross_val_score, GridSearchCV and AdaBoost."""

import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from trees.api.cart import cart, grow
from trees.data.arrays import Floats
from trees.data.frames import as_frame, case_weights, has_names, one_per_row
from trees.data.labels import number_classes
from trees.data.options import check_number
from trees.model.grow_options import SQUARED_ERROR, Growth
from trees.model.tree import Tree

FOLDS = 10


@dataclass(eq=False, repr=False, kw_only=True)
class _CART(BaseEstimator):
    """What the classifier and the regressor share."""

    n_min: int = Growth.n_min
    min_leaf: int = Growth.min_leaf
    max_depth: int | None = Growth.max_depth
    beta: float = Growth.beta
    surrogates: bool | None = Growth.surrogates
    alpha: float | None = None
    folds: Any = None
    seed: int = 0
    se: float = 1.0

    def predict(self, X: Any) -> np.ndarray:
        """The prediction for each row of X. Under `costs` it is the cheapest class."""
        X = self._new_cases(X)
        return self.tree_.predict(X)

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the tree's gain, in the order of the training table."""
        check_is_fitted(self)
        shares = self.tree_.importance().to_dict()
        return np.array([shares.get(name, 0.0) for name in self.tree_.schema.names])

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

    def _fit_tree(self, X: Any, y: pd.Series, weights: Any, **fixed: Any) -> None:
        weights = weights if weights is None or hasattr(weights, "index") else np.asarray(weights)
        options = self.get_params(deep=False) | fixed | {"weights": case_weights(weights, X)}
        alpha, folds, seed, se = map(options.pop, ["alpha", "folds", "seed", "se"])
        check_number("se", se)
        n = len(y) if weights is None else np.count_nonzero(options["weights"])
        if alpha is not None:
            check_number("alpha", alpha)
            self.tree_: Tree = grow(X, y, **options).prune(alpha)
        elif folds is None and n < 2:  # no case can be held out, and there is nothing to prune
            self.tree_ = grow(X, y, **options)
        else:
            folds = min(FOLDS, n) if folds is None else folds
            self.tree_ = cart(X, y, folds, seed, **options).select(se)
        for note in self.tree_.notes:  # an estimator has no display that would say so
            mend = "To use it, convert it with .astype('category') or .astype(float)."
            warnings.warn(f"{note} {mend}", stacklevel=3)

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
        return hasattr(self, "tree_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        # Text is taken as categories, as OneHotEncoder takes it. The tag `string` would promise
        # to accept any object unchecked, even a dict among numbers.
        tags.input_tags.categorical = True
        return tags


@dataclass(eq=False, repr=False, kw_only=True)
class CARTClassifier(ClassifierMixin, _CART):
    """A pruned CART tree. Text and missing values need no encoding; columns are matched by name.

    Most options are those of `trees.grow`. These four prune:

    alpha  the price of a leaf, in error (not scikit-learn's ccp_alpha, which is in impurity);
           by default cross-validation chooses, with the next three
    folds  a count, or a label for each row; by default 10, or one per case if there are fewer
    seed   deals the folds
    se     keep the smallest tree within this many standard errors of the least error

    After `fit`, `tree_` is the Tree, which draws and explains itself. `classes_`,
    `feature_importances_`, `feature_names_in_` and `n_features_in_` are as in scikit-learn.
    """

    impurity: Any = Growth.impurity
    majority: float | None = Growth.majority
    priors: Any = Growth.priors
    costs: Any = Growth.costs
    oblique: bool = Growth.oblique

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """This classifier, after growing and pruning its tree."""
        if self.impurity == SQUARED_ERROR:
            raise ValueError("The squared error is for regression. Use CARTRegressor.")
        X, y = self._training_set(X, y)
        try:
            number_classes(y)
        except ValueError as error:
            raise ValueError(f"Unknown label type: {error}") from None
        self._fit_tree(X, y, sample_weight)
        self.classes_ = pd.Series(self.tree_.classes).to_numpy()
        return self

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each class (in the order of `classes_`) for each row of X."""
        X = self._new_cases(X)
        return self.tree_.predict_proba(X)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of these cases that the tree gets right."""
        X = self._new_cases(X)
        return 1 - self.tree_.error(X, y, sample_weight)


@dataclass(eq=False, repr=False, kw_only=True)
class CARTRegressor(RegressorMixin, _CART):
    """A pruned regression tree. The options and the fitted attributes are as in CARTClassifier.

    Here alpha is in mean squared error, so it is the same quantity as scikit-learn's ccp_alpha.
    """

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """This regressor, after growing and pruning its tree."""
        self._fit_tree(*self._training_set(X, y), sample_weight, impurity=SQUARED_ERROR)
        return self

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R²: the share of the variance of y that the tree explains."""
        if isinstance(X, pd.DataFrame):
            y = one_per_row(y, X, "y")  # scikit-learn would pair the rows whatever their indexes
        return super().score(X, y, sample_weight)
