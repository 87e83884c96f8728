// Writes learners' cached progress, and marks them as changed. A tally of null is removed.
UNWIND $learners AS row
MATCH (l:Learner {workspace: $workspace, id: row.id})
SET l.progress = row.summary, l.revision = l.revision + 1
WITH l, row
UNWIND row.tallies AS cell
MATCH (p:Proposition {workspace: $workspace, id: cell[0]})
MERGE (l)-[stands:STANDS]->(p)
SET stands.tally = cell[1], stands.level = cell[2]
WITH stands WHERE stands.tally IS NULL
DELETE stands
