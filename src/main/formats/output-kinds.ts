import { extname } from 'node:path'
import { UserError } from '../../core/errors.ts'
import type { DictionaryFormat } from '../../shared/export/dictionary.ts'
import type { ExportFormat } from '../../shared/export/formats.ts'
import { isArchive, unpack } from './archive.ts'
import { isWrittenCldf } from './cldf/write.ts'
import { comparisonHeader, comparisonLatexStart } from './comparison-table.ts'
import { titleEnding } from './dictionary/build.ts'
import { readBytes } from './input.ts'
import { isWideExport } from './wide/recognise.ts'

/** Everything that Urform writes at a path of the user's choosing. */
export type OutputKind =
  | ExportFormat
  | DictionaryFormat
  | 'candidates'
  | 'comparison-tsv'
  | 'comparison-latex'
  | 'predictions'
  | 'profile'
  | 'project'

interface Details {
  /** As in "this output is …". */
  name: string
  /** The endings that its name may have. The first is the usual one. */
  endings: readonly string[]
  /** Whether a file is one that Urform wrote. For CLDF it is the metadata. Without this, none can be told from a user's. */
  isOwn?(bytes: Buffer): boolean
}

const tabbed = ['tsv', 'tab', 'txt']
const candidatesHeader =
  'ID\tRANK\tPROTOFORM\tSCORE\tGLOSS\tBEAM_RANK\tBEAM_SCORE\tREFLEX_SCORE\tDERIVES\tPREDICTED\tCONFIDENCE'

const opening = (bytes: Buffer): string => bytes.toString('utf8', 0, 4096)
const startsWith = (text: string) => (bytes: Buffer) => opening(bytes).startsWith(text)

/** Word and Excel put their user's name here when they save. */
const savedLastByUrform = (mainPart: string) => (bytes: Buffer) => {
  const parts = isArchive(bytes) ? unpack(bytes, 'The file') : {}
  const properties = new TextDecoder().decode(parts['docProps/core.xml'])
  return mainPart in parts && properties.includes('<cp:lastModifiedBy>Urform<')
}

/** A title beyond ASCII is in hexadecimal UTF-16. An annotated PDF has a second end. */
function isPrintedDictionary(bytes: Buffer): boolean {
  const inHex = Buffer.from(titleEnding, 'utf16le').swap16().toString('hex').toUpperCase()
  const start = `^%PDF-[^]*?/Title [(<].*(${titleEnding}\\)|${inHex}>)\n/Creator .*\n/Producer \\(Skia/PDF`
  return new RegExp(start).test(opening(bytes)) && bytes.indexOf('%%EOF') === bytes.lastIndexOf('%%EOF')
}

export const outputKinds: Record<OutputKind, Details> = {
  tsv: { name: 'a tab-separated table', endings: tabbed, isOwn: (bytes) => isWideExport(`${bytes}`, '\t') },
  csv: {
    name: 'a comma-separated table',
    endings: ['csv', 'txt'],
    isOwn: (bytes) => isWideExport(`${bytes}`, ','),
  },
  xlsx: { name: 'an Excel workbook', endings: ['xlsx'], isOwn: savedLastByUrform('xl/workbook.xml') },
  lingpy: {
    name: 'a LingPy wordlist',
    endings: tabbed,
    isOwn: (bytes) =>
      opening(bytes).startsWith('ID\tDOCULECT\t') && bytes.includes('\n# urform {"about":"wordlist"'),
  },
  cldf: { name: 'a CLDF folder', endings: [], isOwn: isWrittenCldf },
  docx: { name: 'a Word document', endings: ['docx'], isOwn: savedLastByUrform('word/document.xml') },
  latex: {
    name: 'a dictionary in LaTeX',
    endings: ['tex', 'txt'],
    isOwn: (bytes) =>
      opening(bytes).startsWith('% !TeX program = xelatex\n') &&
      bytes.includes('\\urform_font_for:n') &&
      bytes.includes(`${titleEnding}\\par}`),
  },
  html: {
    name: 'a web page',
    endings: ['html', 'htm'],
    isOwn: (bytes) => opening(bytes).includes(`${titleEnding}</title>\n<style>\n@page { size: A4;`),
  },
  pdf: { name: 'a PDF', endings: ['pdf'], isOwn: isPrintedDictionary },
  candidates: {
    name: 'a tab-separated table of candidates',
    endings: tabbed,
    isOwn: startsWith(`${candidatesHeader}\n`),
  },
  'comparison-tsv': {
    name: 'a tab-separated comparison',
    endings: tabbed,
    isOwn: startsWith(`${comparisonHeader.join('\t')}\n`),
  },
  'comparison-latex': {
    name: 'a comparison in LaTeX',
    endings: ['tex', 'txt'],
    isOwn: startsWith(`${comparisonLatexStart}\n`),
  },
  predictions: { name: 'a comma-separated table of predictions', endings: ['csv', 'txt'] },
  profile: { name: 'a tab-separated profile', endings: tabbed },
  project: { name: 'a project', endings: ['urform'] },
}

/** The endings that promise a format. Any output may have another, or none. */
const knownEndings: ReadonlySet<string> = new Set([
  ...Object.values(outputKinds).flatMap(({ endings }) => endings),
  ...['xls', 'xlsm', 'ods', 'doc', 'odt', 'rtf', 'json', 'xml', 'zip', 'gz'],
])

/** Refuses a name that promises another format. */
export function checkEnding(path: string, kind: OutputKind): void {
  if (/\.urform-(journal|open)$/i.test(path) || (kind !== 'project' && /\.urform$/i.test(path)))
    throw new UserError(`Cannot write ${path}: that is a project's name. Choose another.`)
  const ending = extname(path).slice(1).toLowerCase()
  const { name, endings } = outputKinds[kind]
  if (!knownEndings.has(ending) || endings.includes(ending)) return
  const remedy = endings[0] ? `End the name in .${endings[0]}` : 'Leave the ending out'
  throw new UserError(
    `Cannot write ${path}: the ending .${ending} and the format, ${name}, disagree. ${remedy}.`,
  )
}

/** Whether the file at `path` is Urform's own output of this kind. One that cannot be read is not. */
export function isOwnOutput(path: string, kind: OutputKind): boolean {
  try {
    return outputKinds[kind].isOwn?.(readBytes(path)) ?? false
  } catch (error) {
    if (error instanceof UserError) return false
    throw error
  }
}
