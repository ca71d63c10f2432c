"""The rows of the benchmark. Each module lists its own in `cases`, and does no work until then."""
