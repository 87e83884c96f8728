// Everything that is on every learner's map.
MATCH (p:Proposition {workspace: $workspace}) WHERE p.id IS NOT NULL AND p.curated
RETURN collect(p.id)
