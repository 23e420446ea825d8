import { stringify } from 'csv-stringify/sync'
import { formatBibliography } from '../../../core/bibliography/bibtex.ts'
import { cladeAt, familyIn } from '../../../core/family/dataset-tree.ts'
import {
  type Dataset,
  type DatasetConcept,
  type DatasetForm,
  type Extra,
  proposalText,
} from '../../../core/lexicon/dataset.ts'
import { formatSlice, spansOf } from '../../../core/lexicon/extent.ts'
import type { Formatted } from '../format.ts'
import { describeOmissions } from '../omissions.ts'
import { headerKey, keptHeader } from '../table/headers.ts'
import { extraCell, extraHeaders, formatException, formatOrigin } from '../table/values.ts'
import { formatNewick } from '../trees/newick.ts'
import { ownGloss, wordlistRows } from '../wordlist.ts'
import { bibliographyName, Citations } from './bibliography.ts'
import { identifiers } from './records.ts'
import { generator, ontology } from './tables.ts'
import { type KeptTerm, keptTerms } from './terms.ts'

export const cldfMetadataName = 'cldf-metadata.json'
/** The files that an export has only if its metadata names them. */
export const optionalCldfFiles = [bibliographyName, 'borrowings.csv', 'trees.csv', 'media.csv']
/** The files of every export. */
export const cldfFileNames = [
  ...['forms.csv', 'languages.csv', 'parameters.csv', 'cognatesets.csv', 'cognates.csv'],
  cldfMetadataName,
]

export function isWrittenCldf(metadata: Buffer): boolean {
  return metadata.includes(`"dc:provenance": "${generator}"`)
}

interface Column<Item> {
  name: string
  cell: (item: Item, index: number) => string | boolean | undefined
  /** Its term in the CLDF ontology. */
  term?: string
  required?: boolean
  separator?: string
  datatype?: 'boolean' | 'decimal' | 'anyURI'
  /** The file whose IDs it holds. */
  references?: string
}

interface WrittenTable {
  url: string
  text: string
  description: object
}

function table<Item>(
  component: string,
  url: string,
  items: readonly Item[],
  columns: readonly Column<Item>[],
): WrittenTable {
  const rows = items.map((item, index) => columns.map(({ cell }) => String(cell(item, index) ?? '')))
  const tableSchema = {
    columns: columns.map(({ name, term, required, separator, datatype = 'string' }) => ({
      // A CSVW name is a URI template variable. The header itself is the title.
      name: name.replace(/^_|\W/gu, (character) =>
        Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&'),
      ),
      titles: /^_|\W/.test(name) ? name : undefined,
      propertyUrl: term && ontology + term,
      datatype,
      required,
      separator,
    })),
    primaryKey: ['ID'],
    foreignKeys: columns
      .filter((column) => column.references)
      .map(({ name, references }) => ({
        columnReference: [name],
        reference: { resource: references, columnReference: ['ID'] },
      })),
  }
  return {
    url,
    text: stringify([columns.map(({ name }) => name), ...rows], { quoted_match: /\r/ }),
    description: { url, 'dc:conformsTo': ontology + component, 'dc:extent': rows.length, tableSchema },
  }
}

/** Names that the reader gives a meaning, besides those of the columns written. */
const reserved = /^(proto_?form|reconstruction|root_?form|(proto|root)_?language(_?id)?|Original_ID)$/i

/**
 * The given columns, then those that were kept from an import, except the one named `skipped`. A kept column has
 * one of `terms` if it has that term's name, and only values that CLDF allows there.
 */
function withKept<Item extends { extra?: Extra }>(
  items: readonly Item[],
  terms: readonly KeptTerm[],
  columns: Column<Item>[],
  skipped?: string,
): Column<Item>[] {
  const kept = extraHeaders(items).filter((header) => header !== skipped)
  const termOf = new Map(
    terms.map((term) => {
      const isAllowed = (cell: string): boolean => cell === '' || (term.allows?.(cell) ?? true)
      const fits = (header: string): boolean =>
        headerKey(header) === headerKey(term.name) &&
        items.every((item) => isAllowed(extraCell(item, header)))
      return [kept.find(fits), term]
    }),
  )
  return columns.concat(
    kept.map((header) => {
      const isFree =
        !reserved.test(header) && columns.every(({ name }) => name.toLowerCase() !== header.toLowerCase())
      const { term, datatype, separator } = termOf.get(header) ?? {}
      return {
        name: keptHeader(header, isFree),
        term,
        datatype,
        separator,
        cell: (item) => extraCell(item, header),
      }
    }),
  )
}

function sourceColumns<Item extends { source?: string }>(citations: Citations): Column<Item>[] {
  return [
    { name: 'Source', term: 'source', separator: ';', cell: ({ source }) => citations.linksIn(source) },
    { name: 'Source_Citation', cell: ({ source }) => citations.wordingOf(source) },
  ]
}

/** The rows of the ParameterTable, and those that each of `meanings` refers to. A meaning such as `arm; hand` may have several. */
function conceptsOf(
  { concepts: described = [] }: Dataset,
  meanings: readonly string[],
): { concepts: DatasetConcept[]; namesOf: Map<string, string[]> } {
  const concepts = new Map(described.map((concept) => [concept.name, concept]))
  const namesOf = new Map(
    [...new Set(meanings)].map((meaning) => {
      const senses = meaning.split('; ')
      return [
        meaning,
        !concepts.has(meaning) && senses.every((sense) => concepts.has(sense)) ? senses : [meaning],
      ]
    }),
  )
  for (const name of [...namesOf.values()].flat()) if (!concepts.has(name)) concepts.set(name, { name })
  return { concepts: [...concepts.values()], namesOf }
}

function idColumn<Item>(ids: readonly string[]): Column<Item> {
  return { name: 'ID', term: 'id', required: true, cell: (_, index) => ids[index] }
}

/** A column for the items' own codes, if these could not all serve as identifiers. */
function codeColumn<Item extends { code?: string }>(
  items: readonly Item[],
  ids: readonly string[],
): Column<Item>[] {
  return items.every(({ code }, index) => code === ids[index])
    ? []
    : [{ name: 'Original_ID', cell: ({ code }) => code }]
}

function tablesOf(dataset: Dataset): { tables: WrittenTable[]; rejected: number } {
  const { languages, target, sets } = dataset
  const citations = new Citations(dataset.bibliography)
  const cited: KeptTerm = {
    name: 'Source',
    term: 'source',
    separator: ';',
    allows: (cell) => citations.wordingOf(cell) === '',
  }
  const { rows, rejected } = wordlistRows(dataset)
  const forms = rows.map((row) => row.form)
  const { concepts, namesOf } = conceptsOf(
    dataset,
    rows.map((row) => row.concept),
  )
  const languageIds = identifiers(languages.map((language) => extraCell(language, 'ID') || language.name))
  const conceptIds = identifiers(
    concepts.map((concept) => extraCell(concept, 'ID') || concept.name || 'unglossed'),
  )
  const conceptId = new Map(concepts.map(({ name }, index) => [name, conceptIds[index]]))
  const formIds = identifiers(forms.map((form) => form.code))
  const setIds = identifiers(sets.map((set) => set.code))
  const rowOf = new Map(
    rows.flatMap((row, index) => row.memberships.map(({ member }) => [member, index] as const)),
  )
  const judgements = sets.flatMap(({ members }, set) =>
    members
      .filter((member) => rowOf.has(member))
      .map((member) => ({ ...member, set, form: rowOf.get(member)! })),
  )

  const tables = [
    table(
      'FormTable',
      'forms.csv',
      forms,
      withKept(forms, keptTerms.FormTable, [
        idColumn(formIds),
        {
          name: 'Language_ID',
          term: 'languageReference',
          required: true,
          references: 'languages.csv',
          cell: (form) => languageIds[form.language],
        },
        {
          name: 'Parameter_ID',
          term: 'parameterReference',
          required: true,
          references: 'parameters.csv',
          separator: namesOf.values().some((names) => names.length > 1) ? ';' : undefined,
          cell: (_, index) =>
            namesOf
              .get(rows[index]!.concept)!
              .map((name) => conceptId.get(name))
              .join(';'),
        },
        { name: 'Form', term: 'form', required: true, cell: (form) => form.text },
        { name: 'Segments', term: 'segments', separator: ' ', cell: (form) => form.segments.join(' ') },
        { name: 'Comment', term: 'comment', cell: (form) => form.note },
        ...sourceColumns(citations),
        { name: 'Loan', datatype: 'boolean', cell: (form) => form.loan },
        { name: 'Form_Origin', cell: formatOrigin },
        { name: 'Gloss', term: 'description', cell: (_, index) => ownGloss(rows[index]!) },
        ...codeColumn(forms, formIds),
      ]),
    ),
    table(
      'LanguageTable',
      'languages.csv',
      languages,
      withKept(
        languages,
        [...keptTerms.LanguageTable, cited],
        [
          idColumn(languageIds),
          { name: 'Name', term: 'name', cell: (language) => language.name },
          { name: 'Reconstruction_Target', datatype: 'boolean', cell: (_, index) => index === target },
          { name: 'Is_Proto', datatype: 'boolean', cell: ({ reconstructed = false }) => reconstructed },
          { name: 'Left_Out', datatype: 'boolean', cell: ({ excluded }) => excluded },
        ],
        'ID',
      ),
    ),
    table(
      'ParameterTable',
      'parameters.csv',
      concepts,
      withKept(
        concepts,
        keptTerms.ParameterTable,
        [
          idColumn(conceptIds),
          { name: 'Name', term: 'name', cell: ({ name }) => name },
          { name: 'Concepticon_ID', term: 'concepticonReference', cell: ({ concepticon }) => concepticon },
        ],
        'ID',
      ),
    ),
    table(
      'CognatesetTable',
      'cognatesets.csv',
      sets,
      withKept(
        sets,
        [...keptTerms.CognatesetTable, cited],
        [
          idColumn(setIds),
          { name: 'Gloss', cell: (set) => set.gloss },
          { name: 'Comment', term: 'comment', cell: (set) => set.note },
          { name: 'Commentary_For_Print', cell: (set) => set.commentary },
          { name: 'Split', cell: (set) => set.part },
          { name: 'Deferred', datatype: 'boolean', cell: (set) => set.deferred },
          { name: 'Unreviewed_Proposal', cell: proposalText },
          { name: 'Proposed_By', cell: (set) => set.proposal?.model },
          ...codeColumn(sets, setIds),
        ],
      ),
    ),
    table('CognateTable', 'cognates.csv', judgements, [
      idColumn(judgements.map((_, index) => String(index + 1))),
      {
        name: 'Form_ID',
        term: 'formReference',
        required: true,
        references: 'forms.csv',
        cell: ({ form }) => formIds[form],
      },
      {
        name: 'Cognateset_ID',
        term: 'cognatesetReference',
        required: true,
        references: 'cognatesets.csv',
        cell: ({ set }) => setIds[set],
      },
      {
        name: 'Segment_Slice',
        term: 'segmentSlice',
        separator: ' ',
        cell: (member) => formatSlice(spansOf(forms[member.form]!.segments, member) ?? []),
      },
      { name: 'Alignment', term: 'alignment', separator: ' ', cell: ({ alignment }) => alignment?.join(' ') },
      { name: 'Doubt', datatype: 'boolean', cell: ({ doubtful }) => doubtful },
      { name: 'Exception', cell: ({ exception }) => formatException(exception) },
      {
        name: 'Status',
        cell: ({ form, status }) => status ?? (forms[form]!.language === target ? 'accepted' : ''),
      },
      { name: 'Own_Preform', cell: ({ preform }) => preform },
      { name: 'Judgement_Origin', cell: ({ origin }) => origin },
      ...sourceColumns(citations),
    ]),
  ]
  return {
    tables: [...tables, ...borrowingTables(dataset, forms, formIds), ...treeTables(dataset, languageIds)],
    rejected,
  }
}

/** A loan refers to its source form if that is just one of the dataset's forms. */
function borrowingTables(
  { languages }: Dataset,
  forms: readonly DatasetForm[],
  formIds: readonly string[],
): WrittenTable[] {
  const loans = forms.flatMap((form, index) => (form.loan ? { ...form, index } : []))
  if (loans.length === 0) return []
  const spelt = Map.groupBy(
    forms.keys(),
    (index) => `${languages[forms[index]!.language]!.name}\t${forms[index]!.text}`,
  )
  function originOf({ donor = '', sourceForm = '', index }: (typeof loans)[number]): string | undefined {
    const found = spelt.get(`${donor}\t${sourceForm}`)?.filter((other) => other !== index)
    return found?.length === 1 ? formIds[found[0]!] : undefined
  }
  return [
    table('BorrowingTable', 'borrowings.csv', loans, [
      idColumn(loans.map((_, index) => String(index + 1))),
      {
        name: 'Target_Form_ID',
        term: 'targetFormReference',
        required: true,
        references: 'forms.csv',
        cell: ({ index }) => formIds[index],
      },
      { name: 'Source_Form_ID', term: 'sourceFormReference', references: 'forms.csv', cell: originOf },
      { name: 'Donor', cell: ({ donor }) => donor },
      { name: 'Source_Form', cell: ({ sourceForm }) => sourceForm },
      { name: 'Stratum', cell: ({ stratum }) => stratum },
    ]),
  ]
}

/** A tree for each root. CLDF labels their nodes with the languages' IDs, as they are. */
function treeTables(dataset: Dataset, languageIds: readonly string[]): WrittenTable[] {
  const family = familyIn(dataset)
  if (!family.hasTree) return []
  const { roots } = family
  const ids = roots.map((_, index) => `tree-${index + 1}`)
  const newick = (root: number): string =>
    formatNewick(
      cladeAt(family, root, (id) => languageIds[id]!),
      String,
    )
  return [
    table('TreeTable', 'trees.csv', roots, [
      idColumn(ids),
      { name: 'Name', term: 'name', cell: () => '1' },
      { name: 'Description', term: 'description', cell: ({ name }) => `The descendants of ${name}` },
      { name: 'Tree_Is_Rooted', term: 'treeIsRooted', datatype: 'boolean', cell: () => true },
      { name: 'Tree_Type', term: 'treeType', cell: () => 'summary' },
      {
        name: 'Media_ID',
        term: 'mediaReference',
        required: true,
        references: 'media.csv',
        cell: (_, index) => ids[index],
      },
    ]),
    table('MediaTable', 'media.csv', roots, [
      idColumn(ids),
      { name: 'Media_Type', term: 'mediaType', required: true, cell: () => 'text/x-nh' },
      {
        name: 'Download_URL',
        term: 'downloadUrl',
        datatype: 'anyURI',
        cell: ({ id }) => `data:text/x-nh;base64,${Buffer.from(newick(id)).toString('base64')}`,
      },
    ]),
  ]
}

/** The files of a CLDF Wordlist by name, and what it cannot hold. */
export function formatCldf(dataset: Dataset, _path?: string, stamp?: string): Formatted {
  const { tables, rejected } = tablesOf(dataset)
  const metadata = {
    '@context': ['http://www.w3.org/ns/csvw', { '@language': 'en' }],
    'dc:conformsTo': `${ontology}Wordlist`,
    'dc:provenance': generator,
    'dc:identifier': stamp,
    'dc:source': dataset.bibliography && bibliographyName,
    dialect: { commentPrefix: null, delimiter: ',', encoding: 'utf-8', header: true },
    tables: tables.map((written) => written.description),
  }
  const files = new Map(tables.map(({ url, text }) => [url, text]))
  if (dataset.bibliography) files.set(bibliographyName, formatBibliography(dataset.bibliography))
  files.set(cldfMetadataName, `${JSON.stringify(metadata, null, 2)}\n`)
  return { content: files, omitted: describeOmissions([['rejected protoforms', rejected]]) }
}
