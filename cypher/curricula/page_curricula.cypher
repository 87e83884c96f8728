// A page of the imported curricula, by id.
MATCH (c:Curriculum {workspace: $workspace}) WHERE c.id IS NOT NULL
WITH c ORDER BY c.id
WITH collect(c) AS found
RETURN {
  total: size(found),
  rows: [c IN [c IN found WHERE [c.id] > $after][..$limit] |
    [[c.id], c {.*, propositionCount: COUNT { (c)-[:LISTS]->(:Proposition) }}]]
}
