import {
  cutDown,
  type DatasetForm,
  type DatasetMember,
  type DatasetSet,
} from '../../../core/lexicon/dataset.ts'
import { isPartial } from '../../../core/lexicon/extent.ts'
import type { ImportMode } from '../../../shared/import/merging.ts'
import { packed, type Sql } from '../sql.ts'
import type { Placed } from './baselines.ts'
import { deletedOf, type Former, formKey, setKey } from './former.ts'
import { annotationOf, matchForms, matchSets, Outline, Pairing } from './matching.ts'
import { isSnapshot, type Snapshot } from './snapshot.ts'

/** What a set or form of the source is in the project. `before` is the version that the source revises, if any. */
export interface Link<Item> {
  id: number
  before?: Item
}

/** By their index in the source. What has no link is new. */
export interface Links {
  sets: (Link<DatasetSet> | undefined)[]
  forms: (Link<DatasetForm> | undefined)[]
}

/** Finds a source's sets and forms: first in the `base` that it revises, then in the rest of the project. */
export async function linksOf(
  sql: Sql,
  fresh: Outline,
  hasIds: boolean,
  mode: ImportMode['kind'],
  base: Placed | undefined,
  project: Snapshot,
  present: Outline,
): Promise<Links> {
  const { sets, forms } = fresh.dataset
  const links: Links = { sets: sets.map(() => undefined), forms: forms.map(() => undefined) }
  if (mode === 'add') return links

  if (base) {
    const old = base === project ? present : new Outline(base.dataset)
    const setPairs = new Pairing(base.sets.length, sets.length)
    const formPairs = new Pairing(base.forms.length, forms.length)
    if (isSnapshot(base) && hasIds) {
      const label = (outline: Outline, set: number): string =>
        `${outline.dataset.sets[set]!.code}\n${outline.glossOf(set)}`
      setPairs.by(
        (set) => label(old, set),
        (set) => label(fresh, set),
      )
    }
    matchSets(old, fresh, setPairs, 'versions', hasIds)
    await sql.pause()
    if (isSnapshot(base)) linkMorphemes(fresh, old, base, setPairs, formPairs, links)
    matchForms(old, fresh, setPairs, formPairs, 'versions', mode === 'revise')
    record(setPairs, links.sets, base.sets, base.dataset.sets)
    record(formPairs, links.forms, base.forms, base.dataset.forms)
  }
  if (base === project || ![...links.sets, ...links.forms].includes(undefined)) return links

  const setPairs = pairingOf(links.sets, project.sets)
  const formPairs = pairingOf(links.forms, project.forms)
  matchSets(present, fresh, setPairs, mode === 'join' ? 'ids' : 'strangers', hasIds)
  await sql.pause()
  matchForms(present, fresh, setPairs, formPairs, 'strangers')
  record(setPairs, links.sets, project.sets)
  record(formPairs, links.forms, project.forms)
  return links
}

function record<Item>(
  pairs: Pairing,
  links: (Link<Item> | undefined)[],
  ids: number[],
  befores?: Item[],
): void {
  for (const [index, old] of pairs.oldOf.entries()) {
    if (old >= 0) links[index] ??= { id: ids[old]!, before: befores?.[old] }
  }
}

function pairingOf(links: readonly (Link<unknown> | undefined)[], ids: readonly number[]): Pairing {
  const pairs = new Pairing(ids.length, links.length)
  const positions = new Map(ids.map((id, index) => [id, index]))
  for (const [index, link] of links.entries()) {
    if (link && positions.has(link.id)) pairs.pair(positions.get(link.id)!, index)
  }
  return pairs
}

/**
 * A wide export has a cell for each set that a word is in, with only its cognate part. Such a cell stands for
 * the word, and retypes it only if it shows all of it.
 */
function linkMorphemes(
  fresh: Outline,
  present: Outline,
  project: Snapshot,
  sets: Pairing,
  forms: Pairing,
  links: Links,
): void {
  const { dataset } = fresh
  const isWide = fresh.setsOf.every((homes) => homes.length === 1) && dataset.forms.every(({ code }) => !code)
  if (!isWide || dataset.sets.some(({ members }) => members.some(isPartial))) return
  for (const [set, was] of sets.oldOf.entries()) {
    for (const { form: word, ...extent } of project.dataset.sets[was]?.members ?? []) {
      // An unchanged plain word is linked here too, so that homonyms are told apart by their order.
      const isPlain = !isPartial(extent) && present.setsOf[word]!.length === 1
      const shown = shownPart(project, { form: word, ...extent })
      const part = shown.segments
      const cells = dataset.sets[set]!.members.filter(
        ({ form }) => !links.forms[form] && fresh.languageOf(form) === present.languageOf(word),
      )
      const alike = cells.filter(({ form }) => packed(dataset.forms[form]!.segments) === packed(part))
      const isShown = (form: number): boolean =>
        project.dataset.sets[was]!.members.some(
          (member) =>
            `${present.languageOf(member.form)}\t${shownPart(project, member).text.normalize('NFC')}` ===
            fresh.formKeys[form],
        )
      const namesakes = alike.filter(({ form }) => dataset.forms[form]!.text === shown.text)
      if (isPlain && namesakes.length === 0) continue
      const cell =
        namesakes.find(({ form }) => annotationOf(dataset.forms[form]!) === annotationOf(shown)) ??
        namesakes[0] ??
        alike[0] ??
        cells.find(({ form }) => !isShown(form))
      forms.newOf[word] = cell?.form ?? dataset.forms.length
      if (!cell) continue
      forms.oldOf[cell.form] = word
      links.forms[cell.form] = { id: project.forms[word]!, before: shown }
    }
  }
}

function shownPart({ dataset }: Snapshot, member: DatasetMember): DatasetForm {
  return cutDown(dataset.forms[member.form]!, member)
}

/** Links what an export has and the linguist has deleted since to the rows that are gone, so that it stays deleted. */
export function linkDeleted(
  links: Links,
  { dataset, setsOf }: Outline,
  languages: readonly (number | undefined)[],
  former: Former,
  project: Snapshot,
): void {
  const deleted = deletedOf(former, project)
  for (const [index, set] of dataset.sets.entries()) {
    const id = deleted.sets.get(setKey(set))
    if (id !== undefined) links.sets[index] ??= { id, before: set }
  }
  for (const [index, { language, text }] of dataset.forms.entries()) {
    const link = links.forms[index]
    if (link && link.before?.text.normalize('NFC') === text.normalize('NFC')) continue
    const homes = setsOf[index]!.map((set) => links.sets[set]?.id ?? 0)
    const id = deleted.forms
      .get(formKey(languages[language], text))
      ?.find((form) => homes.length === 0 || homes.some((set) => former.wasMember(set, form)))
    if (id !== undefined) links.forms[index] = { id }
  }
}
