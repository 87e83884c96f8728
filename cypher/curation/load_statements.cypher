// Every proposition that is not ruled out, as [id, kind, statement, curated]. A misconception is
// meant to be false, so a contradicted one stays.
MATCH (p:Proposition {workspace: $workspace})
WHERE p.id IS NOT NULL AND (p.state <> 'CONTRADICTED' OR p.kind = 'MISCONCEPTION')
RETURN collect([p.id, p.kind, p.statement, p.curated])
