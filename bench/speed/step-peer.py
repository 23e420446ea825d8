"""The default system's training step in PyTorch. Each line of input asks for a round, and is answered with its time."""

import json
import sys
import time

import torch
import torch.nn.functional as F

with open(sys.argv[1]) as file:
    job = json.load(file)
plan, device = job["plan"], job["device"]
width, heads = plan["architecture"]["width"], plan["architecture"]["heads"]
layers = plan["architecture"]["layers"]
torch.set_num_threads(job["threads"])
torch.set_flush_denormal(True)

sizes = [torch.Size(shape).numel() for shape in job["shapes"]]
pieces = torch.tensor(job["weights"], device=device).split(sizes)
weights = [piece.view(shape).clone().requires_grad_() for piece, shape in zip(pieces, job["shapes"])]
*matrices, gate, tokens, languages, positions, remaining, gain = weights


def tensors_of(feeds: dict[str, dict]) -> dict[str, torch.Tensor]:
    batch = {name: torch.tensor(feed["data"], device=device).view(feed["shape"]) for name, feed in feeds.items()}
    for view in ("source", "target", "cross"):
        batch[view + "Cells"] = (batch[view + "Rows"] * batch[view + "Grid"].shape[2] + batch[view + "Columns"])[:, 0]
    return batch


batches = [tensors_of(feeds) for feeds in job["batches"]]


def loss_of(batch: dict[str, torch.Tensor], dropout: float) -> torch.Tensor:
    unused = iter(matrices)

    def norm(state: torch.Tensor) -> torch.Tensor:
        return F.layer_norm(state, (width,))

    def embed(**tables: torch.Tensor) -> torch.Tensor:
        total = sum(F.embedding(batch[name], table) for name, table in tables.items())
        return F.dropout(total * (width**0.5 / 2), dropout)

    def spread(state: torch.Tensor, view: str, count: int) -> torch.Tensor:
        grid = batch[view + "Grid"]
        return state.index_select(0, grid.flatten()).view(len(grid), -1, count, width // count).transpose(1, 2)

    def mix(queries: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, view: str, count: int) -> torch.Tensor:
        seen = "source" if view == "cross" else view
        split = [spread(queries, view, count), spread(keys, seen, count), spread(values, seen, count)]
        mixed = F.scaled_dot_product_attention(*split, attn_mask=batch[view + "Mask"])
        return mixed.transpose(1, 2).reshape(-1, width).index_select(0, batch[view + "Cells"])

    def attend(state: torch.Tensor, memory: torch.Tensor | None, view: str) -> torch.Tensor:
        normal = norm(state)
        seen = normal if memory is None else memory
        mixed = mix(*[each @ next(unused) for each in (normal, seen, seen)], view, heads)
        return state + F.dropout(mixed @ next(unused), dropout)

    def transform(state: torch.Tensor) -> torch.Tensor:
        return state + F.dropout(F.linear(norm(state), next(unused)).relu() @ next(unused), dropout)

    source = embed(sourceTokens=tokens, sourceLanguages=languages, sourcePositions=positions, sourceRemaining=remaining)
    for _ in range(layers):
        source = transform(attend(source, None, "source"))
    source = norm(source)
    state = embed(targetTokens=tokens, targetLanguages=languages, targetPositions=positions)
    for _ in range(layers):
        state = transform(attend(attend(state, None, "target"), source, "cross"))
    state = norm(state)
    query, key = next(unused), next(unused)
    pointed = mix(state, source @ (key @ query.T), F.embedding(batch["sourceTokens"], tokens), "cross", 1)
    state = state + pointed * ((state @ gate).sigmoid() * (2 * width**0.5))
    logits = F.linear(state, tokens * (gain + 1))
    losses = F.cross_entropy(logits, batch["expected"], reduction="none", label_smoothing=plan["labelSmoothing"])
    return losses @ batch["shares"][:, 0]


rate, decay = job["rate"], plan["weightDecay"]
adam = torch.optim.AdamW(
    [{"params": [gate, tokens, languages, positions, remaining]}, {"params": [gain], "weight_decay": 0}],
    lr=rate,
    betas=(0.9, 0.98),
    weight_decay=decay,
    fused=True,
)
squares = [square for matrix in matrices for square in matrix.detach().view(-1, width, width)]
moment = torch.zeros(len(squares), width, width, device=device)
average = [weight.detach().clone() for weight in weights]


@torch.no_grad()
def update() -> None:
    torch.nn.utils.clip_grad_norm_(weights, 1, foreach=True)
    adam.step()
    gradient = torch.cat([matrix.grad.view(-1, width, width) for matrix in matrices])
    direction = gradient.lerp(moment.lerp_(gradient, 0.1), 0.9)
    direction /= direction.norm(dim=(1, 2), keepdim=True) + 1e-12
    for a, b, c in job["iteration"]:
        gram = direction @ direction.mT
        direction = direction.baddbmm(gram.baddbmm(gram, gram, beta=b, alpha=c), direction, beta=a)
    torch._foreach_mul_(squares, 1 - rate * decay)
    torch._foreach_add_(squares, list(direction), alpha=-rate * 0.3 * width**0.5)
    torch._foreach_lerp_(average, weights, 0.01)
    for weight in weights:
        weight.grad = None


print(json.dumps({"version": torch.__version__, "loss": loss_of(batches[0], 0).item()}), flush=True)
for _ in sys.stdin:
    started = time.perf_counter()
    for batch in batches:
        loss = loss_of(batch, plan["dropout"])
        loss.backward()
        update()
        loss.item()
    print(json.dumps(1000 * (time.perf_counter() - started) / len(batches)), flush=True)
