"""Runs LingPy's LexStat or Partial on the forms on standard input, for bench/cognates.ts."""

import json
import logging
import random
import sys
import time

import lingpy
from lingpy.compare.partial import Partial

logging.disable(logging.CRITICAL)
random.seed(1)
task = json.load(sys.stdin)
table = {0: ["doculect", "concept", "tokens"]}
for row, (language, concept, tokens) in enumerate(task["forms"], 1):
    table[row] = [f"L{language}", concept, tokens]

started = time.process_time()
if task["method"] == "lexstat":
    found = lingpy.LexStat(table)
    found.get_scorer(runs=task["runs"])
    found.cluster(method="lexstat", threshold=0.55, cluster_method="infomap", ref="found")
    answer = {"sets": [[found[row, "found"]] for row in range(1, len(table))]}
else:
    found = Partial(table)
    found.get_partial_scorer(runs=task["runs"])
    found.partial_cluster(method="lexstat", threshold=0.55, cluster_method="infomap", ref="found")
    answer = {"sets": [list(found[row, "found"]) for row in range(1, len(table))]}
json.dump({**answer, "seconds": time.process_time() - started, "version": lingpy.__version__}, sys.stdout)
