import { describe, expect, it } from 'vitest'
import { editDistance } from '../../src/core/alignment/pairwise.ts'
import { Random } from '../../src/core/math/random.ts'
import { ClosedAlphabet } from '../../src/main/models/edit-lstm/alphabet.ts'
import { originsOf, wordsBetween } from '../../src/main/models/edit-lstm/candidates.ts'
import { derivations, logLikelihoods } from '../../src/main/models/edit-lstm/channel.ts'
import {
  editsInCell,
  end,
  insert,
  Lattice,
  remove,
  substitute,
} from '../../src/main/models/edit-lstm/lattice.ts'
import { Networks } from '../../src/main/models/edit-lstm/networks.ts'
import { priorOf } from '../../src/main/models/edit-lstm/prior.ts'
import { fitTables, untrainedTables } from '../../src/main/models/edit-lstm/sampling.ts'

const alphabet = new ClosedAlphabet([{ protoform: ['c'], reflexes: [{ language: 5, segments: ['a', 'b'] }] }])
const [daughter] = alphabet.daughters
const code = (word: string) => alphabet.encode([...word])
const witness = (word: string) => ({ daughter: 0, word: code(word), weight: 1 })
const examples = (pairs: string[][]) =>
  pairs.map(([protoform, reflex]) => ({ sample: code(protoform), witnesses: [witness(reflex)], known: true }))
const pairs = [
  ['a', 'a'],
  ['c', 'ab'],
  ['abc', 'b'],
  ['abca', 'aab'],
  ['abb', 'baba'],
]
const width = 3

function wordsUpTo(length: number, letters: string): string[] {
  if (length === 0) return ['']
  return ['', ...wordsUpTo(length - 1, letters).flatMap((rest) => [...letters].map((first) => first + rest))]
}

/** The network as the paper states it, in plain arithmetic that shares nothing: each head's distribution in a cell. */
function plainNetwork({ rightward, leftward, written }, radius: number) {
  const sigmoid = (value: number) => 1 / (1 + Math.exp(-value))
  const times = (row: number[], { data, shape }) =>
    Array.from({ length: shape[1] }, (_, column) =>
      row.reduce((total, value, at) => total + value * data[at * shape[1] + column], 0),
    )
  const run = ({ embeddings, incoming, recurrent, bias }, word: string) => {
    let [hidden, cell] = [Array(width).fill(0), Array(width).fill(0)]
    for (const letter of word.slice(-radius - 1)) {
      const token = letter.charCodeAt(0)
      const recalled = times(hidden, recurrent)
      const gates = times([...embeddings.data.subarray(token * width, (token + 1) * width)], incoming).map(
        (value, at) => value + recalled[at] + bias.data[at],
      )
      cell = cell.map(
        (old, at) => sigmoid(gates[at]) * Math.tanh(gates[3 * width + at]) + sigmoid(gates[width + at]) * old,
      )
      hidden = cell.map((value, at) => sigmoid(gates[2 * width + at]) * Math.tanh(value))
    }
    return hidden
  }
  return (protoform: string, row: number, prefix: string) => {
    const bounded = `\0${protoform}\0`
    const left = run(rightward, bounded.slice(0, row + 1))
    const right = run(leftward, [...bounded.slice(row)].reverse().join(''))
    const state = run(written, `\0${prefix}`).map((value, at) => value + (left[at] + right[at]) / 2)
    const weights = times(state, written.heads).map(Math.exp)
    return [weights.slice(0, daughter.size), weights.slice(daughter.size)].map((head) =>
      head.map((weight) => weight / head.reduce((total, each) => total + each)),
    )
  }
}

/** Every sequence of edits from the protoform to the reflex, with its probability and its edits' places in a lattice. */
function* editSequences(network, protoform, reflex, row = 0, column = 0, inserting = true) {
  if (row > protoform.length) {
    if (column === reflex.length) yield { probability: 1, edits: [] }
    return
  }
  const head = network(protoform, row, reflex.slice(0, column))[Number(inserting)]
  const choices = [[inserting ? end : remove, head[0], row + 1, column, false]]
  if (column < reflex.length) {
    const chance = head[daughter.outcomes[reflex.charCodeAt(column)]]
    choices.push([inserting ? insert : substitute, chance, row, column + 1, true])
  }
  for (const [edit, chance, ...next] of choices) {
    const place = (row * (reflex.length + 1) + column) * editsInCell + edit
    for (const rest of editSequences(network, protoform, reflex, ...next))
      yield { probability: chance * rest.probability, edits: [place, ...rest.edits] }
  }
}

describe.each([49, 1])('an edit network of radius %i', async (radius) => {
  const networks = await Networks.open(alphabet, { width, radius }, 'cpu')
  const weights = networks.layout.initial(new Random(3)).map((weight) => 2 * weight)
  const channels = networks.with(weights)
  const plain = plainNetwork(networks.layout.cut(weights)[0], radius)
  const sequencesOf = (protoform: string, reflex: string) => [
    ...editSequences(plain, code(protoform), code(reflex)),
  ]
  const total = (sequences) => sequences.reduce((sum, { probability }) => sum + probability, 0)

  it('has the likelihood that enumerating every sequence of edits gives', async () => {
    const [protoforms, reflexes] = [pairs.map(([word]) => word), ['', ...pairs.map(([, word]) => word)]]
    const [found] = await logLikelihoods(channels, [
      { protoforms: protoforms.map(code), witnesses: reflexes.map(witness) },
    ])
    reflexes.forEach((reflex, column) =>
      protoforms.forEach((protoform, row) =>
        expect(found[column][row]).toBeCloseTo(Math.log(total(sequencesOf(protoform, reflex))), 4),
      ),
    )
  })

  it('has the posteriors that enumeration gives', async () => {
    const [derived] = await derivations(channels, examples(pairs))
    pairs.forEach(([protoform, reflex], index) => {
      const sequences = sequencesOf(protoform, reflex)
      derived[index].posteriors.forEach((posterior, place) => {
        const through = sequences.filter(({ edits }) => edits.includes(place))
        expect(posterior).toBeCloseTo(total(through) / total(sequences), 5)
      })
    })
  })

  it('has the gradient of the likelihood, for every weight, when the posteriors are its own', async () => {
    // Fisher's identity. The differences are taken on the plain network, in double precision.
    const some = pairs.slice(1, 4)
    const { gradient } = await networks.differentiate(weights, await derivations(channels, examples(some)))
    const lossAt = (index: number, shift: number) => {
      const moved = Float64Array.from(weights)
      moved[index] += shift
      const network = plainNetwork(networks.layout.cut(moved)[0], radius)
      const cells = new Map()
      const remembering = (...cell) =>
        cells.get(`${cell}`) ?? cells.set(`${cell}`, network(...cell)).get(`${cell}`)
      const logs = some.map(([from, to]) =>
        Math.log(total([...editSequences(remembering, code(from), code(to))])),
      )
      return -logs.reduce((sum, each) => sum + each) / some.length
    }
    gradient.forEach((slope, index) =>
      expect(slope).toBeCloseTo((lossAt(index, 1e-5) - lossAt(index, -1e-5)) / 2e-5, 4),
    )
    expect(gradient.filter((slope) => Math.abs(slope) > 1e-3).length).toBeGreaterThan(gradient.length / 2)
  })
})

describe('count tables', () => {
  it('are distributions, and fitting them raises the likelihood', async () => {
    const sets = examples([...pairs, ['cc', 'bb'], ['ac', 'ab']])
    const totals = []
    for (const tables of [untrainedTables(alphabet), await fitTables(sets, alphabet)]) {
      // The daughter has a and b, and c stands for whatever is foreign to it.
      const edits = await (await tables[0].read([code('abc')]))([...'abc'].map(code))
      const firstCells = [0, 1, 2].map((reflex) => {
        const lattice = new Lattice()
        edits.fill(lattice, 0, reflex)
        return [0, 1, 2, 3].map((row) => lattice.edits.slice(2 * row * editsInCell))
      })
      for (const row of [0, 1, 2, 3])
        for (const [writing, stopping] of [
          [substitute, remove],
          [insert, end],
        ])
          expect(
            firstCells.reduce((sum, cells) => sum + cells[row][writing], firstCells[0][row][stopping]),
          ).toBeCloseTo(1, 10)
      const queries = sets.map(({ sample, witnesses }) => ({ witnesses, protoforms: [sample] }))
      totals.push((await logLikelihoods(tables, queries)).reduce((sum, [[each]]) => sum + each, 0))
    }
    expect(totals[1]).toBeGreaterThan(totals[0] + 1)
  })
})

describe('candidates', () => {
  it.each([
    ['ab', 'c'],
    ['abc', 'bca'],
    ['aab', 'abcb'],
    ['ab', 'ab'],
  ])('are exactly the words on the shortest paths from %s to %s', (from, to) => {
    const distance = (left: string, right: string) => editDistance([...left], [...right])
    const expected = wordsUpTo(5, 'abc').filter(
      (word) => distance(from, word) + distance(word, to) === distance(from, to),
    )
    expect(wordsBetween(from, to, 500, new Random(1)).sort()).toEqual(expected.sort())
  })

  it('are capped between long words with nothing in common', () => {
    expect(new Set(wordsBetween('abc'.repeat(16), 'xyz'.repeat(12), 30, new Random(1))).size).toBe(30)
  })

  it('can restore a segment that was lost more than once', () => {
    const origins = originsOf(
      examples([
        ['bac', 'ba'],
        ['abac', 'aba'],
        ['cb', 'b'],
      ]),
      alphabet,
    )
    expect([origins.get(code('a')), origins.get(code('b'))]).toEqual([[code('ac')], []])
  })
})

it('the prior is a distribution that favours the known protoforms over the samples', () => {
  const sets = [
    { sample: code('ab'), known: true },
    { sample: code('ab'), known: true },
    ...Array(5).fill({ sample: code('ba'), known: false }),
  ]
  const prior = priorOf(sets, alphabet.size)
  expect(prior(code('ab'))).toBeGreaterThan(prior(code('ba')))
  expect(prior(code('ba'))).toBeGreaterThan(prior(code('cc')))
  const mass = wordsUpTo(9, 'abc').reduce((sum, word) => sum + Math.exp(prior(code(word))), 0)
  expect(mass).toBeGreaterThan(0.97)
  expect(mass).toBeLessThanOrEqual(1)
})
