// All that a curriculum listed when it was last imported, a row for each thing.
MATCH (c:Curriculum {workspace: $workspace, id: $id})-[:LISTS]->(listed)
CALL (c, listed) {
  RETURN CASE
    WHEN listed:Link THEN ['link', listed.id, head([(listed)-[:FROM]->(source) | source.id])]
    WHEN listed:Topic THEN ['topic', listed {.*}]
    ELSE ['proposition', listed.id]
  END AS row
  UNION ALL
  MATCH (listed)-[r:IN_TOPIC]->(t) WHERE c IN [(t)<-[:LISTS]-(listing) | listing]
  RETURN ['membership', listed.id, listed:Topic, t.id, r.position] AS row
}
RETURN row
