// Recognizers and recognitions that a replay could not follow.
MATCH (r:Recognizer {workspace: $workspace})
WHERE COUNT { (r)-[:HAS_VERSION]->() } <> r.version
RETURN 'Recognizer ' + r.id + ' has lost a version.' AS fault
UNION
MATCH (v:RecognizerVersion {workspace: $workspace})
WHERE COUNT { (v)<-[:HAS_VERSION]-(:Recognizer) } <> 1
RETURN 'RecognizerVersion ' + v.id + ' has lost what it belongs to.' AS fault
UNION
MATCH (r:Recognition {workspace: $workspace})
WHERE coalesce(r.refusal, '') <> 'NO_RECOGNIZER' AND NOT EXISTS { (r)-[:TRIED]->() }
RETURN 'Recognition ' + r.id + ' has lost the recognizers that it tried.' AS fault
