"""Fail if two headers define a type of one name in one namespace: the linker would silently mix their functions."""

import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFINITION = re.compile(r"^(?:namespace ([\w:]+)|(?:struct|class|enum class) (\w+)(?: :[^{;]*)?) \{", re.MULTILINE)


def main() -> int:
    homes = defaultdict(list)
    for header in sorted((ROOT / "src").rglob("*.h")):
        namespace = ""
        for opened, name in DEFINITION.findall(header.read_text()):
            namespace = opened or namespace
            if name:
                homes[f"{namespace}::{name}"].append(str(header.relative_to(ROOT)))
    clashes = {name: headers for name, headers in homes.items() if len(headers) > 1}
    for name, headers in clashes.items():
        print(f"{name} is defined in {' and '.join(headers)}")
    return 1 if clashes else 0


if __name__ == "__main__":
    sys.exit(main())
