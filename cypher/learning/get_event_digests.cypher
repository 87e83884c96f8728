// What each of these ids was first recorded as, if it is taken.
UNWIND $ids AS id
MATCH (e:Event {workspace: $workspace, id: id})
RETURN collect([id, e.digest])
