"""CPU and memory of `edgedial run` on the real microphone while nobody speaks. Further options go to that command."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

from command import memory_mb


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    args, options = parser.parse_known_args()
    command = [sys.executable, "-m", "edgedial", "run", "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as service:
        if not any("Listening on" in line for line in service.stderr):
            sys.exit("The service did not start. Run `edgedial doctor`.")
        time.sleep(5)  # PortAudio spins until a sound server sends its first block
        before = cpu_seconds(service.pid)
        time.sleep(args.seconds)
        share, peak = (cpu_seconds(service.pid) - before) / args.seconds, memory_mb(service.pid, "VmHWM")
        service.terminate()
    print(f"{share:.2%} of one core. Peak memory: {peak:.0f} MB.")


if __name__ == "__main__":
    main()
