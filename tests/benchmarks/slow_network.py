"""Throttles at the host, because a browser's own throttling does not apply to its workers."""

import threading
import time

PACKET_BYTES = 16_384


class SlowNetwork:
    """All of a host's responses share its bandwidth."""

    def __init__(self, bits_per_second, latency):
        self.bytes_per_second = bits_per_second / 8
        self.latency = latency
        self.free_at = 0.0
        self.lock = threading.Lock()

    def wait_round_trip(self):
        time.sleep(self.latency)

    def stream_body(self, body):
        for start in range(0, len(body), PACKET_BYTES):
            packet = body[start : start + PACKET_BYTES]
            with self.lock:
                # A little slack, so that a late wake-up does not cost bandwidth.
                begins = max(self.free_at, time.perf_counter() - 0.005)
                arrives = self.free_at = begins + len(packet) / self.bytes_per_second
            time.sleep(max(0, arrives - time.perf_counter()))
            yield packet
