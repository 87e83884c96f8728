// The migrations that have been applied.
MATCH (m:Migration) RETURN m.id
