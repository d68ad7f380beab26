"""Grades students' answers to a training problem, and generates exercises. No HTTP, no SQL."""
