"""What each learner has shown."""
