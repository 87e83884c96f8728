// Quotes that do not slice back out of their turn.
MATCH (q:Quote {workspace: $workspace}) WHERE q.id IS NOT NULL AND q.start IS NOT NULL
  AND NOT EXISTS {
    (q)-[:IN_TURN]->(t:Turn) WHERE substring(t.text, q.start, q.end - q.start) = q.text
  }
RETURN 'Quote ' + q.id + ' does not slice back out of its turn.'
