"""What decisions on the loans cost, in lessons 14 and 15."""

from collections.abc import Mapping

import pandas as pd


def bill(refused: Mapping[str, object], y: pd.Series, prior: float) -> pd.DataFrame:
    """Each policy's mean cost if `prior` of the loans are bad, and how it differs from the first.

    Accepting a bad loan costs 5, and refusing a good one 1. Each class was sampled on its own.
    """
    no = pd.DataFrame(refused, y.index)
    bad = ~no[y == "bad"]
    good = no[y == "good"]
    costs = [5 * prior * bad, (1 - prior) * good]
    mean = sum(cost.mean() for cost in costs)
    se = sum(cost.sub(cost.iloc[:, 0], axis=0).sem() ** 2 for cost in costs) ** 0.5
    table = pd.DataFrame({"bad accepted": bad.sum(), "good refused": good.sum(), "mean cost": mean})
    return table.assign(difference=table["mean cost"] - table["mean cost"].iloc[0], SE=se).round(3)
