import { familyIn } from '../../../core/family/dataset-tree.ts'
import { isProtoName, nameKey } from '../../../core/family/names.ts'
import { rootName, someOf } from '../../../core/family/placement.ts'
import { isNoForm } from '../../../core/lexicon/cell.ts'
import type { Dataset, Extra, Notice } from '../../../core/lexicon/dataset.ts'
import { likelyProto } from '../reading.ts'
import { headerKey } from '../table/headers.ts'

/** What each language has in a kept column of its own or of its forms, the commonest value first. */
function valuesOf({ languages, forms }: Dataset, headers: readonly string[]): string[][] {
  const isWanted = new Map<string, boolean>()
  const counts = languages.map(() => new Map<string, number>())
  function count(language: number, extra: Extra = {}): void {
    for (const header in extra) {
      if (!isWanted.has(header)) isWanted.set(header, headers.includes(headerKey(header)))
      if (!isWanted.get(header) || isNoForm(extra[header]!)) continue
      counts[language]!.set(extra[header]!, (counts[language]!.get(extra[header]!) ?? 0) + 1)
    }
  }
  languages.forEach(({ extra }, index) => count(index, extra))
  for (const { language, extra } of forms) count(language, extra)
  return counts.map((values) => [...values].sort(([, one], [, other]) => other - one).map(([value]) => value))
}

const protoOf = (group: string): string => (isProtoName(group) ? group : `Proto-${group}`)
const groupKey = (group: string): string => nameKey(protoOf(group))

/** Makes a tree of a SUBGROUP column. A cell such as `West > Northwest` gives several levels. */
export function placeBySubgroups(dataset: Dataset): Notice[] {
  const { languages } = dataset
  const values = valuesOf(dataset, ['subgroup'])
  if (values.every(({ length }) => length === 0)) return []
  // An ancestor such as Latin is in no subgroup.
  const likely = languages.map(({ name }) => name).indexOf(likelyProto(dataset) ?? '')
  const target = dataset.target ?? (values[likely]?.length === 0 ? likely : null)
  const paths = values.map(([value = '']) => value.split(/[>/]/).flatMap((group) => group.trim() || []))
  const pathKey = (path: readonly string[]): string => path.map(groupKey).join('/')
  const mayBeNode = (index: number): boolean => languages[index]!.reconstructed === true || index === target
  const daughters = [...languages.keys()].filter((index) => !mayBeNode(index))
  const within = (path: readonly string[]): number =>
    daughters.filter((index) => pathKey(paths[index]!.slice(0, path.length)) === pathKey(path)).length
  const groups = new Map(
    paths
      .flatMap((path) => path.map((_, depth) => path.slice(0, depth + 1)))
      .toReversed()
      .map((path) => [pathKey(path), path]),
  )
  const sizes = new Map([...groups].map(([key, path]) => [key, within(path)]))
  if (![...sizes.values()].some((size) => size > 1 && size < daughters.length)) return []

  // A subgroup's proto-language is the one that is named after it, or else the only one that is listed in it.
  const protos = [...languages.keys()].filter(mayBeNode)
  const nodes = new Map<string, number>()
  const isFree = (index: number): boolean => ![...nodes.values()].includes(index)
  for (const [key, path] of groups) {
    const namesake = protos.find(
      (index) => isFree(index) && groupKey(languages[index]!.name) === groupKey(path.at(-1)!),
    )
    if (namesake !== undefined && sizes.get(key)! > 0) nodes.set(key, namesake)
  }
  for (const key of groups.keys()) {
    const listed = protos.filter(
      (index) => isFree(index) && index !== target && pathKey(paths[index]!) === key,
    )
    if (!nodes.has(key) && listed.length === 1 && sizes.get(key)! > 0) nodes.set(key, listed[0]!)
  }
  function add(wanted: string): number {
    let name = wanted
    for (let copy = 2; languages.some((language) => nameKey(language.name) === nameKey(name)); copy++)
      name = `${wanted} ${copy}`
    return languages.push({ name, reconstructed: true }) - 1
  }
  const spare = protos.filter(isFree)
  const whole = [...groups].find(([key, path]) => path.length === 1 && sizes.get(key) === daughters.length)
  const root =
    (whole && nodes.get(whole[0])) ??
    (spare.includes(target ?? -1)
      ? target!
      : spare.length === 1
        ? spare[0]!
        : add(whole ? protoOf(whole[1][0]!) : rootName))
  if (whole) nodes.set(whole[0], root)

  function nodeOf(path: readonly string[]): number {
    if (path.length === 0) return root
    const [key, above] = [pathKey(path), nodeOf(path.slice(0, -1))]
    if (!nodes.has(key) && sizes.get(key)! < 2) return above
    if (!nodes.has(key)) nodes.set(key, add(protoOf(groups.get(key)!.at(-1)!)))
    const node = nodes.get(key)!
    if (node !== root) languages[node]!.parent = above
    return node
  }
  for (const index of daughters) languages[index]!.parent = nodeOf(paths[index]!)

  return values.flatMap((found, index): Notice[] =>
    new Set(found.map(nameKey)).size > 1
      ? [
          {
            kind: 'warning',
            message: `${languages[index]!.name} is in several subgroups: ${someOf(found)}. The commonest, ${found[0]}, was taken.`,
          },
        ]
      : [],
  )
}

/** Where a tree covers one of the source's groups, a language outside both would count at every node as one that is not placed. */
export function leaveOutgroupsOut(dataset: Dataset): Notice[] {
  const family = familyIn(dataset)
  const groups = valuesOf(dataset, ['subgroup', 'group']).map(([group]) => group)
  const covered = new Set(family.languages.flatMap(({ id }) => (family.isPlaced(id) && groups[id]) || []))
  if (covered.size !== 1 || (family.target !== null && !family.isPlaced(family.target))) return []
  const outside = family.unplaced.filter(
    ({ id, reconstructed }) => !reconstructed && !covered.has(groups[id] ?? ''),
  )
  if (outside.length === 0) return []
  for (const { id } of outside) dataset.languages[id]!.excluded = true
  const names = someOf(outside.map(({ name }) => name))
  return [
    {
      kind: 'changed',
      message: `Left out of the analysis, since they are outside the tree and its group, ${[...covered]}: ${names}. Their forms are imported.`,
    },
  ]
}
