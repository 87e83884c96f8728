// The current phase graph's id, if there is one.
MATCH (p:PhaseGraph {workspace: $workspace}) WHERE p.id IS NOT NULL AND p.current
RETURN p.id
