// Marks learners as changed, which is what subscribers watch.
UNWIND $ids AS id
MATCH (l:Learner {workspace: $workspace, id: id})
SET l.revision = l.revision + 1
