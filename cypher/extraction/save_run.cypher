// Records a run, and the propositions that it gave evidence to. While it is open, `availableAt` is
// when a worker may take it: after its back-off if it is queued, or its lease if it is running.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
MERGE (run:ExtractionRun {workspace: $workspace, id: $run.id})
MERGE (chat)-[:HAS_RUN]->(run)
SET run += $run, run.name = $run.status, run.lease = $lease,
  run.availableAt = CASE WHEN $millis IS NOT NULL THEN datetime() + duration({milliseconds: $millis}) END
WITH run
UNWIND $propositionIds AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
CREATE (run)-[:FOUND]->(p)
