// Each [workspace, learner id] with its revision, which is null if there is no such learner.
UNWIND $learners AS key
OPTIONAL MATCH (l:Learner {workspace: key[0], id: key[1]})
RETURN collect([key[0], key[1], l.revision])
