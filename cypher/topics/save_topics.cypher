// Makes or rewords topics, as a curriculum lists them.
MATCH (c:Curriculum {workspace: $workspace, id: $curriculumId})
UNWIND $topics AS row
MERGE (t:Topic {workspace: $workspace, id: row.id})
SET t += row
MERGE (t)<-[:LISTS]-(c)
