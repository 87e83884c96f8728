// Sets all the clashes of these propositions. A clash points from the lower id to the higher.
CALL () {
  UNWIND $ids AS id
  MATCH (:Proposition {workspace: $workspace, id: id})-[old:CLASHES]-()
  WITH DISTINCT old
  DELETE old
}
UNWIND $clashes AS row
MATCH (a:Proposition {workspace: $workspace, id: row.ends[0]})
MATCH (b:Proposition {workspace: $workspace, id: row.ends[1]})
CREATE (a)-[:CLASHES {reason: row.reason}]->(b)
