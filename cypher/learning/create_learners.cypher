// Creates learners on first sight. The caller holds the workspace's lock.
UNWIND $ids AS id
MERGE (l:Learner {workspace: $workspace, id: id})
ON CREATE SET l.name = id, l.revision = 0, l.createdAt = datetime()
