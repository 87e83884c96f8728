"""Running an operation, and stopping it once its answer grows too large."""

from collections.abc import Sized
from typing import Any

from graphql import ExecutionResult, GraphQLError, OperationType
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from epigraph.core.limits import too_large

# An answer can be huge with few objects, by aliases, long lists of scalars or long texts.
_VALUES_PER_OBJECT = 20
_CHARACTERS_PER_VALUE = 50


class CountingExecutor(StrawberryGraphQLCoreExecutionContext):
    """Counts where graphql-core already makes a call, so no resolver is wrapped."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._limit: int = self.context_value.settings.max_built_objects
        self._objects_left: int = self._limit + 1  # The root is not one of them.
        self._values_left: int = self._limit * _VALUES_PER_OBJECT
        self._overflow: GraphQLError | None = None

    def execute_fields(
        self, parent_type: Any, source: Any, path: Any, fields: Any, position: Any
    ) -> Any:
        self._objects_left -= 1
        self._values_left -= len(fields)
        if self._objects_left < 0 or self._values_left < 0:
            raise self._overflowed(path)
        return super().execute_fields(parent_type, source, path, fields, position)

    def complete_list_value(
        self, list_type: Any, details: Any, info: Any, path: Any, items: Any, position: Any
    ) -> Any:
        self.count_values(len(items) if isinstance(items, Sized) else 0, path)
        return super().complete_list_value(list_type, details, info, path, items, position)

    def count_values(self, count: int, path: Any) -> None:
        self._values_left -= count
        if self._values_left < 0:
            raise self._overflowed(path)

    def is_surely_small(self, json: bytes) -> bool:
        """Whether an answer that was built uncounted is within the limits, by a generous count."""
        return json.count(b"{") <= self._objects_left and len(json) <= self._values_left

    def complete_leaf_value(self, leaf_type: Any, value: Any) -> Any:  # type: ignore[override]
        if type(value) is str and len(value) > _CHARACTERS_PER_VALUE:
            self._values_left -= len(value) // _CHARACTERS_PER_VALUE
            if self._values_left < 0:
                raise self._overflowed(None)
        return _complete_leaf_value(leaf_type, value)

    def handle_field_error(self, *arguments: Any) -> None:
        """An overflow passes every nullable field, which cancels all that is still under way."""
        if self._overflow:
            raise self._overflow.with_traceback(None)
        super().handle_field_error(*arguments)

    def build_response(self, data: dict[str, Any] | None) -> Any:
        response = super().build_response(data)
        return ExecutionResult(None, [self._overflow]) if self._overflow else response

    def release(self) -> None:
        """Breaks the cycles that would keep a request's values until the collector came by."""
        self.async_helpers = None  # type: ignore[assignment]
        self.context_value.forget()

    def _overflowed(self, path: Any) -> GraphQLError:
        if self._overflow is None:
            what = "The answer has too many objects"
            if self._objects_left >= 0:
                what = "The answer has more values and text than that many objects may hold"
            advice = "Ask for smaller pages or fewer fields."
            if self.operation.operation is OperationType.MUTATION:
                advice += " What the mutation had written stays written."
            cause = too_large(what, self._limit, "max-built-objects", advice)
            steps = path.as_list() if path else None
            self._overflow = GraphQLError(str(cause), path=steps, original_error=cause)
        return self._overflow


_complete_leaf_value = StrawberryGraphQLCoreExecutionContext.complete_leaf_value
