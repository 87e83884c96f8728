// Each version that these recognitions tried, with those that tried it.
UNWIND $ids AS id
MATCH (:Recognition {workspace: $workspace, id: id})-[:TRIED]->(v)<-[:HAS_VERSION]-(r)
WITH r, v, collect(id) AS ids
RETURN collect([ids, {id: r.id, version: v.number, teachingSetId: v.teachingSetId, teachingSet: v.teachingSet,
  taughtAt: toString(v.taughtAt)}])
