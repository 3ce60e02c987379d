"""Makes the processes that a test starts see an older kernel, or a file system without locks."""

import ctypes
import errno
import functools
import os
import platform
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

# Calls are numbered in the order of their arrival. This is finit_module, the last of Linux 3.10.
LAST_OLD_CALL = {"x86_64": 313, "aarch64": 273}.get(platform.machine())
CLONE3 = 435

needs_call_numbers = unittest.skipUnless(LAST_OLD_CALL, "system calls are numbered otherwise here")


def refuse_recent_calls(error, error_of_clone3=errno.ENOSYS):
    """For `preexec_fn`. Only after ENOSYS does glibc start a thread without clone3."""
    load, if_equal, if_above, answer = 0x20, 0x15, 0x25, 0x06
    fail, allow = 0x50000, 0x7FFF0000
    rules = [
        (load, 0, 0, 0),
        (if_equal, 0, 1, CLONE3),
        (answer, 0, 0, fail | error_of_clone3),
        (if_above, 0, 1, LAST_OLD_CALL),
        (answer, 0, 0, fail | error),
        (answer, 0, 0, allow),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *rule) for rule in rules))
    program = struct.pack("HP", len(rules), ctypes.addressof(code))
    set_no_new_privileges, set_seccomp, by_filter = 38, 22, 2
    prctl = ctypes.CDLL(None).prctl
    assert prctl(set_no_new_privileges, *map(ctypes.c_ulong, (1, 0, 0, 0))) == 0
    assert prctl(set_seccomp, ctypes.c_ulong(by_filter), program) == 0


@functools.cache
def shim_folder():
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(shim_folder.cache_clear)
    unittest.addModuleCleanup(folder.cleanup)
    source = Path(__file__).with_name("restricted.c")
    command = [os.environ.get("CC", "cc"), "-shared", "-fPIC", "-o", "shim.so", source, "-ldl"]
    subprocess.run(command, cwd=folder.name, check=True)
    return folder.name


def with_shim(**variables):
    """The variables that `restricted.c` reads, and those that load it."""
    return {
        "LD_PRELOAD": f"{shim_folder()}/shim.so",
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        **{name: str(value) for name, value in variables.items()},
    }


def without_locks(folder, error=errno.ENOSYS):
    return with_shim(NO_LOCKS_IN=folder.resolve(), NO_LOCKS_ERROR=error)
