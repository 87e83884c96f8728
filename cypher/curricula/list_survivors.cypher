// Each proposition that has been unified into another, with the one that it now stands for.
MATCH (p:Absorbed {workspace: $workspace}) WHERE p.id IS NOT NULL
MATCH (p)-[:UNIFIED_INTO]->+(survivor:Proposition)
RETURN collect([p.id, survivor.id])
