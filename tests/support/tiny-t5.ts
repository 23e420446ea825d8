import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { toSafetensors } from '../../src/main/graph/safetensors.ts'
import type { Example } from '../../src/main/models/flan-t5/layout.ts'
import type { Config } from '../../src/main/models/flan-t5/pretrained.ts'

/** Written by tests/oracles/flan-t5.py. */
export const oracle = JSON.parse(
  readFileSync(new URL('../oracles/flan-t5.json', import.meta.url), 'utf8'),
) as {
  tiny: {
    config: Config
    shapes: Record<string, number[]>
    examples: Example[]
    logProbabilities: number[]
    gradients: Record<string, number[]>
    adam: { learningRate: number; weightDecay: number; clipNorm: number }
    losses: number[]
  }
  small: Record<
    'source' | 'target' | 'tokens' | 'logProbabilities' | 'encoderBuckets' | 'decoderBuckets',
    number[]
  >
}

export const wave = (size: number, phase: number) =>
  Float32Array.from({ length: size }, (_, index) => Math.sin(index * index + phase))

const words = 'What is the etymon given following cognates North South West pa'.split(' ')
const pieces = [
  '<pad>',
  '</s>',
  '<unk>',
  '▁',
  ':',
  ...'abcdefghijklmnopqrstuvwxyzé',
  ...words.map((word) => `▁${word}`),
]

/** Writes a T5 with pseudo-random weights and a tokenizer of its own, as a published model's folder has them. */
export function writeTinyT5(folder: string): string {
  const tensors = Object.entries(oracle.tiny.shapes).map(([name, shape], phase) => {
    const size = shape.reduce((product, length) => product * length)
    return [
      name,
      { shape, data: wave(size, phase).map((value) => value / 3 + Number(name.includes('layer_norm'))) },
    ]
  })
  const metaspace = { type: 'Metaspace', replacement: '▁', add_prefix_space: true }
  const tokenizer = {
    added_tokens: [],
    normalizer: null,
    pre_tokenizer: metaspace,
    post_processor: null,
    decoder: metaspace,
    model: { type: 'Unigram', unk_id: 2, vocab: pieces.map((piece) => [piece, -1]) },
  }
  mkdirSync(folder)
  writeFileSync(join(folder, 'config.json'), JSON.stringify(oracle.tiny.config))
  writeFileSync(join(folder, 'tokenizer.json'), JSON.stringify(tokenizer))
  writeFileSync(join(folder, 'model.safetensors'), toSafetensors(Object.fromEntries(tensors)))
  return folder
}
