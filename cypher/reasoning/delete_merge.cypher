// Deletes a merge with its resolutions and their notes.
MATCH (:Merge {workspace: $workspace, id: $id})-[:SETTLED|FOLLOWED*0..2]->(part)
DETACH DELETE part
