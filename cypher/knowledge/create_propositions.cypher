// Creates propositions, each with its first transition, and its wordings as in add_wordings.
UNWIND $propositions AS row
CREATE (p:Proposition {workspace: $workspace})-[:MOVED]->(:Transition {
  workspace: $workspace, id: row.id + '#0', index: 0, name: row.state, to: row.state,
  source: $source, reason: $reason, at: datetime()
})
SET p += row {.*, wordings: null}
FOREACH (_ IN CASE WHEN row.kind = 'MISCONCEPTION' THEN [1] ELSE [] END | SET p:Misconception)
FOREACH (wording IN row.wordings |
  MERGE (w:Wording {workspace: $workspace, id: wording.id}) ON CREATE SET w.name = 'Wording'
  CREATE (w)-[:NAMES {workspace: $workspace, alias: wording.alias, terms: wording.terms}]->(p))
