// For each chat, a page of the propositions that it gave.
UNWIND $ids AS id
MATCH (chat:Chat {workspace: $workspace, id: id})
WITH id, COLLECT { MATCH (chat)-[:GAVE]->(p:Proposition) RETURN p ORDER BY p.id } AS found
RETURN collect({
  id: id, total: size(found),
  rows: [p IN [p IN found WHERE [p.id] > $after][..$limit] | [[p.id], p {.*}]]
})
