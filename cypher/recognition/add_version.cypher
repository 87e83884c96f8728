// Makes a version a recognizer's latest. The caller holds the workspace's lock.
MERGE (r:Recognizer {workspace: $workspace, id: $recognizer.id})
SET r.name = $name, r.version = $recognizer.version
CREATE (r)-[:HAS_VERSION]->(:RecognizerVersion {
  workspace: $workspace, id: $versionId, name: 'Version ' + toString($recognizer.version),
  number: $recognizer.version, teachingSetId: $recognizer.teachingSetId,
  teachingSet: $recognizer.teachingSet, taughtAt: $recognizer.taughtAt
})
