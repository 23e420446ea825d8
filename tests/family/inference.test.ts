import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { quartetDistance } from '../../bench/support/quartets.ts'
import { type Clade, cladesOf, leavesOf, withSupport } from '../../src/core/family/clade.ts'
import { inferTree } from '../../src/core/family/inference/infer.ts'
import { midpoint, neighbourJoining } from '../../src/core/family/inference/joining.ts'
import { attestedIn, cognateMatrix } from '../../src/core/family/inference/matrix.ts'
import { readSource } from '../../src/main/formats/read.ts'
import { exportPhylogeny } from '../../src/main/operations/export/phylogeny.ts'
import { readTreeFile } from '../../src/main/operations/family/tree-files.ts'
import { scratchProject } from '../../src/main/operations/import/input.ts'
import type { NexusChoice } from '../../src/shared/export/formats.ts'
import { fileWith, folderWith, tsv } from '../formats/support.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'
import { skipsWithout } from '../support/tools.ts'

/** Each row has a concept's cognate code in each language, or `-`. */
const wordlist = (languages: string[], ...concepts: string[]) =>
  fileWith(
    tsv(
      'DOCULECT|CONCEPT|IPA|COGID',
      ...concepts.flatMap((codes, concept) =>
        codes
          .split(' ')
          .flatMap((code, at) =>
            code === '-'
              ? []
              : `${languages[at]}|c ${concept}|ka|${code.replace(/[1-9]/, `${concept + 1}$&`)}`,
          ),
      ),
    ),
  )
async function matrixOf(path: string) {
  const { dataset } = await readSource(path, {})
  return cognateMatrix(dataset, attestedIn(dataset))
}
const groupsOf = (root: Clade) =>
  Object.fromEntries(
    cladesOf(root)
      .slice(1)
      .flatMap((clade) =>
        clade.children.length > 0
          ? [
              [
                leavesOf(clade)
                  .map(({ name }) => name)
                  .sort()
                  .join(''),
                clade.support,
              ],
            ]
          : [],
      ),
  )

describe('the inferred tree', () => {
  test('of additive distances has their branches, and is rooted halfway along its longest path', () => {
    const tree = neighbourJoining([
      [0, 5, 9, 9, 8],
      [5, 0, 10, 10, 9],
      [9, 10, 0, 8, 7],
      [9, 10, 8, 0, 3],
      [8, 9, 7, 3, 0],
    ])
    expect(tree.slice(0, 5).map((branches) => [...branches.values()][0].toFixed(6))).toEqual(
      [2, 3, 4, 2, 1].map((length) => length.toFixed(6)),
    )
    const { from, to, offset } = midpoint(tree)
    expect(tree[from].get(to)).toBeCloseTo(3)
    expect(tree[from].has(1) ? offset : 3 - offset).toBeCloseTo(2)
  })

  const five = [...'ABCDE']
  const concepts = (codes: string, count: number) => Array<string>(count).fill(codes)

  test('supports a group by the concepts that show it, and roots as asked', async () => {
    const matrix = await matrixOf(
      wordlist(five, ...concepts('1 1 2 2 2', 20), ...concepts('1 2 3 4 5', 10), '1 2 3 3 4', '1 - 1 1 1'),
    )
    const { root, shared, languages } = inferTree({ matrix })
    expect(groupsOf(root)).toEqual({ AB: 1, CDE: 1, CD: expect.closeTo(0.75, 0.5) })
    expect(shared[languages.indexOf('A')][languages.indexOf('B')]).toEqual([20, 31])
    expect(Object.keys(groupsOf(withSupport(root, 0.95)))).toEqual(['AB', 'CDE'])
    expect(Object.keys(groupsOf(inferTree({ matrix, outgroup: 'E' }).root)).sort()).toEqual([
      'AB',
      'ABCD',
      'CD',
    ])
  })

  test('makes no group of all the languages but the most changed, unless that is the outgroup', async () => {
    const matrix = await matrixOf(wordlist(five, ...concepts('1 1 1 1 2', 20), ...concepts('1 1 2 2 3', 5)))
    expect(groupsOf(inferTree({ matrix }).root).ABCD).toBe(0)
    expect(groupsOf(inferTree({ matrix, outgroup: 'E' }).root).ABCD).toBe(1)
  })

  test('does not take a tie for support', async () => {
    const { root } = inferTree({ matrix: await matrixOf(wordlist(five, ...concepts('1 2 3 4 5', 10))) })
    expect(groupsOf(withSupport(root, 0.5))).toEqual({})
  })

  test('compares the sets where they share no concepts, and leaves out a language with next to no words', async () => {
    const rows = [
      ...concepts('1 1 - - -', 15),
      ...concepts('- - 1 1 -', 15),
      ...concepts('1 1 1 1 -', 15),
      '1 1 1 1 1',
    ]
    const { root, unit, sparse } = inferTree({ matrix: await matrixOf(wordlist(five, ...rows)) })
    expect([groupsOf(root), unit, sparse]).toEqual([{ AB: 1, CD: 1 }, 'set', ['E']])
  })

  test.skipIf(!hasSharedData).each([
    ['austroasiatic-58', 0.006],
    ['indo-european-42', 0.021],
  ])('of %s is as near to Glottolog as plain neighbour joining', async (name, distance) => {
    const { root } = inferTree({ matrix: await matrixOf(sharedData(`trees/${name}.tsv`)) })
    const found = quartetDistance(readTreeFile(sharedData(`trees/${name}.nwk`)).tree.root, root)
    expect(found).toBeGreaterThan(0)
    expect(Number(found.toFixed(3))).toBeLessThanOrEqual(distance)
  })
})

describe('NEXUS', () => {
  const names = ['Old Tobi', "'Āre'āre", 'Areare', '北京', 'Proto']
  async function written(choice: NexusChoice = {}) {
    const { project } = await scratchProject(wordlist(names, '1 1 2 - 1', '1 -1 1? 0 2'), { proto: 'Proto' })
    const path = join(folderWith(), 'out.nex')
    await exportPhylogeny(project, { path }, { format: 'nexus', ...choice })
    return path
  }
  const statesIn = (path: string) => readFileSync(path, 'utf8').match(/(?<= {2})[01?]+$/gm)

  test('has ? for no word and for doubt, 0 for a loan or another word, and no proto-language', async () => {
    expect(statesIn(await written())).toEqual(['101', '100', '01?', '??0'])
    expect(statesIn(await written({ absentAsZero: true }))).toEqual(['101', '100', '010', '000'])
  })

  const python = (script: string, ...args: string[]) =>
    spawnSync('/usr/bin/python3', ['-c', `import dendropy, json, sys; ${script}`, ...args], {
      encoding: 'utf8',
    })

  test.skipIf(skipsWithout(python('').status === 0)).each([
    [false, ['Old Tobi', 'Areare', 'Areare 3', 'Language 4']],
    [true, names.slice(0, 4)],
  ])('is read by DendroPy, with exact names: %s', async (exactNames, labels) => {
    const script = `matrix = dendropy.StandardCharacterMatrix.get(path=sys.argv[1], schema='nexus')
print(json.dumps([[taxon.label, matrix[taxon].symbols_as_string()] for taxon in matrix]))`
    const path = await written({ exactNames })
    expect(JSON.parse(python(script, path).stdout)).toEqual(
      labels.map((label, at) => [label, statesIn(path)![at]]),
    )
    expect(readFileSync(path, 'utf8')).toContain(exactNames ? "'''Āre''āre'" : "Areare = 'Āre'āre")
  })

  test.skipIf(skipsWithout(!spawnSync('mb', ['-v'], { input: '' }).error))('is run by MrBayes', async () => {
    const input = 'set autoclose=yes nowarn=yes\nexecute out.nex\nmcmc ngen=100 nruns=1 nchains=1\nquit\n'
    const { stdout } = spawnSync('mb', { input, cwd: dirname(await written()), encoding: 'utf8' })
    expect(stdout).toMatch(/Successfully read matrix[^]*Analysis completed/)
    expect(stdout).not.toMatch(/error/i)
  })
})
