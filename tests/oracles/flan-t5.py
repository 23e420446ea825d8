"""Writes flan-t5.json: what Hugging Face's transformers computes for a tiny T5 and for Flan-T5 small.

    python -P flan-t5.py FOLDER_OF_FLAN_T5_SMALL

The tiny model's weights follow from a formula that tests/support/tiny-t5.ts shares. -P keeps the transformers.py
beside this script from hiding the library.
"""

import json
import sys
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import T5Config, T5ForConditionalGeneration

CONFIG = {
    "d_model": 16,
    "d_kv": 4,
    "d_ff": 24,
    "num_heads": 3,
    "num_layers": 2,
    "num_decoder_layers": 2,
    "relative_attention_num_buckets": 8,
    "relative_attention_max_distance": 16,
    "layer_norm_epsilon": 1e-6,
    "vocab_size": 64,
    "feed_forward_proj": "gated-gelu",
    "tie_word_embeddings": False,
}
EXAMPLES = [
    {"source": [3 + (7 * place) % 60 for place in range(21)] + [1], "targets": [[5, 9]]},
    {"source": [8, 4, 1], "targets": [[9, 4, 4, 30, 63, 7, 12, 5, 6, 40]]},
]
ADAMW = {"learningRate": 0.01, "weightDecay": 0.1, "clipNorm": 0.5}
PROMPT = "What is the etymon given the following cognates:\nFrench: hôte\nSpanish: huésped"


def wave(size, phase):
    return torch.sin(torch.arange(size, dtype=torch.float64) ** 2 + phase)


def rounded(values):
    return [round(value, 5) for value in values.flatten().tolist()]


def log_probabilities(model, source, target):
    logits = model(input_ids=torch.tensor([source]), decoder_input_ids=torch.tensor([[0, *target]])).logits
    return logits[0].log_softmax(-1)


def predictions(model):
    return torch.cat([log_probabilities(model, each["source"], each["targets"][0]) for each in EXAMPLES])


def loss_of(model):
    answers = [token for each in EXAMPLES for token in [*each["targets"][0], 1]]
    return torch.nn.functional.nll_loss(predictions(model), torch.tensor(answers))


def tiny():
    model = T5ForConditionalGeneration(T5Config(**CONFIG)).double().eval()
    # Some versions of the library tie these differently in a model that is not read from a file.
    model.encoder.embed_tokens = model.decoder.embed_tokens = model.shared
    model.lm_head.weight = torch.nn.Parameter(model.lm_head.weight.detach().clone())
    weights = dict(sorted(model.named_parameters()))
    for phase, (name, tensor) in enumerate(weights.items()):
        tensor.data = wave(tensor.numel(), phase).view(tensor.shape) / 3 + ("layer_norm" in name)
    answer = {
        "config": CONFIG,
        "shapes": {name: list(tensor.shape) for name, tensor in weights.items()},
        "examples": EXAMPLES,
        "logProbabilities": rounded(predictions(model)[:, ::7]),
    }
    loss_of(model).backward()
    # Each gradient's length, and its product with a fixed direction.
    answer["gradients"] = {
        name: rounded(torch.stack([tensor.grad.norm(), tensor.grad.flatten() @ wave(tensor.numel(), 0.5)]))
        for name, tensor in weights.items()
    }
    adam = torch.optim.AdamW(weights.values(), lr=ADAMW["learningRate"], weight_decay=ADAMW["weightDecay"])
    losses = []
    for _ in range(4):
        adam.zero_grad()
        loss = loss_of(model)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), ADAMW["clipNorm"])
        adam.step()
        losses.append(round(loss.item(), 5))
    return {**answer, "adam": ADAMW, "losses": losses}


@torch.no_grad()
def small(folder):
    model = T5ForConditionalGeneration.from_pretrained(folder).eval()
    tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
    source, target = tokenizer.encode(PROMPT).ids, tokenizer.encode("hospitem").ids[:-1]
    found = log_probabilities(model, source, target)
    tokens = sorted({*found.argmax(-1).tolist(), *target, *range(1, 32000, 3001)})
    offsets = torch.arange(-140, 141)
    bucket = model.encoder.block[0].layer[0].SelfAttention._relative_position_bucket
    return {
        "source": source,
        "target": target,
        "tokens": tokens,
        "logProbabilities": rounded(found[:, tokens]),
        "encoderBuckets": bucket(offsets, True).tolist(),
        "decoderBuckets": bucket(offsets[:141], False).tolist(),
    }


Path(__file__).with_suffix(".json").write_text(json.dumps({"tiny": tiny(), "small": small(sys.argv[1])}))
