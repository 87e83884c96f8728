// Every proposition that is not ruled out, as [id, kind, statement, curated]. A misconception is
// meant to be false, so a contradicted one stays. A retired one stays for the sake of its events.
MATCH (p:Proposition {workspace: $workspace})
WHERE p.id IS NOT NULL AND (p.state <> 'CONTRADICTED' OR p.kind = 'MISCONCEPTION')
WITH p, coalesce(p.retired, false) AS retired WHERE NOT retired OR EXISTS { (p)<-[:ABOUT]-() }
RETURN collect([p.id, p.kind, p.statement, p.curated AND NOT retired])
