"""Reading a proposal that a caller made."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from epigraph.core.errors import EpigraphError, ErrorCode, shape_problems

T = TypeVar("T", bound=BaseModel)


def parse_proposal(shape: type[T], proposal: object) -> T:
    """Takes a JSON value, or the JSON text that the caller's own model wrote."""
    try:
        if isinstance(proposal, str):
            return shape.model_validate_json(proposal)
        return shape.model_validate(proposal)
    except ValidationError as error:
        problems = shape_problems(error, ErrorCode.PROPOSAL_REJECTED, "proposal")
        raise EpigraphError.of(problems) from None
