"""A kernel inside bubblewrap: no network, and only the system's, Python's and students' files."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import zmq
import zmq.asyncio
from jupyter_client.manager import AsyncKernelManager

import trees
import trees_course
from instructor import COURSE

GIGABYTES = 4  # of memory, for each process
PROCESSES = 64  # threads count too, and the kernel has about ten
MEGABYTES = 100  # in /tmp, in /dev/shm, and in one message to the marker
NOBODY = 65534
SYSTEM = [
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/fonts",
    "/etc/ld.so.cache",
    "/var/cache/fontconfig",
]


def command(*shared: str) -> list[str]:
    """What to put before a command to run it in the sandbox. It may write to `shared` too."""
    size = str(MEGABYTES * 2**20)
    words = ["bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
    words += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
    words += ["--size", size, "--tmpfs", "/tmp", "--size", size, "--tmpfs", "/dev/shm"]
    words += [*_mounts(shared), "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]
    words += ["--clearenv", "env", "HOME=/tmp", "PATH=/usr/bin:/bin", "LANG=C.UTF-8"]
    words += [f"PYTHONPATH={Path(trees.__file__).parent.parent}"]  # the marker's own copy
    words += ["OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "prlimit", f"--nproc={PROCESSES}"]
    words += [f"--as={GIGABYTES * 2**30}", f"--fsize={size}", "--core=0"]
    return [*_as_nobody(shared), *words] if sys.platform == "linux" and os.getuid() == 0 else words


def _as_nobody(shared: tuple[str, ...]) -> list[str]:
    """Linux does not limit the processes of root, so root first becomes another user."""
    # --die-with-parent does not reach across a change of user, but a namespace ends as a whole.
    words = ["setpriv", "--pdeathsig", "KILL", "unshare", "--pid", "--kill-child", "--mount-proc"]
    words += ["bwrap", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    words += ["--bind", "/proc", "/proc", "--dev", "/dev", "--dir", "/tmp", *_mounts(shared)]
    return [*words, "setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]


def _mounts(shared: tuple[str, ...]) -> list[str]:
    python = {sys.prefix, sys.base_prefix, str(Path(sys.executable).resolve().parent.parent)}
    course = [*trees.__path__, *trees_course.__path__, str(COURSE / "notebooks" / "data")]
    words = []
    for folder in [*SYSTEM, *sorted(python), *course, *shared]:
        kind = "--bind" if folder in shared else "--ro-bind-try"
        words += ["--dir", os.path.dirname(folder), kind, folder, folder]
    return words


def fault() -> str:
    """Why the sandbox does not work here, or "" if it does."""
    try:
        trial = [*command(), sys.executable, "-c", "import trees_course"]
        subprocess.run(trial, check=True, capture_output=True, text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        return f"The sandbox did not start: {str(getattr(error, 'stderr', error)).strip()}"
    return ""


class Kernel(AsyncKernelManager):
    """A kernel with the marker's own rights."""

    def client(self, **options: Any) -> Any:
        context = zmq.asyncio.Context()
        context.setsockopt(zmq.MAXMSGSIZE, MEGABYTES * 2**20)
        client = super().client(**options, context=context)
        client._created_context = True  # so that the client closes it
        return client

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        """Keep the kernel's banner, and whatever a notebook writes, off the marker's terminal."""
        await super().start_kernel(**options, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def seal(self) -> None:
        """Called once the kernel answers, and before it runs any of the student's code."""


class SandboxedKernel(Kernel):
    """With no network, the kernel talks through sockets in a folder of its own."""

    def __init__(self, **options: Any) -> None:
        self.private = TemporaryDirectory()
        self.folder = Path(self.private.name, "kernel")
        self.folder.mkdir()
        files = {"ip": f"{self.folder}/ipc", "connection_file": f"{self.folder}/k.json"}
        super().__init__(**options, **files, transport="ipc")

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        if os.getuid() == 0:
            for path in self.folder, *self.folder.iterdir():
                os.chown(path, NOBODY, NOBODY)
        return command(str(self.folder)) + super().format_kernel_cmd(extra_arguments)

    def seal(self) -> None:
        """Delete the folder. Its sockets stay connected, but nothing can be written there."""
        self.private.cleanup()
