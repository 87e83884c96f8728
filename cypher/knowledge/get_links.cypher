// Links by id, whatever their status and whoever gave them.
UNWIND $ids AS id
MATCH (source)<-[:FROM]-(link:Link {workspace: $workspace, id: id})-[:TO]->(target)
RETURN collect(link {.*, source: source.id, target: target.id})
