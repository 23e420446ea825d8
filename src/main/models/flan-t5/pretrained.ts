import { closeSync, openSync, readFileSync, readSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { UserError } from '../../../core/errors.ts'
import { Safetensors } from '../../graph/safetensors.ts'

const size = z.int().min(1)

/** The fields of config.json that shape a T5 of version 1.1. */
const configuration = z.object({
  d_model: size,
  d_kv: size,
  num_heads: size,
  num_layers: size,
  num_decoder_layers: size,
  relative_attention_num_buckets: size,
  relative_attention_max_distance: size,
  layer_norm_epsilon: z.number(),
  vocab_size: size,
  feed_forward_proj: z.literal('gated-gelu'),
  tie_word_embeddings: z.literal(false),
})

export type Config = z.infer<typeof configuration>

export interface Pretrained {
  config: Config
  tensors: Safetensors
}

/** The tensors with a row for each token. */
export const embeddings = 'shared.weight'
export const head = 'lm_head.weight'

/** T5's fixed tokens. The decoder is given `start` first. */
export const marks = { start: 0, end: 1, unknown: 2 } as const

export function openPretrained(folder: string): Pretrained {
  const readAt = (offset: number, length: number): Uint8Array => {
    const file = openSync(join(folder, 'model.safetensors'), 'r')
    try {
      const bytes = new Uint8Array(length)
      return bytes.subarray(0, readSync(file, bytes, 0, length, offset))
    } finally {
      closeSync(file)
    }
  }
  try {
    const config = configuration.parse(JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8')))
    return { config, tensors: new Safetensors(readAt) }
  } catch (cause) {
    throw new UserError(`The pretrained weights in ${folder} are damaged. Remove them and get them again.`, {
      cause,
    })
  }
}
