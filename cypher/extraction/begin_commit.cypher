// Locks a run's learner, its chat and the run, in that order. It marks the learner as changed, and
// what the proposer saw as covered; the chat stays due if it has grown since. Returns the chat's
// epoch, which says whether it was rewritten. With no row the lease is lost: roll back.
MATCH (l:Learner {workspace: $workspace, id: $learnerId})
SET l.revision = l.revision + 1
WITH l
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
SET chat.checkpoint = $revision, chat.extractedTurns = $turns,
  chat.dueAt = CASE WHEN $revision < chat.revision THEN chat.dueAt END
WITH chat
MATCH (run:ExtractionRun {workspace: $workspace, id: $runId})
SET run.status = run.status + ''
WITH chat, run WHERE run.lease = $lease
RETURN chat.epoch
