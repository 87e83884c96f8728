// Deletes some former links, and adds or updates others.
CALL () {
  UNWIND $goneIds AS id
  MATCH (link:FormerLink {workspace: $workspace, id: id})
  DETACH DELETE link
}
UNWIND $links AS row
MATCH (source:Proposition|Absorbed {workspace: $workspace, id: row.source})
MATCH (target:Proposition|Absorbed {workspace: $workspace, id: row.target})
MERGE (link:FormerLink {workspace: $workspace, id: row.id})
SET link += row {.type, .curated, .status, .reason, name: row.type}
MERGE (link)-[:WAS_FROM]->(source)
MERGE (link)-[:WAS_TO]->(target)
