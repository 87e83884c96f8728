// Records a run, and the propositions that it gave evidence to.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
CREATE (chat)-[:HAS_RUN]->(run:ExtractionRun {workspace: $workspace, name: $run.status})
SET run += $run
WITH run
UNWIND $propositionIds AS id
MATCH (p:Proposition {workspace: $workspace, id: id})
CREATE (run)-[:FOUND]->(p)
