"""Writes transformers.json: what PyTorch computes for three small Transformers with known weights.

Kim's models are PyTorch's own nn.Transformer; Arora's is written out. Run with any Python that has torch.
"""

import json
import math
from pathlib import Path

import torch
from torch import nn

torch.set_default_dtype(torch.float64)

EOS, BOS, PAD = 0, 1, 2
TOKENS, LANGUAGES = 13, 5
NAME = {3: 6, 4: 7}
WIDTH, HEADS, INNER, DEPTH = 6, 2, 5, 2
ADAM = {"learningRate": 0.01, "weightDecay": 0.01}


def example(source, language, target):
    forms = [{"language": row, "tokens": tokens} for row, tokens in source]
    return {"source": forms, "language": language, "target": target}


RECONSTRUCTIONS = [
    example([(3, [8, 9, 10]), (4, [11, 9])], 1, [8, 12]),
    example([(4, [12])], 1, [10, 9, 9, 11]),
]
PREDICTIONS = [example([(1, [8, 12])], 3, [8, 9, 10]), example([(1, [10, 9, 9, 11])], 4, [12])]


def pad(rows, value):
    return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=value)


def sinusoid(positions):
    angles = positions[..., None] * torch.exp(-math.log(10000) * torch.arange(0, WIDTH, 2) / WIDTH)
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(-2)


def embed(table, tokens, positions=None):
    return table(tokens) * math.sqrt(WIDTH) + sinusoid(torch.arange(tokens.size(1)) if positions is None else positions)


def future(length):
    return torch.ones(length, length, dtype=torch.bool).triu(1)


def named_sources(examples):
    return pad([[NAME[each["language"]], BOS, *each["source"][0]["tokens"], EOS] for each in examples], PAD)


# A slot is (parameter, view of it, offset): where the next weights of Urform's vector go.
def whole(parameter, offset=0):
    return [(parameter, lambda tensor: tensor, offset)]


def matrix(parameter, rows=slice(None)):
    return [(parameter, lambda tensor: tensor[rows].t(), 0)]


def linear_slots(layer):
    return matrix(layer.weight) + whole(layer.bias)


def norm_slots(layer):
    return whole(layer.weight, 1) + whole(layer.bias)


class Kim(nn.Module):
    adam = {"betas": (0.9, 0.999), "eps": 1e-8}

    def __init__(self, reconstructs):
        super().__init__()
        self.tokens = nn.Embedding(TOKENS, WIDTH)
        self.languages = nn.Embedding(LANGUAGES, WIDTH) if reconstructs else None
        self.core = nn.Transformer(WIDTH, HEADS, DEPTH, DEPTH, INNER, dropout=0.0, batch_first=True)
        self.output = nn.Linear(WIDTH, TOKENS)

    def forward(self, examples, written):
        if self.languages is None:
            tokens = named_sources(examples)
            source = embed(self.tokens, tokens)
        else:
            places = [
                [
                    (token, position, form["language"])
                    for form in each["source"]
                    for position, token in enumerate([BOS, *form["tokens"], EOS])
                ]
                for each in examples
            ]
            tokens, positions, languages = pad(places, PAD).unbind(-1)
            source = embed(self.tokens, tokens, positions) + self.languages(languages) * math.sqrt(WIDTH)
        state = self.core(
            source,
            embed(self.tokens, written),
            tgt_mask=future(written.size(1)),
            src_key_padding_mask=tokens == PAD,
            memory_key_padding_mask=tokens == PAD,
        )
        return self.output(state)

    def divisor(self, expected):
        return (expected != PAD).sum()

    def slots(self):
        def attention(layer):
            query, key, value = (slice(part * WIDTH, (part + 1) * WIDTH) for part in range(3))
            matrices = [slot for rows in (query, key, value) for slot in matrix(layer.in_proj_weight, rows)]
            biases = matrix(layer.in_proj_bias, query) + matrix(layer.in_proj_bias, value)
            return matrices + matrix(layer.out_proj.weight) + biases + whole(layer.out_proj.bias)

        found = whole(self.tokens.weight) + ([] if self.languages is None else whole(self.languages.weight))
        for layer in self.core.encoder.layers:
            found += attention(layer.self_attn) + norm_slots(layer.norm1)
            found += linear_slots(layer.linear1) + linear_slots(layer.linear2) + norm_slots(layer.norm2)
        for layer in self.core.decoder.layers:
            found += attention(layer.self_attn) + norm_slots(layer.norm1)
            found += attention(layer.multihead_attn) + norm_slots(layer.norm2)
            found += linear_slots(layer.linear1) + linear_slots(layer.linear2) + norm_slots(layer.norm3)
        closing = norm_slots(self.core.encoder.norm) + norm_slots(self.core.decoder.norm)
        return found + closing + linear_slots(self.output)


class SampleNorm(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight, self.bias = nn.Parameter(torch.ones(WIDTH)), nn.Parameter(torch.zeros(WIDTH))

    def forward(self, state):
        centred = state - state.mean(-1, keepdim=True)
        return self.weight * centred / (state.std(-1, keepdim=True) + 1e-6) + self.bias


class AttentionBlock(nn.Module):
    def __init__(self):
        super().__init__()
        self.query, self.key, self.value, self.output = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.norm = SampleNorm()

    def forward(self, state, hidden, memory=None):
        normal = self.norm(state)
        memory = normal if memory is None else memory
        query, key, value = (
            each.unflatten(-1, (HEADS, -1)).transpose(1, 2)
            for each in (self.query(normal), self.key(memory), self.value(memory))
        )
        mixed = nn.functional.scaled_dot_product_attention(query, key, value, ~hidden)
        return state + self.output(mixed.transpose(1, 2).flatten(2))

    def slots(self):
        matrices = [slot for layer in (self.query, self.key, self.value, self.output) for slot in matrix(layer.weight)]
        return matrices + whole(self.query.bias) + whole(self.value.bias) + whole(self.output.bias) + norm_slots(self.norm)


class FeedForwardBlock(nn.Module):
    def __init__(self):
        super().__init__()
        self.widen, self.narrow, self.norm = nn.Linear(WIDTH, INNER), nn.Linear(INNER, WIDTH), SampleNorm()

    def forward(self, state):
        return state + self.narrow(self.widen(self.norm(state)).relu())

    def slots(self):
        return linear_slots(self.widen) + linear_slots(self.narrow) + norm_slots(self.norm)


class Arora(nn.Module):
    adam = {"betas": (0.9, 0.98), "eps": 1e-9}

    def __init__(self):
        super().__init__()
        self.source, self.target = nn.Embedding(TOKENS, WIDTH), nn.Embedding(TOKENS, WIDTH)
        self.encoder = nn.ModuleList(nn.ModuleList([AttentionBlock(), FeedForwardBlock()]) for _ in range(DEPTH))
        self.decoder = nn.ModuleList(
            nn.ModuleList([AttentionBlock(), AttentionBlock(), FeedForwardBlock()]) for _ in range(DEPTH)
        )
        self.encoder_norm, self.decoder_norm, self.output = SampleNorm(), SampleNorm(), nn.Linear(WIDTH, TOKENS)

    def forward(self, examples, written):
        tokens = named_sources(examples)
        padding = (tokens == PAD)[:, None, None]
        memory = embed(self.source, tokens)
        for own, transform in self.encoder:
            memory = transform(own(memory, padding))
        memory = self.encoder_norm(memory)
        state = embed(self.target, written)
        for own, cross, transform in self.decoder:
            state = transform(cross(own(state, future(written.size(1))), padding, memory))
        return self.output(self.decoder_norm(state))

    def divisor(self, expected):
        return len(expected)

    def slots(self):
        blocks = [slot for layer in [*self.encoder, *self.decoder] for block in layer for slot in block.slots()]
        closing = norm_slots(self.encoder_norm) + norm_slots(self.decoder_norm)
        return whole(self.source.weight) + whole(self.target.weight) + blocks + closing + linear_slots(self.output)


def rounded(tensor):
    return [round(value, 5) for value in tensor.tolist()]


def record(authors, reads, model, examples):
    slots, start = model.slots(), 0
    for parameter, view, offset in slots:
        place = view(parameter.data)
        indices = torch.arange(start, start + place.numel()).double()
        place.copy_((torch.sin(indices * indices) / 2 + offset).view(place.shape))
        start += place.numel()

    written = pad([[BOS, *each["target"]] for each in examples], PAD)
    expected = pad([[*each["target"], EOS] for each in examples], PAD)
    optimizer = torch.optim.Adam(model.parameters(), lr=ADAM["learningRate"], **model.adam)
    result = {"design": {"authors": authors, "reads": reads}, "examples": examples, "losses": []}
    for step in range(4):
        optimizer.zero_grad()
        logits = model(examples, written).transpose(1, 2)
        costs = nn.functional.cross_entropy(logits, expected, ignore_index=PAD, reduction="none").sum(1)
        loss = costs.sum() / model.divisor(expected)
        loss.backward()
        if step == 0:
            result["scores"] = rounded(-costs)
            result["gradient"] = rounded(torch.cat([view(parameter.grad).flatten() for parameter, view, _ in slots]))
        result["losses"].append(round(loss.item(), 5))
        for parameter, view, offset in slots:
            view(parameter.grad).add_(ADAM["weightDecay"] * (view(parameter.data) - offset))
        optimizer.step()
    result["adam"] = {**ADAM, "betas": model.adam["betas"], "epsilon": model.adam["eps"]}
    return result


fixture = {
    "shape": {"width": WIDTH, "heads": HEADS, "feedForward": INNER, "encoderLayers": DEPTH, "decoderLayers": DEPTH},
    "vocabulary": {"tokenCount": TOKENS, "languageCount": LANGUAGES},
    "cases": [
        record("kim", "daughters", Kim(True), RECONSTRUCTIONS),
        record("kim", "protoform", Kim(False), PREDICTIONS),
        record("arora", "protoform", Arora(), PREDICTIONS),
    ],
}
Path(__file__).with_suffix(".json").write_text(json.dumps(fixture) + "\n")
