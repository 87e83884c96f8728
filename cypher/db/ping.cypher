// Shows that the database answers.
RETURN true
