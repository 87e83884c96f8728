// The reason why two propositions were kept apart quotes their words.
UNWIND $ids AS id
MATCH (:Proposition|Absorbed {workspace: $workspace, id: id})-[likeness:RESEMBLES]-()
WITH DISTINCT likeness
DELETE likeness
