// What worded these is gone, so their words may be those of whoever is erased next.
UNWIND $ids AS id
MATCH (p:Proposition|Absorbed {workspace: $workspace, id: id})
SET p.authorErased = true
