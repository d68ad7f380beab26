"""Each module's `run_benchmark(context)` verifies results, times them, and yields Markdown."""
