// Which of these ids are taken.
UNWIND $ids AS id
MATCH (e:Event {workspace: $workspace, id: id})
RETURN collect(id)
