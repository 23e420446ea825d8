import { UserError } from '../../../core/errors.ts'
import { sameWord } from '../../../core/lexicon/evidence.ts'
import type { ProtoNode } from '../../../core/family/node.ts'
import { auditedCount, verdictOn } from '../../project/audits.ts'
import { resultOf, runsAt, type StoredRun } from '../../project/lab/runs.ts'
import { listSearches } from '../../project/lab/searches.ts'
import { listModels } from '../../project/models.ts'
import type { Project } from '../../project/project.ts'
import { evidenceHash } from '../../project/queries/sets.ts'
import { familyOf } from '../../project/queries/summary.ts'
import { currentNamed } from '../../project/queries/transcriptions.ts'
import type { Selection } from '../../project/sharing/copy.ts'
import type { Sql } from '../../project/sql.ts'
import { divide } from '../lab/splits.ts'
import { type Corpus, corpusOf } from '../training/corpus.ts'
import { holdsOnlyPresent } from './fingerprint.ts'

type Computed = Omit<Selection, 'notes'>

/**
 * Models, audits and the lab's results hold the forms that they were made from. These are the ones that provably
 * hold none that has since been changed or deleted. That can be told only in the current transcription.
 */
export async function computedFromPresent(project: Project): Promise<Computed> {
  const family = await project.read(familyOf)
  const computed: Computed = { models: [], evidence: new Map(), audits: [], runs: [], searches: [] }
  for (const { id } of family.nodes) {
    const node = family.nodeAt(id)
    const hasAny = await project.read(
      (sql) =>
        listModels(sql).some(({ target }) => target === id) ||
        auditedCount(sql, node) + runsAt(sql, node).length > 0,
    )
    if (!hasAny || node.witnesses.length === 0) continue
    const corpus = await corpusOf(project, node)
    const evidence = new Map(corpus.sets.map((set) => [set.id, evidenceHash(set.evidence)]))
    await project.read((sql) => {
      for (const model of listModels(sql).filter((each) => holdsOnlyPresent(sql, each, corpus))) {
        computed.models.push(model.id)
        computed.evidence.set(model.id, evidence)
      }
      if (isAuditPresent(sql, corpus)) computed.audits.push(node)
    })
    const { runs, searches } = await presentRuns(project, corpus)
    computed.runs.push(...runs)
    computed.searches.push(...searches)
  }
  return computed
}

/**
 * A verdict's candidates come from a model that learned from the other sets, so an audit stays whole or not at all.
 * It keeps no record of the sets without a protoform, which can have lent the candidates their sounds.
 */
function isAuditPresent(sql: Sql, { node, sets }: Corpus): boolean {
  const sounds = new Set(
    sets.flatMap(({ protoform, evidence }) =>
      [protoform ?? [], ...evidence.reflexes.map(({ segments }) => segments)].flat(),
    ),
  )
  const standing = sets.filter(({ id, evidence, protoform }) => {
    const verdict = verdictOn(sql, node, id)
    return (
      verdict?.evidence === evidenceHash(evidence) &&
      sameWord(verdict.protoform, protoform ?? []) &&
      verdict.candidates.every(({ segments }) => segments.every((sound) => sounds.has(sound)))
    )
  })
  return standing.length === auditedCount(sql, node)
}

/** A search stays only with all its trials. A run that failed is left out, since its message may name a folder. */
async function presentRuns(project: Project, corpus: Corpus): Promise<Pick<Computed, 'runs' | 'searches'>> {
  const { all, searches, current } = await project.read((sql) => ({
    all: runsAt(sql, corpus.node),
    searches: listSearches(sql),
    current: currentNamed(sql),
  }))
  const hashes = new Map<string, string | null>()
  const present: StoredRun[] = []
  for (const run of all) {
    const { id, status, split, preparation, transcription, record } = run
    if (status === 'failed' || transcription.id !== current.id || transcription.name !== current.name)
      continue
    const key = JSON.stringify([split, preparation])
    if (!hashes.has(key)) hashes.set(key, await dataHashFor(project, corpus.node, run))
    const hash = hashes.get(key)
    if (
      hash &&
      (record?.dataHash ?? hash) === hash &&
      (await project.read((sql) => hasPresentNames(sql, id, corpus)))
    )
      present.push(run)
  }
  const whole = searches.flatMap(({ id }) => {
    const trials = all.filter(({ search }) => search === id)
    return trials.length > 0 && trials.every((trial) => present.includes(trial)) ? id : []
  })
  return {
    runs: present.flatMap(({ id, search }) => (search === null || whole.includes(search) ? id : [])),
    searches: whole,
  }
}

/** Null if the run's split is gone. */
async function dataHashFor(
  project: Project,
  node: ProtoNode,
  { split, preparation }: StoredRun,
): Promise<string | null> {
  try {
    return (await divide(project, node, split, preparation)).hash
  } catch (error) {
    if (error instanceof UserError) return null
    throw error
  }
}

/** The hash of the data leaves out the IDs, glosses and names that a result has too. */
function hasPresentNames(sql: Sql, run: number, corpus: Corpus): boolean {
  const { sets = [], languages = [] } = resultOf(sql, run) ?? {}
  const label = ({ id, code, gloss }: { id: number; code: string; gloss: string }): string =>
    JSON.stringify([id, code, gloss])
  const labels = new Set(corpus.sets.map(label))
  return (
    sets.every((set) => labels.has(label(set))) &&
    languages.every(({ id, name }) => corpus.languages.some((each) => each.id === id && each.name === name))
  )
}
