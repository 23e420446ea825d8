/** Hugging Face's safetensors format, for 32-bit floats: the length of a JSON header, the header, and the numbers. */
import { z } from 'zod'
import type { Values } from './session.ts'

export type NamedValues = Record<string, Values<Float32Array>>

/** Gives a fresh copy of `length` bytes from `offset` on, or fewer at the end. */
export type ReadAt = (offset: number, length: number) => Uint8Array

const count = z.int().min(0)
const entry = z.object({
  dtype: z.literal('F32'),
  shape: z.array(count),
  data_offsets: z.tuple([count, count]),
})

/** The format's own limit. */
const maxHeaderLength = 100_000_000

/** Reads a tensor only when it is asked for, so that a large file is never in memory whole. */
export class Safetensors {
  readonly metadata: Readonly<Record<string, string>>
  private readonly entries: Map<string, z.infer<typeof entry>>
  private readonly start: number
  private readonly readAt: ReadAt

  constructor(readAt: ReadAt) {
    const length = Number(Buffer.from(readAt(0, 8)).readBigUInt64LE())
    if (length > maxHeaderLength) throw new RangeError('This is not a safetensors file')
    const { __metadata__ = {}, ...entries } = JSON.parse(new TextDecoder().decode(readAt(8, length)))
    this.metadata = z.record(z.string(), z.string()).parse(__metadata__)
    this.entries = new Map(Object.entries(z.record(z.string(), entry).parse(entries)))
    this.start = 8 + length
    this.readAt = readAt
  }

  static of(bytes: Uint8Array): Safetensors {
    return new Safetensors((offset, length) => new Uint8Array(bytes.subarray(offset, offset + length)))
  }

  get names(): string[] {
    return [...this.entries.keys()]
  }

  shapeOf(name: string): readonly number[] {
    return this.entry(name).shape
  }

  read(name: string): Values<Float32Array> {
    const { shape, data_offsets: offsets } = this.entry(name)
    const bytes = this.readAt(this.start + offsets[0], offsets[1] - offsets[0])
    if (bytes.length !== shape.reduce((size, length) => size * length, 4))
      throw new RangeError(`The tensor ${name} is cut short`)
    return { data: new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4), shape }
  }

  readAll(): NamedValues {
    return Object.fromEntries(this.names.map((name) => [name, this.read(name)]))
  }

  private entry(name: string): z.infer<typeof entry> {
    const found = this.entries.get(name)
    if (!found) throw new RangeError(`There is no tensor ${name}`)
    return found
  }
}

export function toSafetensors(tensors: NamedValues, metadata: Record<string, string> = {}): Uint8Array {
  let end = 0
  const entries = Object.entries(tensors).map(([name, { data, shape }]) => [
    name,
    { dtype: 'F32', shape, data_offsets: [end, (end += data.byteLength)] },
  ])
  const header = Buffer.from(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }))
  const length = Buffer.alloc(8)
  length.writeBigUInt64LE(BigInt(header.length))
  const numbers = Object.values(tensors).map(
    ({ data }) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
  )
  return Buffer.concat([length, header, ...numbers])
}
