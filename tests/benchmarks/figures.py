"""Timing, and putting timings into words."""

import statistics
import time


def timed(work, *args):
    start = time.perf_counter()
    result = work(*args)
    return time.perf_counter() - start, result


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def spread(seconds):
    median, high, worst = statistics.median(seconds), percentile(seconds, 0.99), max(seconds)
    return (
        f"median {median * 1000:.1f} ms, 99% {high * 1000:.0f} ms, worst {worst * 1000:.0f} ms ({len(seconds)} times)"
    )


def show(name, figure):
    print(f"  {name:46} {figure}", flush=True)
