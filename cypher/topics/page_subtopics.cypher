// For each topic, a page of those directly under it, in the order of their file.
UNWIND $ids AS id
MATCH (parent:Topic {workspace: $workspace, id: id})
WITH id, COLLECT {
  MATCH (parent)<-[r:IN_TOPIC]-(t:Topic)
  RETURN [[r.position, t.id], t {.*}] ORDER BY r.position, t.id
} AS found
RETURN collect({id: id, total: size(found), rows: [row IN found WHERE row[0] > $after][..$limit]})
