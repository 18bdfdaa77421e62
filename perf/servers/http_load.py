#!/usr/bin/env python3
"""Load a web server with wrk, a round for each line of input. After each, digest its answers to the same requests."""
import argparse
import hashlib
import json
import re
import ssl
import subprocess
import sys
import urllib.request
from pathlib import Path

ROUND_SECONDS = 3
MILLISECONDS = {"us": 0.001, "ms": 1, "s": 1000}


def digest(base: str, paths: list[str], context: ssl.SSLContext) -> str:
    answers = (urllib.request.urlopen(base + path, context=context, timeout=60).read() for path in paths)
    return hashlib.sha256(b"".join(answers)).hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", help="the server's URL")
    parser.add_argument("paths", type=Path, help="a file with the paths to ask for")
    parser.add_argument("--certificate", help="the server's, for TLS")
    args = parser.parse_args()
    context = ssl.create_default_context(cafile=args.certificate)
    command = ["wrk", "-t1", "-c16", f"-d{ROUND_SECONDS}s", "--timeout", "60s", "--latency",
               "-s", Path(__file__).with_name("paths.lua"), args.base, "--", args.paths]
    for _ in sys.stdin:
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        if "Non-2xx" in report or "Socket errors" in report:
            raise SystemExit(report)
        p99, unit = re.findall(r"99%\s+([\d.]+)(\w+)", report)[0]
        figures = {"per_second": float(re.findall(r"Requests/sec:\s+(\S+)", report)[0]),
                   "requests": int(re.findall(r"(\d+) requests in", report)[0]),
                   "p99_ms": float(p99) * MILLISECONDS[unit],
                   "checksum": digest(args.base, args.paths.read_text().split(), context)}
        print("round", json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
