// The queue is found by time: only due chats and open runs have these properties.
CREATE INDEX chat_due IF NOT EXISTS FOR (n:Chat) ON (n.dueAt);
CREATE INDEX extraction_run_available IF NOT EXISTS FOR (n:ExtractionRun) ON (n.availableAt);
CREATE INDEX extraction_run_status IF NOT EXISTS FOR (n:ExtractionRun) ON (n.workspace, n.status, n.id);
// Terms are made in Python, so the analyzer only splits them. The workspace is filtered inside the
// index, where another's many matches cannot crowd this one's out.
CREATE FULLTEXT INDEX proposition_terms IF NOT EXISTS
FOR ()-[r:NAMES]-() ON EACH [r.terms, r.workspace]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
