// A page of topics by id: all of them, or those that lie under no other.
MATCH (t:Topic {workspace: $workspace})
WHERE t.id IS NOT NULL AND NOT ($topLevel AND EXISTS { (t)-[:IN_TOPIC]->() })
WITH t ORDER BY t.id
WITH collect(t) AS found
RETURN {
  total: size(found),
  rows: [t IN [t IN found WHERE [t.id] > $after][..$limit] | [[t.id], t {.*}]]
}
