// For each id, the ids from it up to the proposition that stands for it.
UNWIND $ids AS id
MATCH (named:Proposition|Absorbed {workspace: $workspace, id: id})
MATCH up = (named)-[:UNIFIED_INTO]->*(:Proposition)
RETURN collect([id, [n IN nodes(up) | n.id]])
