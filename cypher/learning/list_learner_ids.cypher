// Every learner, for a check of the whole workspace.
MATCH (l:Learner {workspace: $workspace}) WHERE l.id IS NOT NULL
RETURN collect(l.id)
