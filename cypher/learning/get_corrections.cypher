// The standing truths that break each misconception, with whatever is not curated about each.
UNWIND $ids AS id
MATCH (:Proposition {workspace: $workspace, id: id})<-[r:BREAKS]-(truth {kind: 'TRUTH'})
WHERE truth.state <> 'CONTRADICTED' AND NOT coalesce(truth.retired, false)
RETURN collect([id, truth.id, [item IN [r, truth] WHERE NOT item.curated | item.id]])
