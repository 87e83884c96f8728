// Misconceptions that no standing truth breaks, less those that a curator has rejected.
MATCH (p:Proposition {workspace: $workspace})
WHERE p.id IS NOT NULL AND p.kind = 'MISCONCEPTION' AND NOT coalesce(p.retired, false)
  AND NOT EXISTS {
    (p)<-[:BREAKS]-(truth {kind: 'TRUTH'})
    WHERE truth.state <> 'CONTRADICTED' AND NOT coalesce(truth.retired, false)
  }
  AND NOT (p.state = 'CONTRADICTED'
    AND EXISTS { (p)-[:MOVED]->({source: 'review', to: 'CONTRADICTED'}) })
RETURN collect({
  propositionIds: [p.id], reason: 'No truth corrects it, so no answer can clear it.',
  chatCount: COUNT { (p)<-[:GAVE]-(:Chat) }
})
