// Has each chat give what its quotes back, among a proposition and its links, and their ends.
MATCH (p:Proposition {workspace: $workspace, id: $id})
UNWIND [p] + [(p)<-[:FROM|TO]-(link:Link) | link] AS backed
MATCH (backed)<-[:BACKS]-()<-[:HOLDS]-(chat)
UNWIND [backed] + [(backed)-[:FROM|TO]->(end) | end] AS given
WITH DISTINCT chat, given
WHERE NOT EXISTS { (chat)-[:GAVE]->(given) }
CREATE (chat)-[:GAVE {planned: false}]->(given)
