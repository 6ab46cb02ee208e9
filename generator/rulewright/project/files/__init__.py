"""Which of a project's files are published, and why."""
