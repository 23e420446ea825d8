import { expect, test } from 'vitest'
import { layOut } from '../../src/core/family/layout.ts'
import { Family } from '../../src/core/family/tree.ts'
import { Random } from '../../src/core/math/random.ts'
import { drawCladogram } from '../../src/main/formats/cladogram.ts'

/** The first language is the project's own. A parent is given by its place, from 1. */
const familyOf = (parents: (number | null)[], names: string[] = []) =>
  new Family(
    parents.map((parent, index) => ({
      id: index + 1,
      name: names[index] ?? `L${index + 1}`,
      parent,
      reconstructed: index === 0,
      excluded: false,
    })),
    1,
  )

test('in any forest, each placed language has a row to itself, and no branch runs through a name', () => {
  const random = new Random(3)
  for (let size = 2; size <= 60; size++) {
    const earlier = (count: number) => [null, ...Array.from({ length: count }, (_, index) => index + 1)]
    const family = familyOf(Array.from({ length: size }, (_, index) => random.shuffled(earlier(index))[0]))
    const { vertices, height } = layOut(family)
    expect(new Set(vertices.map(({ y }) => y)).size).toBe(size - family.unplaced.length)
    expect(Math.max(...vertices.map(({ y }) => y))).toBeLessThan(height)
    for (const child of vertices) {
      const parent = vertices.find(({ language }) => language.id === child.language.parent)
      if (!parent) continue
      expect(child.x).toBeGreaterThan(parent.x)
      const passed = vertices.filter(({ y }) => (y - parent.y) * (y - child.y) < 0)
      expect(passed.filter(({ x }) => x <= parent.x)).toEqual([])
    }
  }
})

test('a figure keeps any name as text, and leaves out what is not placed', () => {
  const { svg } = drawCladogram(
    familyOf([null, 1, 1, null], ['</text><b>', 'Sa’a & ʼĀre', 'a\u0007b', 'Stray']),
    'A < B',
  )
  const texts = [...svg.matchAll(/<text[^>]*>([^<]*)<\/text>/g)].map(([, text]) => text)
  expect(texts.slice(0, 2)).toEqual(['&lt;/text&gt;&lt;b&gt;', 'Sa’a &amp; ʼĀre'])
  expect(texts.slice(3)).toEqual(['attested', 'reconstructed'])
  expect(svg).not.toContain('\u0007')
})
