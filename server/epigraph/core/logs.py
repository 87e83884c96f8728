"""Logging that keeps learners' words out."""

import logging
import traceback


def log_bug(logger: logging.Logger, error: BaseException) -> None:
    """An exception's text can quote a learner, so only debug logs have it."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Unexpected %s\n%s", type(error).__name__, frames)
    logger.debug("%s", error)
