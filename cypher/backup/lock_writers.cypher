// Takes the locks of the writers that hold neither the workspace's nor a learner's.
MATCH (n:Chat|Situation {workspace: $workspace}) WHERE n.id IS NOT NULL
WITH n ORDER BY n.id
SET n.revision = n.revision + 0
