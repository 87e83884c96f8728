// Takes propositions and topics out of topics, unless another curriculum lists both.
UNWIND $memberships AS row
MATCH (member:Proposition|Absorbed|Topic {workspace: $workspace, id: row.memberId})
WHERE member:Topic = row.nested
WITH row, member
MATCH (member)-[r:IN_TOPIC]->(t) WHERE t.id = row.topicId
  AND NOT EXISTS { (member)<-[:LISTS]-(other)-[:LISTS]->(t) WHERE other.id <> $curriculumId }
DELETE r
