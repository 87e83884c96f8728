// Adds a model call to its day, and returns the day's tokens. It has no tie to the Workspace node,
// so it never waits for that lock.
MERGE (s:Spending {workspace: $workspace, id: $day})
ON CREATE SET s.name = $day, s.calls = 0, s.tokens = 0
SET s.calls = s.calls + 1, s.tokens = s.tokens + $tokens
RETURN s.tokens
