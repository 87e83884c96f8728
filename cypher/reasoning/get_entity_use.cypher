// An entity's kind, and whether any graph cites it.
MATCH (e:Entity {workspace: $workspace, id: $id})
RETURN {kind: e.kind, cited: EXISTS { (e)<-[:CITES]-() }}
