// Lets a statement or an alias find its proposition again. A wording is keyed by its hash, and
// the statement's own also carries the proposition's search terms.
UNWIND $propositions AS row
MATCH (p:Proposition|Absorbed {workspace: $workspace, id: row.id})
UNWIND row.wordings AS wording
MERGE (w:Wording {workspace: $workspace, id: wording.id}) ON CREATE SET w.name = 'Wording'
CREATE (w)-[:NAMES {workspace: $workspace, alias: wording.alias, terms: wording.terms}]->(p)
