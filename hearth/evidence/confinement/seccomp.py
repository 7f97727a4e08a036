"""A filter of system calls, for what namespaces and resource limits leave open.

The limit on processes does not bind root, so the calls that make one are refused instead. With a single process, the
limit on its address space is a limit on the whole run, once memory that lies outside it is refused too.
"""

import errno
import struct

#: Their numbers on x86-64 and on AArch64, from the kernel's unistd headers.
_REFUSED = {
    "clone": (56, 220),
    "clone3": (435, 435),
    "fork": (57, None),
    "vfork": (58, None),
    "unshare": (272, 97),
    "socket": (41, 198),  # some families, such as vsock, belong to no network namespace
    "ptrace": (101, 117),
    "process_vm_writev": (311, 271),
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "io_uring_setup": (425, 425),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
}
#: How the kernel names each calling convention, in the order of the numbers above.
MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

# BPF operations.
_LOAD = 0x20
_IF_EQUAL = 0x15
_IF_AT_LEAST = 0x35
_RETURN = 0x06
# Offsets in the kernel's seccomp_data, in bytes.
_NUMBER_FIELD = 0
_CONVENTION_FIELD = 4
#: Calls from this number on use the x32 convention, which would bypass the list above.
_FIRST_X32_CALL = 0x40000000
# What the filter returns.
_ALLOW = 0x7FFF0000
_REFUSE = 0x00050000 | errno.EPERM


def filter_for(machine: str) -> bytes:
    """Return the filter as a classic BPF program.

    Each step is its operation, the steps to skip if true and if false, and an operand.
    """
    column = list(MACHINES).index(machine)
    refuse = (_RETURN, 0, 0, _REFUSE)
    steps = [(_LOAD, 0, 0, _CONVENTION_FIELD), (_IF_EQUAL, 1, 0, MACHINES[machine]), refuse]
    steps += [(_LOAD, 0, 0, _NUMBER_FIELD), (_IF_AT_LEAST, 0, 1, _FIRST_X32_CALL), refuse]
    for numbers in _REFUSED.values():
        if (number := numbers[column]) is not None:
            steps += [(_IF_EQUAL, 0, 1, number), refuse]
    return b"".join(struct.pack("=HBBI", *step) for step in [*steps, (_RETURN, 0, 0, _ALLOW)])
