"""`edgedial run` as a systemd service, with a real notify socket."""

import os
import re
import shutil
import signal
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import ROOT, clip, first, json_lines, needs, pcm, shown, silence, waited

from edgedial import Client, Ended, Plan, load_domain


def test_ready_only_once_sound_flows_and_a_clean_stop(start):
    service = start("--input", "-")
    waited(lambda: "WATCHDOG=1" in service.notices)
    assert "READY=1" not in service.notices
    service.hear(silence(0.1))
    assert stat.S_IMODE(service.ready().path.stat().st_mode) == 0o660
    with Client(service.path) as robot, ThreadPoolExecutor() as pool:
        result = pool.submit(robot.listen)
        service.process.terminate()
        assert (result.result(), service.process.wait(10)) == (Ended("closed"), 0)
    assert "STOPPING=1" in service.notices and not service.path.exists()


def test_reload_and_a_bad_file_and_a_stuck_loop(start, tmp_path):
    domain, text = tmp_path / "menu.yaml", load_domain("cafe").path.read_text()
    domain.write_text(text)
    service, events = start("--input", "-", "--domain", domain), []
    service.hear(silence(0.1))

    def reloaded():
        service.notices.clear()
        service.process.send_signal(signal.SIGHUP)
        waited(lambda: {"RELOADING=1", "READY=1"} <= set(service.notices))

    with Client(service.ready().path, events.append) as robot:
        for written in text.replace("- muffin", "- scone"), "tasks: [":
            domain.write_text(written)
            reloaded()
            events.clear()
            robot.text("a scone")
            assert shown(first(events, Plan).steps) == "order(item=scone, quantity=1)"
    waited(lambda: any("menu.yaml:1" in line for line in service.log))
    # Opening a pipe that nobody writes to blocks for ever. The socket's thread must not feed the watchdog.
    domain.unlink()
    os.mkfifo(domain)
    service.notices.clear()
    service.process.send_signal(signal.SIGHUP)
    waited(lambda: "RELOADING=1" in service.notices)
    pings = service.notices.count("WATCHDOG=1")
    with Client(service.path) as robot:
        time.sleep(0.6)
        assert robot.missed() and service.notices.count("WATCHDOG=1") == pings


def test_a_reload_keeps_the_lists_that_the_program_has_set(start):
    service, events = start("--input", "-", "--domain", "cafe"), []
    service.hear(silence(0.1))
    with Client(service.ready().path, events.append) as robot:
        robot.set_lists(item=["scone"])
        service.process.send_signal(signal.SIGHUP)
        waited(lambda: any("Reloaded" in line for line in service.log))
        robot.text("a scone")
        assert shown(first(events, Plan).steps) == "order(item=scone, quantity=1)"


@needs(shutil.which("strace"))
@pytest.mark.parametrize("domain", ["home", "concierge"])
def test_a_whole_run_touches_no_network(ears, socket_path, tmp_path, domain):
    watch = ["strace", "-f", "-qq", "-e", "trace=socket,connect,sendto", "-o", tmp_path / "calls"]
    run = ["-m", "edgedial", "run", "--json", "--domain", domain, "--socket", socket_path, "--input", "-"]
    done = subprocess.run([*watch, sys.executable, *run], input=pcm(clip("stop")), capture_output=True, check=True)
    assert {"event": "stop"} in json_lines(done.stdout)
    assert set(re.findall(r"AF_\w+", (tmp_path / "calls").read_text())) == {"AF_UNIX"}


@needs(shutil.which("systemd-analyze"))
@pytest.mark.parametrize(("unit", "scope"), [("edgedial.service", "--system"), ("user/edgedial.service", "--user")])
def test_the_units_verify_and_the_system_unit_is_hardened(tmp_path, unit, scope):
    copy = shutil.copy(ROOT / "systemd" / unit, tmp_path)
    env = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}
    done = subprocess.run(["systemd-analyze", scope, "verify", copy], capture_output=True, text=True, env=env)
    assert (done.returncode, done.stderr) == (0, "")
    if scope == "--system":
        subprocess.run(["systemd-analyze", "security", "--offline=true", "--threshold=25", copy], check=True)
