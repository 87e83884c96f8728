// Restored keys are marked until the restore is whole, so that undoing it spares the others.
MATCH (k:Key {workspace: $workspace}) WHERE k.id IS NOT NULL
REMOVE k.restoredBy
