"""Explorers: each is one call on any table, and gives a picture with controls to move."""

from trees.explore.assignment import Assignment as assignment
from trees.explore.be_the_algorithm import BeTheAlgorithm as be_the_algorithm
from trees.explore.boosting import Boosting as boosting
from trees.explore.buckets import Buckets as buckets
from trees.explore.classify import Classify as classify
from trees.explore.forest import Forest as forest
from trees.explore.growth import Growth as growth
from trees.explore.instability import Instability as instability
from trees.explore.pruning import Pruning as pruning
from trees.explore.split import Split as split
from trees.explore.stopping import Stopping as stopping
from trees.explore.study import Study as study

__all__ = [name for name, thing in globals().items() if callable(thing)]
