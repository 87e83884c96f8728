// Each learner's cached progress on just some propositions.
UNWIND $learners AS row
MATCH (l:Learner {workspace: $workspace, id: row.id})
RETURN {id: row.id, summary: l.progress, given: [], tallies: COLLECT {
  UNWIND row.propositionIds AS id
  MATCH (p:Proposition {workspace: $workspace, id: id})
  WITH id, p
  MATCH (l)-[stands:STANDS]->(p)
  RETURN [id, stands.tally]
}}
