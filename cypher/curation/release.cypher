// Puts an absorbed proposition back. Returns the ids of those whose state its unification set last.
MATCH (p:Absorbed {workspace: $workspace, id: $id})-[into:UNIFIED_INTO]->()
WITH p, into, COLLECT {
  MATCH (p)-[:CAUSED]->(t)<-[:MOVED]-(moved:Proposition)
  WHERE t.index = COUNT { (moved)-[:MOVED]->() } - 1
  RETURN moved.id
} AS movedIds
REMOVE p:Absorbed
SET p:Proposition
FOREACH (_ IN CASE p.kind WHEN 'MISCONCEPTION' THEN [1] ELSE [] END | SET p:Misconception)
FOREACH (caused IN [(p)-[r:CAUSED]->() | r] | DELETE caused)
DELETE into
RETURN movedIds
