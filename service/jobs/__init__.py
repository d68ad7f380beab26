"""Durable execution: a job starts in its request, and continues in attempts on workers."""
