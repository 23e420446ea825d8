"""The peer of lingrex.ts: reads folds as JSON, and writes what each of LingRex's classifiers reconstructs."""
import json
import logging
import sys
from functools import partial

from lingrex.reconstruct import CorPaRClassifier, PatternReconstructor, transform_alignment
from sklearn.svm import SVC

logging.disable(logging.CRITICAL)

# Two of the codings of context that List, Forkel & Hill (2022) compare.
CODINGS = {
    "": {},
    " with contexts": {"position": True, "prosody": True, "startend": True},
}


def wordlist(sets):
    rows = [["doculect", "concept", "form", "tokens", "cogid"]]
    for number, each in enumerate(sets, 1):
        forms = [(f"L{reflex['language']}", reflex["segments"]) for reflex in each["reflexes"]]
        for language, tokens in [*forms, ("Proto", each["protoform"])]:
            rows.append([language, str(number), "".join(tokens), tokens, number])
    return dict(enumerate(rows))


def reconstruct(fold, classifier, coding):
    model = PatternReconstructor(wordlist(fold["train"]), target="Proto", ref="cogid", fuzzy=False)
    is_svm = classifier == "SVM"
    model.fit(
        clf=SVC(kernel="linear") if is_svm else CorPaRClassifier(),
        onehot=is_svm,
        func=partial(transform_alignment, **coding),
    )
    return [
        model.predict(
            [reflex["segments"] for reflex in each["reflexes"]],
            [f"L{reflex['language']}" for reflex in each["reflexes"]],
        )
        for each in fold["asked"]
    ]


folds = json.load(sys.stdin)
results = {
    classifier + name: [reconstruct(fold, classifier, coding) for fold in folds]
    for classifier in ("SVM", "CorPaR")
    for name, coding in CODINGS.items()
}
json.dump(results, sys.stdout)
