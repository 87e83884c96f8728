// The depth of the queue, over every workspace: chats that are due a run, and open runs by status.
RETURN {
  due: COUNT { MATCH (chat:Chat) WHERE chat.dueAt IS NOT NULL },
  queued: COUNT { MATCH (run:ExtractionRun) WHERE run.availableAt IS NOT NULL AND run.status = 'QUEUED' },
  running: COUNT { MATCH (run:ExtractionRun) WHERE run.availableAt IS NOT NULL AND run.status = 'RUNNING' }
}
