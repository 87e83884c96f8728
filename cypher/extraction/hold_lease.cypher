// Locks a run and, if the lease is still this holder's, extends it.
MATCH (run:ExtractionRun {workspace: $workspace, id: $id})
SET run.status = run.status + ''
WITH run WHERE run.lease = $lease
SET run.availableAt = datetime() + duration({milliseconds: $millis})
RETURN true
