// The latest version of every recognizer.
MATCH (r:Recognizer {workspace: $workspace})-[:HAS_VERSION]->(v {number: r.version})
WHERE r.id IS NOT NULL
RETURN collect({id: r.id, version: v.number, teachingSetId: v.teachingSetId, teachingSet: v.teachingSet,
  taughtAt: toString(v.taughtAt)})
