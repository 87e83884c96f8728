// Ties holders that this transaction has read to each node. BACKS holds only its index key.
UNWIND $nodes AS row
MATCH (node:Proposition|Absorbed|Link|FormerLink {workspace: $workspace, id: row.id})
UNWIND row.ties AS tie
MATCH (holder) WHERE elementId(holder) = tie.holder
CREATE (holder)-[created:$(tie.type)]->(node)
SET created = CASE WHEN tie.type = 'BACKS'
  THEN {workspace: $workspace, backed: node.id, millis: holder.at.epochMillis} ELSE tie.properties END
