// The model tokens that the workspace has spent on a day.
MATCH (s:Spending {workspace: $workspace, id: $day}) RETURN s.tokens
