"""This module weighs the playouts against the networks' priors, by Bayes' rule.

The networks' errors are taken to follow Student's t distribution, so a prior that the playouts
clearly contradict counts for little. The playouts' errors are Gaussian, and correlated, because
every move is played out in the same layouts.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spades_cli.engine.priors import Prior
from spades_cli.engine.simulator import Array

DEGREES_OF_FREEDOM = 4
"""The fewer of these the t distribution has, the more often a prior is far out."""
_REFINEMENTS = 4


class Posterior(NamedTuple):
    """This is what is believed of some moves' worth, once their playouts have been seen."""

    worth: Array
    covariance: Array
    shares: Array
    """These are weights for the layouts, adding up to 1, under which the playouts give `worth`.

    Averaged with these, the odds of contracts and nils agree with the ranking of the moves.
    """


def certain(worth: Array, shares: Array) -> Posterior:
    """Return the posterior of a search that tried every layout, and so needs no prior."""
    return Posterior(worth @ shares, np.zeros((len(worth), len(worth))), shares)


def sample_covariance(worth: Array, shares: Array, spreads: Array) -> Array:
    """Return the covariance of the moves' mean worth, given their worth in each layout.

    Layouts that all agree may yet have missed a rare one that does not. So one more is supposed, in
    which the moves differ by the `spreads` that the network expects.
    """
    deviations = (worth - (worth @ shares)[:, None]) * shares
    return np.asarray(deviations @ deviations.T + np.diag(np.square(spreads * (shares @ shares))))


def posterior(priors: Sequence[Prior], worth: Array, shares: Array) -> Posterior:
    """Combine the priors with the playouts' `worth`, which is indexed by move and layout."""
    expected, errors, spreads = np.array([(p.points, p.error, p.spread) for p in priors]).T
    means = worth @ shares
    sample_precision = np.linalg.inv(sample_covariance(worth, shares, spreads))
    variances = np.square(errors)
    for _ in range(_REFINEMENTS):  # This is expectation maximisation, for the t distribution.
        # The priors say only how the moves compare, so their common level is left free.
        trust = 1 / variances
        centring = np.eye(len(trust)) - trust / trust.sum()
        prior_precision = trust[:, None] * centring
        covariance = np.linalg.inv(prior_precision + sample_precision)
        correction = covariance @ prior_precision @ (expected - means)
        misses = np.square(centring @ (means + correction - expected))
        misses += np.diag(centring @ covariance @ centring.T) + 1 / trust.sum()
        variances = (DEGREES_OF_FREEDOM * np.square(errors) + misses) / (DEGREES_OF_FREEDOM + 1)
    tilt = shares * (correction @ sample_precision @ (worth - means[:, None]))
    tilted = shares * np.maximum(1 + tilt, 0)
    return Posterior(means + correction, covariance, tilted / tilted.sum())
