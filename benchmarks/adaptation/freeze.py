"""Writes frozen.json: the first supported pairings of land and building in each stratum. Nothing is built here."""

import json
from itertools import count
from pathlib import Path

from recipe import digest, pairing, stratum_of

#: How many pairings of each stratum are frozen.
QUOTAS = {"gentle": 20, "steep": 28, "wet": 16}
FROZEN = Path(__file__).with_name("frozen.json")


def main() -> None:
    frozen = []
    left = dict(QUOTAS)
    for number in count():
        if not any(left.values()):
            break
        case = pairing(number)
        stratum = stratum_of(case)
        if stratum and left[stratum]:
            left[stratum] -= 1
            frozen.append({"number": number, "stratum": stratum, "digest": digest(case)})
    FROZEN.write_text("[\n" + ",\n".join(map(json.dumps, frozen)) + "\n]\n")
    print(f"Froze {len(frozen)} of the first {number} pairings.")


if __name__ == "__main__":
    main()
