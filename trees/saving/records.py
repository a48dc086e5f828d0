"""A model as nested lists and dicts, and back. Only the classes named here are ever built."""

import math
from dataclasses import fields, replace
from typing import Any

import numpy as np
import pandas as pd

from trees.data.columns import Column
from trees.data.sample import Schema
from trees.model import conditions, questions
from trees.model.assignment import Assignment, MeanAssignment
from trees.model.base import Model
from trees.model.bayes import NaiveBayes
from trees.model.boosted import Boosted
from trees.model.fit import Fit
from trees.model.forest import Forest
from trees.model.gradient_boosted import GradientBoosted
from trees.model.likelihoods import Frequencies, Normal
from trees.model.one_rule import Buckets, OneRule
from trees.model.prism import Prism
from trees.model.question_arrays import NONE, QuestionArrays, SurrogateArrays
from trees.model.rule_set import RuleSet
from trees.model.rules import Rule
from trees.model.tree import Tree
from trees.model.votes import VotingRule
from trees.saving.values import FORMS

# These names, and the fields of these classes, are the stored format. To change one, raise
# VERSION and convert the older records in `load`.
KINDS: dict[str, type] = {
    "tree": Tree,
    "fit": Fit,
    "forest": Forest,
    "stakes": VotingRule,
    "gradient boosted": GradientBoosted,
    "one rule": OneRule,
    "prism": Prism,
    "naive bayes": NaiveBayes,
    "rule set": RuleSet,
    "boosted": Boosted,
    "schema": Schema,
    "column": Column,
    "threshold": questions.Threshold,
    "linear": questions.Linear,
    "intervals": questions.Intervals,
    "subset": questions.Subset,
    "each value": questions.EachValue,
    "grouped": questions.Grouped,
    "equality": questions.Equality,
    "surrogate": questions.Surrogate,
    "assignment": Assignment,
    "mean assignment": MeanAssignment,
    "rule": Rule,
    "range": conditions.Range,
    "one of": conditions.OneOf,
    "buckets": Buckets,
    "frequencies": Frequencies,
    "normal": Normal,
}
NAMES = {kind: name for name, kind in KINDS.items()}
# The schema is stored once for the whole model, and the training cases never.
NOT_STORED = ("schema", "cases", "working", "measure_importance")
IF_ANY = ("stakes", "numbering")  # stored only where there are some
FIELDS = {kind: [f.name for f in fields(kind) if f.name not in NOT_STORED] for kind in NAMES}
HAVE_SCHEMA = {kind for kind in NAMES if any(f.name == "schema" for f in fields(kind))}
PLAIN, SEQUENCES = {str, int, bool, type(None)}, {tuple, list, QuestionArrays, SurrogateArrays}
LEFT_AS_THEY_ARE, NESTED = PLAIN | {Tree}, {list, dict}


def write_model(model: Model) -> dict[str, Any]:
    """The record. Its trees are left for `write_part`, so that only one is in memory at a time."""
    for name in model.schema.names:
        if _read(write_part(name), None) not in {name}:  # NaN does not equal itself
            raise ValueError(
                f"A column is named {name!r}, and a saved model could not find it by that name. "
                "Rename it, as X.rename(columns=str) does, and fit the model again."
            )
    return {"schema": write_part(model.schema), "model": write_part(model)}


def read_model(record: dict[str, Any]) -> Model:
    model = _read(record["model"], _read(record["schema"], None))
    names = pd.Index(model.attributes, dtype=object, tupleize_cols=False)
    model.predict(pd.DataFrame(None, [0], names))
    return model


def write_part(thing: Any) -> Any:
    kind = type(thing)
    if kind in PLAIN or (kind is float and math.isfinite(thing)):
        return thing
    if kind in SEQUENCES:
        return [part if type(part) in LEFT_AS_THEY_ARE else write_part(part) for part in thing]
    if kind in NAMES:
        parts = {"is": NAMES[kind]}
        for name in FIELDS[kind]:
            parts[name] = write_part(getattr(thing, name))
        if kind is Forest:
            parts["importance"] = write_part(thing.importance().to_dict())
        return {name: part for name, part in parts.items() if part or name not in IF_ANY}
    if isinstance(thing, np.number | np.bool_ | np.str_):
        return write_part(thing.item())
    for name, form in FORMS.items():
        if isinstance(thing, form.kind):
            return {name: write_part(form.parts(thing))}
    raise ValueError(
        f"The model holds {thing!r}, a {kind.__name__}, which cannot be saved. "
        "Turn such names, classes or categories into text, and fit the model again."
    )


def _read(record: Any, schema: Any) -> Any:
    if isinstance(record, list):
        return tuple([_read(part, schema) if type(part) in NESTED else part for part in record])
    if not isinstance(record, dict):
        return record
    parts = {name: _read(x, schema) if type(x) in NESTED else x for name, x in record.items()}
    if "is" not in parts:
        ((name, values),) = parts.items()
        return FORMS[name].rebuild(*values)
    kind = KINDS[parts.pop("is")]
    if kind is Forest:
        parts["measure_importance"] = pd.Series(parts.pop("importance"), dtype=float).copy
    if kind is Tree and type(parts["assignment"]) is MeanAssignment and schema.classes:
        schema = replace(schema, classes=())  # a boosted tree predicts a score
    thing = kind(**parts, schema=schema) if kind in HAVE_SCHEMA else kind(**parts)
    if isinstance(thing, Tree):
        _check_shape(thing)
    return thing


def _check_shape(tree: Tree) -> None:
    """Raise unless the nodes make a tree, level by level, so that every walk through it ends."""
    parents, n = tree.parents, len(tree.parents)
    per_node = tree.numbers, tree.counts, tree.labels, tree.gains, tree.surrogates, tree.reasons
    in_order = (np.diff(parents) >= 0).all() and (parents < np.arange(n)).all()
    asks = (tree.questions.column != NONE).tolist()
    if (
        not in_order
        or any(len(part) != n for part in per_node)
        or asks != (tree.n_children > 0).tolist()
    ):
        raise ValueError("its nodes do not make a tree")
