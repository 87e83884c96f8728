// Lets an erased learner's id be used again, and counts what it deleted.
MATCH (e:Erasure {workspace: $workspace, id: $hash})
DELETE e
RETURN count(*)
