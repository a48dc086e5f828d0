"""Kernels that are forked from a process that has imported the large libraries already.

Those imports are most of a short notebook's time. The course's own packages are not among them,
so each kernel imports these afresh. The first kernel, and any in a sandbox, start as usual.
"""

import gc
import itertools
import json
import os
import signal
import subprocess
import sys
import threading
from functools import cache
from unittest.mock import patch
from uuid import uuid4

import psutil
from jupyter_client import KernelManager
from jupyter_client.launcher import launch_kernel
from jupyter_client.provisioning import local_provisioner

PLAIN = [sys.executable, "-m", "ipykernel_launcher"]
launches = itertools.count()
one_at_a_time = threading.Lock()


class Forked(psutil.Process):
    """As much of Popen as jupyter_client uses."""

    stdin = stdout = stderr = None

    def poll(self):
        return None if self.is_running() else 0


def launch(command, env=None, cwd=None, **options):
    if command[:3] != PLAIN or next(launches) == 0:
        return launch_kernel(command, env=env, cwd=cwd, **options)
    request = [command[3:], dict(env or os.environ), os.path.abspath(cwd or ".")]
    with one_at_a_time:
        print(json.dumps(request), file=server().stdin, flush=True)
        return Forked(int(server().stdout.readline()))


@cache
def server():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-P", __file__], text=True, **pipes)


def without_ports(manager, init=KernelManager.__init__, **options):
    """A port is chosen before its kernel starts, so another test may take it meanwhile."""
    init(manager, **{"transport": "ipc", "ip": f"@{uuid4()}"} | options)


def pytest_configure():
    if sys.platform == "linux":  # elsewhere, forking is unsafe or impossible
        local_provisioner.launch_kernel = launch
        KernelManager.__init__ = without_ports


def pytest_unconfigure():
    if server.cache_info().currsize:
        with server() as process:
            process.terminate()


def serve():
    """Fork a kernel for each line of input. The kernels end when this process does."""
    with patch("warnings.showwarning", lambda text, *_: sys.exit(f"A cell would show: {text}")):
        import ipykernel.debugger  # noqa: F401
        import matplotlib.figure
        import pandas
        import sklearn.ensemble  # noqa: F401
        from ipykernel.kernelapp import IPKernelApp

    pandas.options.display.max_columns = 20  # as pandas chooses when a kernel imports it
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that a kernel that ends is gone at once
    for line in sys.stdin:
        if os.fork():
            continue
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.setsid()  # before its id is known, since its whole group will be killed
        print(os.getpid(), flush=True)
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        arguments, env, cwd = json.loads(line)
        os.chdir(cwd)
        os.environ.clear()
        os.environ.update(env)
        # A kernel says this through MPLBACKEND, which matplotlib reads only as it is imported.
        matplotlib.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
        return IPKernelApp.launch_instance(arguments, parent_handle=os.getppid())


if __name__ == "__main__":
    serve()
