// Makes one phase graph current, or with a null id none.
MATCH (p:PhaseGraph {workspace: $workspace}) WHERE p.id IS NOT NULL
SET p.current = coalesce(p.id = $id, false)
