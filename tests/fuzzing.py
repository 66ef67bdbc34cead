"""Hypothesis, seeded and brief. Set OFFTIME_FUZZ to a multiple for a longer search with fresh seeds."""

import os

from hypothesis import HealthCheck, settings

_TIMES = int(os.environ.get("OFFTIME_FUZZ", "0"))


def quickly(examples, **more):
    return settings(
        max_examples=examples * (_TIMES or 1),
        derandomize=not _TIMES,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        **more,
    )
