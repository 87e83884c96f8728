// Notes what a recognizer read a proposition as saying. A claim holds hashes, and no words.
// Read from the words of one that it absorbed, the claim is that one's, and leaves with it.
MATCH (p:Proposition {workspace: $workspace, id: $propositionId})
WITH p, COLLECT {
  MATCH (w:Wording {workspace: $workspace})-[:NAMES]->(named) WHERE w.id IN $wordingIds
  MATCH (named)-[:UNIFIED_INTO]->*(p)
  RETURN named ORDER BY named <> p, named.id
} AS worded
WITH coalesce(head(worded), p) AS stating
MERGE (c:Claim {workspace: $workspace, id: $claim.id})
ON CREATE SET c.name = 'Claim', c.shape = $claim.shape
MERGE (stating)-[:STATES]->(c)
