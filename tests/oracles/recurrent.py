"""The recurrent models in PyTorch, one unpadded example at a time, as a check on losses and gradients.

    python tests/oracles/recurrent.py > tests/fixtures/recurrent.json
"""
import json

import torch
from torch import nn

torch.set_default_dtype(torch.float64)

END, START, STAR, COLON = 0, 1, 4, 5
SEPARATOR, PROTO = 0, 1
LANGUAGES, TOKENS = 5, 11  # Rows 3 and 4 are daughters, named by tokens 6 and 7. Tokens 8 to 10 are segments.


def form(language, *tokens):
    return {'language': language, 'tokens': list(tokens)}


RECONSTRUCTIONS = [
    {'source': [form(3, 8, 9), form(4, 10, 9, 8)], 'language': PROTO, 'target': [8, 9]},
    {'source': [form(4, 9)], 'language': PROTO, 'target': [10, 10, 9, 8]},
    {'source': [form(3, 10, 8, 8)], 'language': PROTO, 'target': [9]},
]
PREDICTIONS = [
    {'source': [form(PROTO, 8, 9)], 'language': 3, 'target': [8, 10, 9]},
    {'source': [form(PROTO, 10, 10, 9, 8)], 'language': 4, 'target': [9]},
    {'source': [form(PROTO, 9)], 'language': 4, 'target': [10, 8]},
]


def wave(count, pace):
    return torch.sin(pace * torch.arange(1, count + 1) ** 2.0)


def drop(values):
    """Stands in for dropout with fixed factors, so that its places are checked too."""
    return values * (1 + 0.5 * wave(values.shape[-1], 1.3))


class Weights:
    """Hands out the pieces of one vector in turn."""

    def __init__(self):
        self.vector = (0.8 * wave(5000, 0.37)).requires_grad_()
        self.used = 0

    def take(self, *shape):
        start, self.used = self.used, self.used + torch.Size(shape).numel()
        return self.vector[start : self.used].reshape(shape)

    def linear(self, reads, writes, bias=True):
        matrix = self.take(reads, writes)
        offset = self.take(writes) if bias else None
        return lambda values: nn.functional.linear(values, matrix.T, offset)

    def gates(self, reads, width, suffix=''):
        """The vector has the update gate before the reset gate, and PyTorch after it."""
        shapes = {'weight_ih': [reads], 'weight_hh': [width], 'bias_ih': [], 'bias_hh': []}
        return {
            name + suffix: self.take(3, width, *rest)[[1, 0, 2]].flatten(0, 1) for name, rest in shapes.items()
        }

    def cell(self, reads, width):
        module, values = nn.GRUCell(reads, width), self.gates(reads, width)
        return lambda given, state: torch.func.functional_call(module, values, (given, state))

    def layer(self, reads, width, bidirectional):
        module, values = nn.GRU(reads, width, bidirectional=bidirectional), self.gates(reads, width, '_l0')
        if bidirectional:
            values |= self.gates(reads, width, '_l0_reverse')
        return lambda sequence: torch.func.functional_call(module, values, (sequence,))


def source_of(example):
    """Pairs of a token and a language."""
    if example['language'] != PROTO:
        tokens = [example['language'] + 3, START, *example['source'][0]['tokens'], END]
        return [(token, SEPARATOR) for token in tokens]
    places = [(START, SEPARATOR)]
    for daughter in example['source']:
        places += [(token, SEPARATOR) for token in (STAR, daughter['language'] + 3, COLON)]
        places += [(token, daughter['language']) for token in daughter['tokens']]
    return places + [(STAR, SEPARATOR), (END, SEPARATOR)]


def meloni(weights, examples, shape):
    size, hidden, units = shape['embedding'], shape['hidden'], shape['feedForward']
    width = hidden * (2 if shape['bidirectional'] else 1)
    features = width + LANGUAGES * shape['oneHot']
    tokens = weights.take(TOKENS, size)
    if shape['sourceLanguages'] or shape['targetLanguages']:
        languages, blend = weights.take(LANGUAGES, size), weights.linear(2 * size, size)
    depths = range(shape['layers'])
    encoder = [weights.layer(width if depth else size, hidden, shape['bidirectional']) for depth in depths]
    if shape['latent']:
        to_mean, to_log_variance = weights.linear(width, width), weights.linear(width, width)
    decoder = [weights.cell(width if depth else size + width, width) for depth in depths]
    query, of_embedded, of_encoded = (weights.linear(reads, width, False) for reads in (width, size, width))
    shared = weights.linear(features, 2 * units)
    if shape['gated']:
        own_matrices, own_biases = weights.take(LANGUAGES, features, units), weights.take(LANGUAGES, units)
    middle = weights.linear((3 if shape['gated'] else 2) * units, units)
    output = weights.linear(units, TOKENS, False)

    def embed(token, language, blended):
        return blend(torch.cat([tokens[token], languages[language]])) if blended else tokens[token]

    logits, expected, divergences = [], [], []
    for example, noise in zip(examples, wave(len(examples) * width, 0.9).reshape(-1, width)):
        goal = example['language']
        embedded = drop(torch.stack([embed(*place, shape['sourceLanguages']) for place in source_of(example)]))
        encoded, states = embedded, []
        for layer in encoder:
            encoded, final = layer(encoded)
            states.append(final.flatten())
        encoded, context = drop(encoded), states[-1]
        if shape['latent']:
            latent = torch.distributions.Normal(to_mean(context), (to_log_variance(context) / 2).exp())
            divergences.append(torch.distributions.kl_divergence(latent, torch.distributions.Normal(0, 1)))
            context = latent.mean + latent.stddev * noise
        for place in [(START, SEPARATOR)] + [(token, goal) for token in example['target']]:
            given = torch.cat([drop(embed(*place, shape['targetLanguages'])), drop(context)])
            for depth, cell in enumerate(decoder):
                given = states[depth] = cell(given, states[depth])
            context = (encoded @ query(given)).softmax(0) @ (of_embedded(embedded) + of_encoded(encoded))
            seen = drop(given) + context
            if shape['oneHot']:
                seen = torch.cat([seen, torch.eye(LANGUAGES)[goal]])
            first = shared(seen)
            if shape['gated']:
                first = torch.cat([first, seen @ own_matrices[goal] + own_biases[goal]])
            logits.append(output(middle(first.relu()).relu()))
        expected += example['target'] + [END]
    loss = nn.functional.cross_entropy(torch.stack(logits), torch.tensor(expected))
    return loss + torch.stack(divergences).mean() if divergences else loss


def arora(weights, examples, shape):
    size, hidden = shape['embedding'], shape['hidden']
    width = hidden * (2 if shape['bidirectional'] else 1)
    sources, targets = weights.take(TOKENS, size), weights.take(TOKENS, size)
    depths = range(shape['layers'])
    encoder = [weights.layer(width if depth else size, hidden, shape['bidirectional']) for depth in depths]
    bridge = weights.linear(width, hidden)
    query, key = weights.linear(hidden, hidden, False), weights.linear(width, hidden, False)
    energy = weights.linear(hidden, 1, False)
    decoder = [weights.cell(hidden if depth else size + width, hidden) for depth in depths]
    narrow, output = weights.linear(size + hidden + width, hidden, False), weights.linear(hidden, TOKENS, False)

    logits, expected = [], []
    for example in examples:
        encoded, states = sources[[token for token, _ in source_of(example)]], []
        for depth, layer in enumerate(encoder):
            encoded, final = layer(drop(encoded) if depth else encoded)
            states.append(bridge(final.flatten()).tanh())
        for token in [START] + example['target']:
            context = energy((query(states[-1]) + key(encoded)).tanh()).flatten().softmax(0) @ encoded
            given = torch.cat([targets[token], context])
            for depth, cell in enumerate(decoder):
                given = states[depth] = cell(drop(given) if depth else given, states[depth])
            logits.append(output(narrow(drop(torch.cat([targets[token], given, context])))))
        expected += example['target'] + [END]
    return nn.functional.cross_entropy(torch.stack(logits), torch.tensor(expected), reduction='sum') / len(examples)


def case(name, model, task, shape):
    weights = Weights()
    loss = model(weights, EXAMPLES[task], shape)
    loss.backward()
    gradient = [round(slope, 6) for slope in weights.vector.grad[: weights.used].tolist()]
    return {'name': name, 'model': model.__name__, 'task': task, 'shape': shape, 'loss': loss.item(), 'gradient': gradient}


EXAMPLES = {'reconstruction': RECONSTRUCTIONS, 'prediction': PREDICTIONS}
SWITCHES = ['bidirectional', 'targetLanguages', 'oneHot', 'gated', 'latent']
SMALL = {'embedding': 3, 'hidden': 2, 'layers': 1, 'bidirectional': False}
PLAIN = SMALL | {'feedForward': 4, 'sourceLanguages': False} | dict.fromkeys(SWITCHES, False)
CASES = [
    case('the reconstructor', meloni, 'reconstruction', PLAIN | {'sourceLanguages': True, 'targetLanguages': True}),
    case('the baseline', meloni, 'prediction', PLAIN),
    case('the baseline with layers', meloni, 'prediction', PLAIN | {'layers': 3}),
    *(case(f'the baseline with {name}', meloni, 'prediction', PLAIN | {name: True}) for name in SWITCHES),
    case('the baseline with everything', meloni, 'prediction', PLAIN | {'layers': 2} | dict.fromkeys(SWITCHES, True)),
    case("Arora's GRU", arora, 'prediction', SMALL),
    case("Arora's stacked bidirectional GRU", arora, 'prediction', SMALL | {'layers': 2, 'bidirectional': True}),
]
sizes = {'tokenCount': TOKENS, 'languageCount': LANGUAGES}
print(json.dumps({'sizes': sizes, 'examples': EXAMPLES, 'cases': CASES}, separators=(',', ':')))
