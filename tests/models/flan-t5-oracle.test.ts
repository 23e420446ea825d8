import { describe, expect, it } from 'vitest'
import { Random } from '../../src/core/math/random.ts'
import { gradients } from '../../src/main/graph/gradients.ts'
import { LargeAdam } from '../../src/main/graph/large-adam.ts'
import type { NamedValues } from '../../src/main/graph/safetensors.ts'
import { Session } from '../../src/main/graph/session.ts'
import { bucketOf } from '../../src/main/models/flan-t5/layout.ts'
import { openPretrained } from '../../src/main/models/flan-t5/pretrained.ts'
import { Text } from '../../src/main/models/flan-t5/text.ts'
import { Tuning } from '../../src/main/models/flan-t5/tuning.ts'
import { Decoder } from '../../src/main/models/flan-t5/decoder.ts'
import { folderOf, isPresent } from '../../src/main/pretrained/store.ts'
import { openTokenizer } from '../../src/main/pretrained/tokenizer.ts'
import { scratch } from '../support/scratch.ts'
import { oracle, wave, writeTinyT5 } from '../support/tiny-t5.ts'

const near = (values: number[], digits = 3) => values.map((value) => expect.closeTo(value, digits))
const dot = (left: Float32Array, right: Float32Array) =>
  left.reduce((sum, value, at) => sum + value * right[at], 0)

async function slopesOf(tuning: Tuning, weights: NamedValues) {
  const { loss, variables } = tuning.problem()
  const slopes = gradients(loss, Object.values(variables))
  const named = Object.keys(variables).map((name, at) => [`d ${name}`, slopes[at]])
  const session = await Session.open<string>({ loss, ...Object.fromEntries(named) }, 'cpu')
  return session.run({ ...tuning.feeds(oracle.tiny.examples), ...weights })
}

describe('a tiny T5', () => {
  const { config, examples, ...expected } = oracle.tiny
  const pretrained = openPretrained(writeTinyT5(scratch()('tiny')))
  const tokens = [...Array(config.vocab_size).keys()]
  const full = new Tuning(pretrained, { rank: 0, inputs: tokens.toReversed(), outputs: tokens })

  it('has the log-probabilities of transformers', async () => {
    const decoder = await Decoder.open(config, pretrained.tensors.readAll(), tokens, 'cpu')
    const found = (await decoder.predict(examples)).filter((_, at) => (at % config.vocab_size) % 7 === 0)
    expect([...found]).toEqual(near(expected.logProbabilities, 4))
  })

  it('has the gradients of transformers', async () => {
    const inOrder = new Tuning(pretrained, { rank: 0, inputs: tokens, outputs: tokens })
    const slopes = await slopesOf(inOrder, inOrder.initial(new Random(1)))
    expect([...inOrder.shapes.keys()].sort()).toEqual(Object.keys(expected.gradients))
    for (const [name, summary] of Object.entries(expected.gradients)) {
      const { data } = slopes[`d ${name}`]
      expect([Math.sqrt(dot(data, data)), dot(data, wave(data.length, 0.5))], name).toEqual(near(summary, 4))
    }
  })

  it("has PyTorch's losses under AdamW, with each batch in parts", async () => {
    const adam = await LargeAdam.open(
      full.problem(),
      { ...expected.adam, betas: [0.9, 0.999], epsilon: 1e-8, rateFactors: {} },
      'cpu',
    )
    const state = LargeAdam.start(full.initial(new Random(1)))
    const parts = examples.map((example) => full.feeds([example], examples))
    for (const loss of expected.losses)
      expect(await adam.step(state, parts, expected.adam.learningRate)).toBeCloseTo(loss, 3)
  })

  it('has, with adapters, the loss of the merged model and its gradient by the chain rule', async () => {
    const adapted = new Tuning(pretrained, { rank: 1, inputs: tokens, outputs: tokens })
    const tuned = adapted.initial(new Random(1))
    for (const [name, { data }] of Object.entries(tuned))
      if (name.endsWith('.up')) data.set(wave(data.length, 1))
    const own = await slopesOf(adapted, tuned)
    const plain = new Tuning(pretrained, { rank: 0, inputs: tokens, outputs: tokens })
    const merged = await slopesOf(plain, await adapted.merge(tuned))
    expect(own.loss.data[0]).toBeCloseTo(merged.loss.data[0], 4)
    expect(own.loss.data[0]).not.toBeCloseTo(expected.losses[0], 2)

    const name = 'encoder.block.0.layer.0.SelfAttention.q.weight'
    const down = tuned[`${name}.down`].data
    const byChainRule = [...tuned[`${name}.up`].data].map((_, row) =>
      dot(down, merged[`d ${name}`].data.subarray(row * down.length)),
    )
    expect(Math.max(...byChainRule)).toBeGreaterThan(1e-3)
    expect([...own[`d ${name}.up`].data]).toEqual(near(byChainRule, 5))
  })

  it('finds, with cached states, the likeliest words that scoring all of them finds', async () => {
    const outputs = [1, 2, 9, 30]
    const tuning = new Tuning(pretrained, { rank: 2, inputs: [0], outputs })
    const decoder = await Decoder.open(
      config,
      await tuning.merge(tuning.initial(new Random(1))),
      outputs,
      'cpu',
    )
    const longer = (words: number[][]) =>
      words.flatMap((word) => outputs.slice(1).map((token) => [...word, token]))
    const targets = [longer([[]]), longer(longer([[]])), longer(longer(longer([[]])))].flat()
    const sources = examples.map(({ source }) => source)
    const beams = await decoder.write(
      sources,
      27,
      sources.map(() => 3),
    )
    for (const [at, source] of sources.entries()) {
      const best = (await decoder.read([{ source, targets }]))
        .map(({ logProbability }, index) => ({ tokens: targets[index], logProbability }))
        .sort((one, other) => other.logProbability - one.logProbability)
        .slice(0, 27)
      expect(beams[at]).toEqual(
        best.map((word) => ({ ...word, logProbability: expect.closeTo(word.logProbability, 4) })),
      )
    }
  })

  it("puts offsets in the buckets of transformers, at Flan-T5's settings", () => {
    const real = { ...config, relative_attention_num_buckets: 32, relative_attention_max_distance: 128 }
    const { encoderBuckets, decoderBuckets } = oracle.small
    expect(encoderBuckets.map((_, at) => bucketOf(at - 140, true, real))).toEqual(encoderBuckets)
    expect(decoderBuckets.map((_, at) => bucketOf(at - 140, false, real))).toEqual(decoderBuckets)
  })
})

describe.skipIf(!isPresent('flan-t5-small'))('Flan-T5 small, where its weights are present', () => {
  const { source, target, tokens, logProbabilities } = oracle.small

  it("reads the paper's prompt as transformers does", () => {
    const names = [
      [1, 'French'],
      [2, 'Spanish'],
    ] as const
    const text = new Text(openTokenizer(folderOf('flan-t5-small')), {
      subwords: true,
      promptLength: 64,
      names,
      inventory: [],
    })
    const reflexes = [
      { language: 2, segments: [...'huésped'] },
      { language: 1, segments: [...'hôte'] },
    ]
    expect(text.prompt({ reflexes })).toEqual(source)
    expect(text.word([...'hospitem'])).toEqual(target)
  })

  it('has the log-probabilities of transformers', async () => {
    const { config, tensors } = openPretrained(folderOf('flan-t5-small'))
    const decoder = await Decoder.open(config, tensors.readAll(), [...Array(config.vocab_size).keys()], 'cpu')
    const found = await decoder.predict([{ source, targets: [target] }])
    const picked = [0, ...target].flatMap((_, place) =>
      tokens.map((token) => found[place * config.vocab_size + token]),
    )
    expect(picked).toEqual(near(logProbabilities))
  })
})
