// Every phase graph's id.
MATCH (p:PhaseGraph {workspace: $workspace}) WHERE p.id IS NOT NULL
RETURN collect(p.id)
