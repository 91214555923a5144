"""The `svmviz` command as a server, on a free port of the loopback interface."""

import http.client
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

# A test runner that was started in the background passes on an ignored SIGINT. A terminal does not.
COMMAND = (
    "import runpy, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
    "runpy.run_module('svmviz', run_name='__main__')"
)


def is_healthy(port):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request("GET", "/_stcore/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_ends_an_idle_server_quietly():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen(
        [sys.executable, "-c", COMMAND, "--no-browser", "--port", str(port)],
        cwd=Path(__file__).parents[1],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        try:
            deadline = time.monotonic() + 120
            while not is_healthy(port):
                assert server.poll() is None and time.monotonic() < deadline, "It did not start."
                time.sleep(0.1)
            server.send_signal(signal.SIGINT)
            output = server.communicate(timeout=120)[0]
        finally:
            server.kill()
    assert f"127.0.0.1:{port}" in output
    assert "Traceback" not in output
    assert server.returncode == 0
