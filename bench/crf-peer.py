"""The peer of crf.ts: reads features and labels as JSON, and writes CRFsuite's loss and its labels for the asked words."""
import json
import sys
import tempfile
from pathlib import Path

import pycrfsuite

task = json.load(sys.stdin)
trainer = pycrfsuite.Trainer("lbfgs", verbose=False)
for features, labels in task["train"]:
    trainer.append(features, labels)
# It stops by the same rule as Urform.
trainer.set_params({"c1": 0, "c2": task["l2"], "max_iterations": task["iterations"], "period": 5, "delta": 1e-4})

with tempfile.TemporaryDirectory() as folder:
    path = str(Path(folder) / "model")
    trainer.train(path)
    tagger = pycrfsuite.Tagger()
    with tagger.open(path):
        labels = [tagger.tag(features) for features in task["asked"]]

log = trainer.logparser
json.dump({"loss": log.last_iteration["loss"], "size": log.featgen_num_features, "labels": labels}, sys.stdout)
