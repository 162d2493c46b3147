"""The optimiser is SOAP (Vyas et al., 2024): Adam, in the eigenbasis of each layer's gradients."""

import torch
from torch import Tensor

MOMENTUM = 0.9
SQUARE_DECAY = 0.99
REFRESH_STEPS = 25
"""The optimiser recomputes the eigenvectors of each layer's gradients once in this many steps."""

State = dict[str, Tensor]


def fresh_state(weight: Tensor) -> State:
    """Return the optimiser's starting state for one weight matrix."""
    rows, columns = weight.reshape(len(weight), -1).shape
    return {
        "mean": torch.zeros(rows, columns),
        "square": torch.zeros(rows, columns),
        **{f"{side}_spread": torch.zeros(n, n) for side, n in (("in", rows), ("out", columns))},
        **{f"{side}_basis": torch.eye(n) for side, n in (("in", rows), ("out", columns))},
    }


def direction(state: State, gradient: Tensor, step: int) -> Tensor:
    """Update `state`, and return the step for one weight matrix at a learning rate of 1.

    `step` counts from 1.
    """
    grad = gradient.reshape(len(gradient), -1)
    state["mean"].lerp_(grad, 1 - MOMENTUM)
    for axis, (side, oriented) in enumerate((("in", grad), ("out", grad.T.contiguous()))):
        spread = state[f"{side}_spread"].lerp_(oriented @ oriented.T, 1 - SQUARE_DECAY)
        if step % REFRESH_STEPS == 1:
            # One round of power iteration keeps the basis, and so `square`, in a stable order.
            product = spread @ state[f"{side}_basis"]
            order = (product * state[f"{side}_basis"]).sum(0).argsort(descending=True, stable=True)
            state["square"] = state["square"].index_select(axis, order)
            state[f"{side}_basis"] = torch.linalg.qr(product[:, order]).Q
    left, right = state["in_basis"], state["out_basis"]
    state["square"].lerp_((left.T @ grad @ right).square(), 1 - SQUARE_DECAY)
    scale = (state["square"] / (1 - SQUARE_DECAY**step)).sqrt() + 1e-9
    update: Tensor = left @ (left.T @ state["mean"] @ right / scale).clamp(-3, 3) @ right.T
    return update.reshape(gradient.shape)
