// The entities that matter most: those that the text names, then the favoured kinds, then by citations.
MATCH (e:Entity {workspace: $workspace}) WHERE e.id IS NOT NULL
WITH e, COUNT { (e)<-[:CITES]-() } AS citations
ORDER BY $text CONTAINS toLower(e.name) DESC,
  any(word IN split(toLower(e.name), ' ') WHERE size(word) > 3 AND $text CONTAINS word) DESC,
  e.kind IN $kinds DESC, $citationWeight * citations DESC, e.id
LIMIT $limit
RETURN collect(e {.*, citations: citations})
