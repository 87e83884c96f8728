// For each run, a page of the propositions that it gave evidence to.
UNWIND $ids AS id
MATCH (run:ExtractionRun {workspace: $workspace, id: id})
WITH id, COLLECT { MATCH (run)-[:FOUND]->(p) RETURN p ORDER BY p.id } AS found
RETURN collect({
  id: id, total: size(found),
  rows: [p IN [p IN found WHERE [p.id] > $after][..$limit] | [[p.id], p {.*}]]
})
