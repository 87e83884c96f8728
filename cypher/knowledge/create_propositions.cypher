// Creates propositions, each with its first transition.
UNWIND $propositions AS row
CREATE (p:Proposition {workspace: $workspace})-[:MOVED]->(:Transition {
  workspace: $workspace, id: row.id + '#0', index: 0, name: row.state, to: row.state,
  source: $source, reason: $reason, at: datetime()
})
SET p += row
WITH p WHERE p.kind = 'MISCONCEPTION'
SET p:Misconception
