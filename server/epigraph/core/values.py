"""The base of every domain type, and instants."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Frozen(BaseModel):
    """Immutable. Fields are snake_case in Python and camelCase in JSON and in Neo4j."""

    model_config = ConfigDict(
        frozen=True,
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        use_attribute_docstrings=True,
    )


def to_utc(moment: datetime) -> datetime:
    """The Neo4j driver mangles named zones, so every instant is UTC before it travels."""
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        raise ValueError("the time is out of range") from None


Instant = Annotated[AwareDatetime, AfterValidator(to_utc)]


def now() -> datetime:
    return datetime.now(UTC)
