"""This module weighs the playouts against the networks' priors, by Bayes' rule.

The networks' errors in a position are taken to follow Student's t distribution, so priors that the
playouts clearly contradict count for little. The playouts' errors are Gaussian, and correlated,
because every move is played out in the same layouts.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spades_cli.engine.priors import Prior
from spades_cli.engine.simulator import Array

DEGREES_OF_FREEDOM = 4
"""The fewer of these the t distribution has, the more often a prior is far out."""
PRECISIONS = np.exp(np.linspace(-9, 3, 25))
"""The t distribution is a mixture of Gaussians, which have these multiples of its precision."""
_SHARES = (PRECISIONS * np.exp(-PRECISIONS)) ** (DEGREES_OF_FREEDOM / 2)  # a gamma distribution
LOG_SHARES = np.log(_SHARES / _SHARES.sum())
"""These are the logs of those Gaussians' shares in the mixture."""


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
    noise = sample_covariance(worth, shares, spreads)
    # The priors say only how the moves compare, so each move is taken as a gap to the first.
    to_gaps = np.eye(len(priors))[1:] - np.eye(len(priors))[0]
    misses = to_gaps @ (expected - means)
    # From here there is a row for each Gaussian of the mixture.
    variances = noise + np.diag(np.square(errors)) / PRECISIONS[:, None, None]
    trust = np.linalg.inv(to_gaps @ variances @ to_gaps.T)
    pulls = trust @ misses
    log_odds = LOG_SHARES + (np.linalg.slogdet(trust).logabsdet - pulls @ misses) / 2
    chances = np.exp(log_odds - np.logaddexp.reduce(log_odds))
    pull = chances @ pulls
    # Where the Gaussians disagree on how far to trust the priors, that adds to the doubt.
    disagreement = (pulls - pull).T * chances @ (pulls - pull)
    reach = noise @ to_gaps.T
    covariance = noise - reach @ (np.tensordot(chances, trust, 1) - disagreement) @ reach.T
    tilt = shares * (pull @ to_gaps @ (worth - means[:, None]))
    tilted = shares * np.maximum(1 + tilt, 0)
    return Posterior(means + reach @ pull, covariance, tilted / tilted.sum())
