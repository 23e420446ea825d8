import { createHash } from 'node:crypto'
import { UserError } from '../../../core/errors.ts'
import { type ProtoNode, subgroupsAt } from '../../../core/family/node.ts'
import { dealBalanced, etymonOf } from '../../../core/training/balanced-split.ts'
import { asTheyAre, type Preparation } from '../../../core/training/preparation.ts'
import { deal } from '../../../core/training/splits.ts'
import {
  hasPart,
  labDefaults,
  type NewSplit,
  type RunOrder,
  type ScoredPart,
  type SplitView,
} from '../../../shared/lab/contract.ts'
import { applyEdit } from '../../project/edits/apply.ts'
import { listSplits, placesIn } from '../../project/lab/splits.ts'
import type { Project } from '../../project/project.ts'
import {
  type Corpus,
  corpusOf,
  type CorpusSet,
  isScorable,
  storedParts,
  tooFewToScore,
  without,
} from '../training/corpus.ts'
import { expanded, filtered } from '../training/prepare.ts'
import { holdOut } from '../training/tested-run.ts'

/** Those of today's sets that pass the filter, with their places in one split. */
export interface Divided extends Corpus {
  places: ReadonlyMap<number, string>
  preparation: Preparation
  /** Changes with anything that could change a run on this split. */
  hash: string
}

/** The sets that teach, those that choose among epochs and tune the reranker, and those that are scored. */
export type Roles = Record<'train' | 'tune' | 'scored', CorpusSet[]>

/** The same sets tune every run, so that seeds differ in the model alone. */
const tuningSeed = 1

/**
 * Deals the sets that can be scored into folds, or else 70, 10 and 20 in a hundred into training, dev and test.
 * Imported test sets stay the test sets, but a balanced split leaves them out and has its own.
 * It is one step of the history. Answers with the id of the split.
 */
export async function makeSplit(project: Project, node: ProtoNode, order: NewSplit): Promise<number> {
  const { folds, balanced, seed } = order
  if (folds && balanced) throw new UserError('A balanced split has no folds. Ask for one or the other.')
  const { sets } = await corpusOf(project, node)
  const kept = balanced ? [] : sets.filter(({ part }) => part === 'test')
  const pool = sets.filter((set) => set.part !== 'test' && isScorable(set))
  const { title, shares } = schemeOf(order, kept.some(isScorable))
  const sizes = Object.values(shares)
  const dealt = balanced ? dealBalanced(pool, sizes, seed, sets) : deal(pool, sizes, seed)
  if (dealt.some((part) => part.length === 0)) {
    throw tooFewToScore(
      `Too few sets have both a reflex and a protoform of yours to make ${folds ? `${folds} folds` : 'a split'}: ` +
        `there are ${pool.length}. Add protoforms in the lexicon.`,
      sets,
    )
  }
  const places = new Map(kept.map(({ id }) => [id, 'test']))
  for (const [index, part] of Object.keys(shares).entries())
    for (const { id } of dealt[index] ?? []) places.set(id, part)
  const label = folds ? 'Make folds' : 'Make a split'
  return (await applyEdit(project, { kind: 'addSplit', label, node, stem: `${title}, seed ${seed}`, places }))
    .created!
}

function schemeOf(
  { folds, balanced }: NewSplit,
  hasTestSets: boolean,
): { title: string; shares: Record<string, number> } {
  if (folds) {
    const shares = Object.fromEntries(Array.from({ length: folds }, (_, index) => [index + 1, 1]))
    return { title: `${folds} folds`, shares }
  }
  if (balanced) return { title: 'Balanced split', shares: { train: 80, dev: 10, test: 10 } }
  return { title: 'Random split', shares: { train: 70, dev: 10, ...(hasTestSets ? {} : { test: 20 }) } }
}

/** The split named, or else the first that has the part. If none has it, one is made. */
export async function splitFor(
  project: Project,
  node: ProtoNode,
  part: ScoredPart,
  wanted?: number,
): Promise<SplitView> {
  const splits = await project.read(listSplits, node)
  // The imported split was made for the project's proto-language, and may hold out no protoform of another.
  const importedFits =
    node.scope === 0 ||
    (await corpusOf(project, node)).sets.some((set) => set.part === part && isScorable(set))
  const split = splits.find((each) =>
    wanted === undefined ? hasPart(each, part) && (importedFits || !each.imported) : each.id === wanted,
  )
  if (split && hasPart(split, part)) return split
  if (split)
    throw new UserError(`The split "${split.name}" has no ${part === 'folds' ? part : `${part} part`}.`)
  if (wanted !== undefined) throw new UserError(`There is no split ${wanted}.`)
  const made = await makeSplit(project, node, {
    folds: part === 'folds' ? labDefaults.folds : undefined,
    seed: 1,
  })
  return splitFor(project, node, part, made)
}

export async function divide(
  project: Project,
  node: ProtoNode,
  split: RunOrder['split'],
  preparation = asTheyAre,
): Promise<Divided> {
  const corpus = await corpusOf(project, node)
  const sets = filtered(corpus.sets, preparation.sets)
  // The id of a split that was undone goes to the next one, so the name must fit too.
  const places = await project.read((sql) =>
    listSplits(sql, node).some(({ id, name }) => id === split.id && name === split.name)
      ? placesIn(sql, split.id)
      : null,
  )
  if (!places) throw new UserError(`The split "${split.name}" no longer exists.`)
  const hash = createHash('sha256').update(JSON.stringify([preparation.sets, preparation.tuples]))
  for (const subgroup of subgroupsAt(node)) hash.update(JSON.stringify(subgroup))
  for (const { id, part, reflexes, evidence, protoform, gold } of sets) {
    if (evidence.reflexes.length > 0)
      hash.update(JSON.stringify([id, places.get(id), part === 'test', reflexes, evidence, protoform, gold]))
  }
  return { ...corpus, sets, preparation, places, hash: hash.digest('hex').slice(0, 16) }
}

/**
 * No scored set and no test set teaches or tunes. A set that joined the project after the split was made teaches,
 * unless it has the protoform of a set that is held out. Only the linguist's own protoforms tune or score.
 */
export function rolesOf(
  { sets, places, preparation }: Divided,
  { on, fold }: Pick<RunOrder, 'on' | 'fold'>,
): Roles {
  const asked = on === 'folds' ? String(fold) : on
  const isHeld = ({ id, part }: CorpusSet): boolean =>
    places.get(id) === asked || places.get(id) === 'test' || part === 'test'
  const held = new Set(sets.filter(isHeld).map(etymonOf))
  const scored = sets.filter(
    (set) => places.get(set.id) === asked && isScorable(set) && (on === 'test' || set.part !== 'test'),
  )
  if (scored.length === 0) {
    throw new UserError(
      `There is nothing to score: no set in ${on === 'folds' ? `fold ${fold}` : `the ${on} part`} has both a reflex and a protoform of yours.`,
    )
  }
  const { train, dev } = storedParts(
    sets
      .filter((set) => (places.has(set.id) ? !isHeld(set) : !held.has(etymonOf(set))))
      .map((set) => ({ ...set, part: places.get(set.id) === 'dev' ? 'dev' : null })),
  )
  const tune = dev.some(isScorable) ? dev.filter(isScorable) : holdOut(train.filter(isScorable), tuningSeed)
  return {
    train: expanded(without(train, tune), preparation),
    tune: expanded(tune, preparation),
    scored: expanded(scored, preparation),
  }
}
