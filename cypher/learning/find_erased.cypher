// Those of these hashes that belong to an erased learner.
UNWIND $hashes AS hash
MATCH (:Erasure {workspace: $workspace, id: hash})
RETURN collect(hash)
