"""Each role with each scope that a key can have."""

from dataclasses import dataclass

from tests.isolation.school import INSIDER

ROLES = ["LEARNER", "READER", "WRITER", "ADMIN"]


@dataclass(frozen=True)
class Grant:
    role: str
    scope: str | None = None
    """The argument of `keyCreate` that ties it to the insider."""

    def __str__(self):
        return f"{self.role}-{self.scope or 'all'}"

    def meets(self, role, *, whole_workspace=False):
        strong_enough = ROLES.index(self.role) >= ROLES.index(role)
        return strong_enough and not (whole_workspace and self.scope)

    async def issue(self, school):
        return await school.admin.with_key(self.role, **{self.scope: INSIDER} if self.scope else {})


GRANTS = [
    Grant(role, scope)
    for role in ROLES
    for scope in ("learnerId", "cohortId", None)
    if role != "LEARNER" or scope == "learnerId"
]
PUPIL = Grant("LEARNER", "learnerId")
TEACHER = Grant("ADMIN", "cohortId")
"""The most that a scoped key can be."""
HEAD = Grant("ADMIN")
