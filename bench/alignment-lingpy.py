"""Aligns the sets on standard input with LingPy's SCA method at its default settings, for bench/alignment.ts."""

import json
import sys

import lingpy

sets = json.load(sys.stdin)
answer = {"version": lingpy.__version__, "methods": {}}
for method, call in {"progressive": "prog_align", "library": "lib_align"}.items():
    aligned = answer["methods"][method] = []
    for words in sets:
        multiple = lingpy.Multiple([list(word) for word in words])
        getattr(multiple, call)()
        aligned.append([list(row) for row in multiple.alm_matrix])
json.dump(answer, sys.stdout)
