"""For Spark's TRANSFORM: takes a fleet file's path and content in hex on each line, and writes its rows."""

import json
import sys

from sessionmart_csv.layouts import FLEET_FILES
from sessionmart_csv.relation import rows_of

for line in sys.stdin:
    path, content = map(bytes.fromhex, line.split("\t"))
    for row in rows_of(path.decode(), content, FLEET_FILES):
        print(json.dumps(row, default=str).encode().hex())
