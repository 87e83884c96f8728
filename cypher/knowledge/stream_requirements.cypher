// Every active REQUIRES link between propositions, as `list_requirements_below` gives them.
MATCH (source:Proposition {workspace: $workspace}) WHERE source.id IS NOT NULL
MATCH (source)-[r:REQUIRES]->(target)
RETURN [source.id, target.id, CASE WHEN NOT r.curated THEN
  COUNT { (:Link {workspace: $workspace, id: r.id})<-[:GAVE]-() }
END]
