"""Write frozen.json: the first pairings of each stratum that are declared satisfiable. Nothing is built on them."""

import json
from itertools import count
from pathlib import Path

from recipe import declared, digest, pairing

QUOTAS = {"gentle": 20, "steep": 28, "wet": 16}
FROZEN = Path(__file__).with_name("frozen.json")


def main() -> None:
    frozen, left = [], dict(QUOTAS)
    for number in count():
        if not any(left.values()):
            break
        if left.get(stratum := declared(case := pairing(number)) or ""):
            left[stratum] -= 1
            frozen.append({"number": number, "stratum": stratum, "digest": digest(case)})
    FROZEN.write_text("[\n" + ",\n".join(map(json.dumps, frozen)) + "\n]\n")
    print(f"Froze {len(frozen)} of the first {number} pairings.")


if __name__ == "__main__":
    main()
