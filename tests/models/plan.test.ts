import { expect, test } from 'vitest'
import { planFor } from '../../src/main/models/urform/plan.ts'

test.each([
  // Sets and the segments of each reflex; then a reflex's weight in the loss, and how many a protoform predicts.
  [300, 3, 0.5, 3],
  [2500, 3, 1, 6],
  [2500, 6, 0.625, 4],
  [2500, 7, 0.5, 3],
])(
  '%i sets with words of %i segments weigh reflexes by %d, and predict %i',
  (sets, length, weight, count) => {
    const [protoform, ...reflexes] = [0, 2, 3].map((language) => ({
      language,
      tokens: Array(length).fill(2),
    }))
    const plan = planFor(Array(sets).fill({ protoform, reflexes }), 'quick')
    expect([plan.reflexWeight, plan.sampling.reflexes]).toEqual([weight, count])
  },
)
