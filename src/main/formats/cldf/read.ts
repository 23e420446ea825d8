import { UserError } from '../../../core/errors.ts'
import type { Dataset, Notice } from '../../../core/lexicon/dataset.ts'
import type { ReadOptions } from '../../../shared/import/preview.ts'
import { choose, findName, finishReading, type Reading } from '../reading.ts'
import type { Source } from '../source.ts'
import { Citations, parseBibliography } from './bibliography.ts'
import type { Volume } from './folders.ts'
import { findPlaceholderNotes } from './placeholder-notes.ts'
import { borrowingColumns, readBorrowings } from './read-borrowings.ts'
import { applyMarks, memberColumns, readCognates, setColumns, SetIndex } from './read-cognates.ts'
import { readConcepts } from './read-concepts.ts'
import { readForms } from './read-forms.ts'
import { LanguageIndex } from './read-languages.ts'
import { addRoots } from './read-roots.ts'
import { rolesOf } from './roles.ts'
import type { SliceUnit } from './slices.ts'
import { type CldfFiles, type CldfTable, openCldf } from './tables.ts'
import { keptTerms, withUsualNames } from './terms.ts'
import { readTrees } from './trees.ts'
import { findUnknownGraphemes } from './unknown-graphemes.ts'

const markRoles = {
  alignment: 'alignment',
  doubtful: 'doubt',
  exception: 'exception',
  status: 'status',
} as const

/** Reads a CLDF Wordlist (Forkel et al. 2018) from its metadata file. */
export function readCldf(
  volume: Volume,
  path: string,
  options: ReadOptions,
  progress?: Source['progress'],
): Reading {
  const files = openCldf(volume, path, options.encoding)
  const { isExport, version } = files
  const open = (component: keyof typeof keptTerms): CldfTable | null =>
    withUsualNames(files.open(component), keptTerms[component])
  const formTable = open('FormTable')
  if (!formTable) throw new UserError(`${path} is not a CLDF Wordlist: it has no FormTable.`)
  const dataset: Dataset = { languages: [], target: null, forms: [], sets: [] }
  if (files.tones) dataset.tones = files.tones
  const notices = addBibliography(files, dataset)
  const citations = new Citations(dataset.bibliography)
  const languages = new LanguageIndex(open('LanguageTable'), dataset, path)
  const concepts = readConcepts(open('ParameterTable'))
  if (concepts.described.length > 0) dataset.concepts = concepts.described

  const roles = rolesOf(formTable, concepts, isExport, options)
  const coding = roles.indexOf('cognates')
  const isChosen = coding >= 0 && (options.cognates !== undefined || options.roles?.[coding] === 'cognates')
  const cognateTable = isChosen ? null : files.open('CognateTable')
  if (cognateTable && coding >= 0) roles[coding] = 'ignore'
  const setTable =
    isChosen && formTable.columns[coding]!.term !== 'cognatesetReference' ? null : open('CognatesetTable')

  const forms = readForms(formTable, roles, { dataset, languages, concepts, citations, options, progress })
  const borrowings = files.open('BorrowingTable')
  notices.push(...readBorrowings(borrowings, dataset, forms.byId))
  const sets = new SetIndex()
  const roots = sets.describe(setTable)
  sets.join(forms.coded, dataset)
  const isByMorpheme = formTable.columns[roles.indexOf('segments')]?.separator?.includes('+')
  const units: SliceUnit[] = isExport
    ? ['segments']
    : isByMorpheme
      ? ['morphemes', 'segments']
      : ['segments', 'morphemes']
  const cognateNotices = cognateTable
    ? readCognates(cognateTable, dataset, sets, forms.byId, citations, units)
    : []
  const rootNotices = [...sets.joinHeads(forms.byId), ...addRoots(roots, dataset, languages)]
  dataset.sets = sets.finish(dataset)
  applyMarks(dataset, forms.marks, formTable.columns[roles.indexOf('alignment')]?.name ?? '')
  const findings = [findUnknownGraphemes(dataset, options), findPlaceholderNotes(dataset, options)]
  if (dataset.sets.length === 0)
    notices.push({ kind: 'warning', message: 'The dataset has no cognate sets.' })

  if (options.proto !== undefined) {
    const names = dataset.languages.map((language) => language.name)
    const ids = [...languages.ids.keys()]
    const id = findName(names, options.proto) < 0 ? ids[findName(ids, options.proto)] : undefined
    dataset.target = id === undefined ? choose(names, options.proto, 'language', path) : languages.get(id)
  }
  const trees = readTrees(
    files,
    new Map([...languages.ids].map(([id, index]) => [id, dataset.languages[index]!.name])),
    notices,
  )
  return finishReading(path, {
    dataset,
    trees,
    notices: [
      forms.notices,
      ...findings.map((found) => found.notices),
      notices,
      rootNotices,
      cognateNotices,
    ].flat(),
    questions: [...forms.questions, ...findings.flatMap(({ questions }) => questions)].filter(
      ({ id }) => !options.confirmed?.includes(id),
    ),
    preview: forms.preview(),
    columns: {
      sets: [...setColumns(setTable), ...(roles.includes('split') ? ['part'] : [])],
      forms: [...new Set([...forms.columns, ...borrowingColumns(borrowings)])],
      members: [
        ...memberColumns(cognateTable),
        ...Object.entries(markRoles).flatMap(([property, role]) => (roles.includes(role) ? property : [])),
        ...(cognateTable || coding >= 0 ? ['set'] : []),
      ],
    },
    isExport,
    version,
  })
}

/** One that cannot be read costs only a notice. */
function addBibliography(files: CldfFiles, dataset: Dataset): Notice[] {
  try {
    const bibliography = parseBibliography(files.bibtex())
    if (bibliography.length > 0) dataset.bibliography = bibliography
    return []
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return [{ kind: 'skipped', message: `The bibliography was left out. ${error.message}` }]
  }
}
