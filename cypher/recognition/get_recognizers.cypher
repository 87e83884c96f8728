// The latest version of these recognizers.
UNWIND $ids AS id
MATCH (r:Recognizer {workspace: $workspace, id: id})-[:HAS_VERSION]->(v {number: r.version})
RETURN collect({id: r.id, version: v.number, teachingSetId: v.teachingSetId, teachingSet: v.teachingSet,
  taughtAt: toString(v.taughtAt)})
