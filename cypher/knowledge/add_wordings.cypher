// Lets a statement or an alias find its proposition again. A wording is keyed by its hash, and
// the statement's own also carries the proposition's search terms.
UNWIND $wordings AS row
MATCH (p:Proposition|Absorbed {workspace: $workspace, id: row.propositionId})
MERGE (w:Wording {workspace: $workspace, id: row.id}) ON CREATE SET w.name = 'Wording'
CREATE (w)-[:NAMES {workspace: $workspace, alias: row.alias, terms: row.terms}]->(p)
