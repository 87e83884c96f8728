// Takes back what a chat no longer backs by a quote or by its plan, and returns the ids.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
WITH chat, [(chat)-[:PLANNED]->(p) | p] AS planned,
  COLLECT { MATCH (chat)-[:HOLDS]->()-[:BACKS]->(backed) RETURN DISTINCT backed } AS quoted
WITH chat, planned, quoted, quoted + COLLECT {
  MATCH (chat)-[:GAVE {planned: true}]->(link:Link)
  WHERE all(p IN [(link)-[:FROM|TO]->(end) | end] WHERE p IN planned)
  RETURN link
} AS standing
WITH chat, planned + standing + COLLECT {
  UNWIND standing AS link MATCH (link)-[:FROM|TO]->(p) RETURN p
} AS kept
MATCH (chat)-[gave:GAVE]->(given) WHERE NOT given IN kept
DELETE gave
RETURN collect(given.id)
