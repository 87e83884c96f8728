// Keeps the keyed hash that stops an erased learner from being written back.
CREATE (:Erasure {workspace: $workspace, id: $hash, name: 'An erased learner', at: datetime()})
