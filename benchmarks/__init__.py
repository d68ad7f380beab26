"""Benchmarks of the service against its peers. See `benchmarks/run --help`."""
