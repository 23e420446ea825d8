import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cladeAt } from '../../src/core/family/dataset-tree.ts'
import { readSource } from '../../src/main/formats/read.ts'
import { exportProject } from '../../src/main/operations/export/exporting.ts'
import { exportPhylogeny } from '../../src/main/operations/export/phylogeny.ts'
import { previewTree, readTreeFile } from '../../src/main/operations/family/tree-files.ts'
import { addReading } from '../../src/main/operations/import/importing.ts'
import { type InputOptions, scratchProject } from '../../src/main/operations/import/input.ts'
import { applyEdit } from '../../src/main/project/edits/apply.ts'
import { Project } from '../../src/main/project/project.ts'
import { familyOf } from '../../src/main/project/queries/summary.ts'
import { exportFormats } from '../../src/shared/export/formats.ts'
import { describeDiff } from '../../src/shared/import/merging.ts'
import { fileWith, folderWith, refusal, tsv } from '../formats/support.ts'
import { atNode, contentOf } from '../support/projects.ts'
import { hasSharedData, sharedData } from '../support/shared.ts'

const words = tsv(
  'Gloss|Proto|A|B|C|D',
  'road|sala|hala|hara|sala|sal',
  'eye||mata|mada|mata|',
  'ash|abu|||apu|abu',
)
const odd = tsv("Gloss|Proto|Old Tobi|'Āre'āre|Sa’a|x_y (1)|7", 'road|sala|hala|hara|sala|sal|sa')

const open = async (table: string, options: InputOptions = { proto: 'Proto' }) =>
  (await scratchProject(fileWith(table), options)).project
const treeIn = (text: string) => readTreeFile(fileWith(text, 't.nwk'), 't.nwk').tree
const adopt = async (project: Project, text: string, prunes = false) =>
  applyEdit(project, { kind: 'adoptTree', tree: { ...treeIn(text), prunes } })

/** As Newick, with sorted children and no quotes. Languages that are not placed follow. */
async function shape(project: Project) {
  const family = await project.read(familyOf)
  const nameOf = (id: number) => family.languages.find((language) => language.id === id)!.name
  const text = ({ name, children }: ReturnType<typeof cladeAt>): string =>
    children.length > 0 ? `(${children.map(text).sort()})${name}` : name!
  return [...family.roots, ...family.unplaced].map(({ id }) => text(cladeAt(family, id, nameOf))).join(' ')
}
async function witnesses(project: Project) {
  const { languages } = await project.read(familyOf)
  return languages.filter(({ id }) => project.node.witnesses.includes(id)).map(({ name }) => name)
}

describe('a tree file', () => {
  test.each([
    ['((A,B)West,C,D)Proto;', '((A,B)West,C,D)Proto'],
    ['[&R] ((a:0.1,b:1e-3)95:2[&x={1,[2]}],\r\n (C,D)0.9/88)', '((A,B)Proto-A–B,(C,D)Proto-C–D)Proto'],
    ['(((A,B)),((C)Old_East,D));', '(((C)Old East,D)Proto-C–D,(A,B)Proto-A–B)Proto'],
    ['((B,C)A,D)proto;', '((B,C)A,D)Proto'],
    ['(A,B)West;', '((A,B)West,C,D)Proto'],
    ['((A,B)West,C)Proto;', '((A,B)West,C)Proto D'],
    ['(((A,B)Proto,C)Top,D);', '(((A,B)Proto,C)Top,D)Proto-A–D'],
    [
      "#NEXUS\nbegin trees; translate 1 A, 2 'B', 3 C, 4 D;\ntree * one = [&R] ((1,2)West,3,4);\nend;",
      '((A,B)West,C,D)Proto',
    ],
  ])('%s places the languages, in a step that undoes', async (text, expected) => {
    const project = await open(words)
    const before = await contentOf(project)
    await adopt(project, text)
    expect(await shape(project)).toBe(expected)
    const once = await contentOf(project)
    await project.undo()
    expect(await contentOf(project)).toEqual(before)
    await project.redo()
    await adopt(project, text)
    expect(await contentOf(project)).toEqual(once)
  })

  test.each([
    ['', 't.nwk is empty'],
    ['A,B', 'line 1, column 1: a Newick tree must start with “(”'],
    ['(A,\n  (B,C;', 'line 2, column 3: this “(” is never closed'],
    ['(A,B));', 'line 1, column 6: this “)” closes no “(”'],
    ['(A,B),C;', 'line 1, column 6: the tree is complete'],
    ['((A,B)(C,D));', 'line 1, column 7: a comma or “)” must come before “(”'],
    ["(A,'B);", 'line 1, column 4: this quotation mark is never closed'],
    ['(A,B[x);', 'line 1, column 5: this comment’s “[” is never closed'],
    ['(A:x,B);', 'line 1, column 4: a branch length must follow'],
    ['(A,,B);', 'line 1, column 4: a leaf has no name'],
    ['(A,B);C,D', 'line 1, column 7: a Newick tree must start'],
    ['(A,B,Zulu,Q);', 'line 1, column 6: there is no language named “Zulu”. Also unknown: Q.'],
    ['(A,(B,a));', 'line 1, column 7: “a” is in the tree twice. It is also at line 1, column 2, as “A”'],
    ['((A,B)X,(C,D)X);', 'line 1, column 14: “X” is in the tree twice'],
    ['((A,B)A,C);', 'line 1, column 7: “A” is in the tree twice'],
    ['#NEXUS begin data; end;', 'a NEXUS file without a tree'],
    ['('.repeat(5000), 'more than 500 levels deep'],
  ])('is refused with its place: case %#', async (text, message) => {
    const project = await open(words)
    expect(await refusal(adopt(project, text))).toContain(message)
    expect((await project.read(familyOf)).hasTree).toBe(false)
  })

  test('replaces an earlier one, keeps the groups that recur, and removes nodes that are left with nothing', async () => {
    const project = await open(words)
    await adopt(project, '(((A,B)West,C)Inner,D)Proto;')
    const text = '((A,B),(C,(D,Zulu))East);'
    const { languages, remarks } = await project.read(previewTree, { ...treeIn(text), prunes: true })
    expect(languages.flatMap(({ name, change }) => (change ? `${name} ${change}` : []))).toEqual([
      'C moved',
      'D moved',
      'West moved',
      'East new',
    ])
    expect(remarks).toEqual(['Pruned: Zulu.', expect.stringMatching(/^Removed.*: Inner\.$/)])
    await adopt(project, text, true)
    expect(await shape(project)).toBe('((A,B)West,(C,D)East)Proto')
  })

  test('names a new node after its languages, also where one is called just Proto', async () => {
    const { languages } = await (await open(words)).read(previewTree, treeIn('((Proto,A),B,C,D)Top;'))
    expect(languages.map(({ name }) => name)).toContain('Proto-Proto–A')
  })

  test('says beforehand which nodes it takes witnesses from', async () => {
    const project = await open(words)
    await adopt(project, '((A,B,C)West,D)Proto;')
    expect((await project.read(previewTree, treeIn('((A,B)West,C,D)Proto;'))).remarks).toEqual([
      'These nodes lose witnesses: West (C).',
    ])
  })

  test('has names as a linguist writes them, and gives them back exactly', async () => {
    const project = await open(odd)
    await adopt(project, `((OLD_TOBI,${"'''Āre''āre'".normalize('NFD')})'Proto-“W”; 1',Sa'a,"x_y (1)",7);`)
    const expected = await shape(project)
    expect(expected).toBe("(('Āre'āre,Old Tobi)Proto-“W”; 1,7,Sa’a,x_y (1))Proto")
    const path = join(folderWith(), 'out.nwk')
    for (let round = 0; round < 2; round++) await exportPhylogeny(project, { path }, { format: 'newick' })
    expect(await shape(await open(odd, { proto: 'Proto', tree: path }))).toBe(expected)
    expect(await refusal(readSource(path, {}))).toContain('is a Newick tree')
  })

  test('of a project without a tree has its languages under its proto-language', async () => {
    const path = join(folderWith(), 'out.nwk')
    await exportPhylogeny(await open(words), { path }, { format: 'newick' })
    expect(readFileSync(path, 'utf8')).toBe('(A,B,C,D)Proto[Written by Urform];\n')
  })

  test('lets --proto name a node, which must have witnesses', async () => {
    const tree = fileWith('((A,B)West,C,D)Proto;', 't.nwk')
    expect(await witnesses(await open(words, { tree, proto: 'west' }))).toEqual(['A', 'B'])
    expect(await refusal(open(words, { tree, proto: 'C' }))).toMatch(
      /C has no witnesses.*t\.nwk\. The nodes are: Proto, West/,
    )
    expect(await refusal(open(words, { tree, proto: 'East' }))).toContain('has no node named “East”')
  })
})

describe('a SUBGROUP column', () => {
  const list = (...rows: string[]) =>
    tsv('DOCULECT|SUBGROUP|CONCEPT|IPA|COGID', ...rows.map((row) => `${row}|eye|mata|1`))
  test.each([
    [['Latin|', 'A|West', 'B|west', 'C|East', 'D|'], 'Latin', '((A,B)Proto-West,C,D)Latin'],
    [['A|W > N', 'B|W > N', 'C|W', 'D|E'], 'Proto-W', '(((A,B)Proto-N,C)Proto-W,D)Proto-language'],
    [['ProtoAll|', 'ProtoWest|', 'A|West', 'B|West', 'C|'], 'ProtoWest', '((A,B)ProtoWest,C)ProtoAll'],
    [['Proto|All', 'A|All', 'B|All'], 'Proto', '(A,B)Proto'],
  ])('%j is a tree', async (rows, proto, expected) => {
    expect(await shape(await open(list(...rows), { proto }))).toBe(expected)
  })

  test('hangs from the project’s proto-language, and does not undo the linguist’s changes when it comes again', async () => {
    const project = await open(words)
    const path = fileWith(list('A|West', 'B|West', 'C|'))
    const bring = async () => addReading(project, path, await readSource(path, {}))
    await bring()
    expect(await shape(project)).toBe('((A,B)Proto-West,C)Proto D')
    await applyEdit(project, { kind: 'placeLanguages', languages: [2], parent: null })
    await bring()
    expect(await shape(project)).toBe('((B)Proto-West,C)Proto A D')
  })
})

describe('an export', () => {
  test.each(['cldf', 'lingpy'] as const)('in %s carries the tree to a new project', async (format) => {
    const project = await open(odd)
    await adopt(project, "((Old_Tobi,'Sa’a')'West 1',('x_y (1)')'7')Proto;")
    await applyEdit(project, { kind: 'changeLanguages', languages: [2], excluded: true })
    const path = join(folderWith(), 'out')
    for (let round = 0; round < 2; round++) await exportProject(...atNode(project), { path }, { format })
    expect((await contentOf((await scratchProject(path, {})).project)).languages).toEqual(
      (await contentOf(project)).languages,
    )
  })

  test.skipIf(spawnSync('cldf', ['--help']).status !== 0)('with a tree is valid for pycldf', async () => {
    const project = await open(odd)
    await adopt(project, "((Old_Tobi,'Sa’a')'West 1',('x_y (1)')'7')Proto;")
    const path = join(folderWith(), 'out')
    await exportProject(...atNode(project), { path }, { format: 'cldf' })
    expect(
      spawnSync('cldf', ['validate', join(path, 'cldf-metadata.json')], { encoding: 'utf8' }),
    ).toMatchObject({ status: 0, stdout: '' })
  })

  test.each(exportFormats)('in %s, made with another node in view, changes nothing', async (format) => {
    const project = await open(words)
    await adopt(project, '((A,B)West,C,D)Proto;')
    const choose = (kind: 'accept' | 'reject', set: number, text: string) =>
      applyEdit(project, { kind, set, segments: [...text], model: null })
    await choose('reject', 1, 'zala')
    await applyEdit(project, { kind: 'defer', set: 2, deferred: true })
    await project.view(6)
    await choose('accept', 1, 'hara')
    await choose('accept', 1, 'hala')
    await choose('reject', 2, 'mada')
    const path = join(folderWith(), `out.${format}`)
    await exportProject(...atNode(project), { path }, { format })
    await applyEdit(project, { kind: 'placeLanguages', languages: [5], parent: null })
    for (const [node, name] of [
      [6, 'West'],
      [1, 'Proto'],
    ] as const) {
      await project.view(node)
      const state = async () => [await contentOf(project), (await project.read(familyOf)).target]
      const before = await state()
      // The command line names no proto-language, and the window names the one in view.
      for (const proto of [undefined, name]) {
        const reading = { ...(await readSource(path, { proto })), keepsTarget: !proto }
        expect(describeDiff(await addReading(project, path, reading, 'closest'))).toEqual([])
        expect(await state()).toEqual(before)
      }
    }
  })
})

describe('a CLDF TreeTable', () => {
  const term = (name: string) => `http://cldf.clld.org/v1.0/terms.rdf#${name}`
  const table = (component: string, url: string, ...terms: string[]) => ({
    ...{ url, 'dc:conformsTo': term(component) },
    tableSchema: { columns: terms.map((name) => ({ name, propertyUrl: term(name) })) },
  })
  const dataset = (url: string, files = {}) =>
    folderWith({
      'cldf-metadata.json': JSON.stringify({
        tables: [
          table('FormTable', 'f.csv', 'id', 'languageReference', 'form'),
          table('LanguageTable', 'l.csv', 'id', 'name'),
          table('TreeTable', 't.csv', 'id', 'name', 'mediaReference'),
          table('MediaTable', 'm.csv', 'id', 'downloadUrl'),
        ],
      }),
      'f.csv': 'id,languageReference,form\n1,a,ka\n',
      'l.csv': 'id,name,Glottocode,Is_Proto\na,Aa,aaaa1234,false\nb,Protonese,,false\nc,Cc,,\nu,Ur,,true\n',
      't.csv': 'id,name,mediaReference\n1,best,m\n',
      'm.csv': `id,downloadUrl\nm,"${url}"\n`,
      ...files,
    })
  const read = async (folder: string) => {
    const {
      dataset: { languages },
      notices,
    } = await readSource(folder, {})
    return [
      languages
        .map(
          ({ name, parent, reconstructed }) =>
            `${reconstructed ? '*' : ''}${name}<${languages[parent ?? -1]?.name ?? ''}`,
        )
        .join(' '),
      notices.map(({ message }) => message).join(' '),
    ]
  }

  test.each([
    ['data:text/x-nh,((a%2Cb)West,c)u', {}],
    ['t.nex', { 't.nex': '#NEXUS\nbegin trees; tree other = (a,b,c); tree best = ((a,b)West,c); end;' }],
    ['t.nwk', { 't.nwk': "(('Other [aaaa1234][aaa]-l-',b)'West [west1234]',c)u;" }],
  ])('is read from %s', async (url, files) => {
    expect((await read(dataset(url, files)))[0]).toBe('Aa<West Protonese<West Cc<Ur *Ur< *West<Ur')
  })

  test.each([
    ['../t.nwk', 'lies outside'],
    ['data:,((a,b),c', 'm.csv, row 2, line 1, column 1: this “(” is never closed'],
  ])('that cannot be read costs only the tree: %s', async (url, message) => {
    expect(await read(dataset(url))).toEqual(['Aa< Protonese< Cc< *Ur<', expect.stringContaining(message)])
  })
})

describe.skipIf(!hasSharedData)('published data', () => {
  const mcd = sharedData('formats/cldf/mcd')
  const chuukic = () =>
    readFileSync(sharedData('benchmarks/chuukic.tsv'), 'utf8').split('\n')[0].split('\t').slice(4)

  test('Proto-Chuukic has its twelve languages with the whole tree', async () => {
    const { project } = await scratchProject(mcd, {
      proto: 'Proto-Chuukic',
      tree: sharedData('formats/micronesian.nwk'),
    })
    expect((await witnesses(project)).sort()).toEqual(chuukic().sort())
  })

  test('with mcd’s own tree it has no ancestor or outgroup, but the Pohnpeic languages, which that does not place', async () => {
    const { project, notices } = await scratchProject(mcd, { proto: 'Proto-Chuukic' })
    expect((await witnesses(project)).sort()).toEqual(
      [...chuukic(), 'Mokilese', 'Ngatchikese', 'Pingilapese', 'Pohnpeian'].sort(),
    )
    expect(notices.map(({ message }) => message)).toContainEqual(
      expect.stringContaining('counted as witnesses at every node'),
    )
  })

  test('no daughter in a benchmark table is taken for a proto-language', async () => {
    for (const name of readdirSync(sharedData('benchmarks'))) {
      const lines = readFileSync(sharedData(`benchmarks/${name}`), 'utf8').split('\n', 200)
      const [proto, ...daughters] = lines[0].split('\t').slice(3)
      const project = Project.inMemory()
      await addReading(project, name, await readSource(fileWith(lines.join('\n')), { proto }))
      expect(await witnesses(project)).toEqual(daughters)
    }
  })
})
