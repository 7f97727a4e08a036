"""Advice for when bubblewrap does not start, chosen by its error message."""

_TOO_OLD = """\
this bubblewrap is older than 0.7, and so cannot limit the size of the scratch folder. Ubuntu 22.04 has 0.6.1.
Put a newer one first on the PATH, such as conda-forge's:
  micromamba create -p ~/bubblewrap -c conda-forge bubblewrap
  export PATH=~/bubblewrap/bin:$PATH"""

_APPARMOR = """\
bubblewrap has no rights in its user namespace. On Ubuntu 24.04 and later, AppArmor withholds them until a profile
allows them. As root, save this line as /etc/apparmor.d/bwrap:
  abi <abi/4.0>, profile bwrap "{program}" flags=(unconfined) {{ userns, }}
and load it:
  sudo apparmor_parser -r /etc/apparmor.d/bwrap"""

_NO_NAMESPACES = """\
bubblewrap may not make a user namespace. On a host, allow them with whichever of these is now 0:
  sudo sysctl user.max_user_namespaces=15000
  sudo sysctl kernel.unprivileged_userns_clone=1
In a container, its seccomp and AppArmor profiles must allow them."""

#: Words in bubblewrap's error, in lower case. They are from its source, versions 0.6 to 0.11.
_ADVICE = {
    "unknown option --size": _TOO_OLD,
    "setting up uid map": _APPARMOR,
    "setting up gid map": _APPARMOR,
    "failed rtm_newaddr": _APPARMOR,
    "new namespace": _NO_NAMESPACES,
}


def with_advice(error: str, program: str) -> str:
    """Return bubblewrap's error, preceded by its cause and fix if known. `program` is bubblewrap's real path."""
    for words, advice in _ADVICE.items():
        if words in error.lower():
            return f"{advice.format(program=program)}\nIt printed: {error}"
    return error
