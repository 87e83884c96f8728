from epigraph.core.values import Frozen


class Fit(Frozen):
    """How a fit went."""

    kept: bool
    """Whether it beat the weights in use, and replaced them."""
    answer_count: int
    learner_count: int
    held_out_auc: float | None
    held_out_log_loss: float
    previous_log_loss: float
