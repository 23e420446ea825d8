import type { PaperSize } from '../../../core/book/settings.ts'

/** A document in no particular format: what the builder makes and every writer renders. */
export interface Document {
  title: string
  subtitle: string
  authors?: string
  /** A4 unless given. */
  paper?: PaperSize
  /** Whether it opens with a title page and contents, and not with a mere heading. */
  isBook?: boolean
  sections: Section[]
  /** For the first pages of a PDF alone: the titles of the sections after them, which the contents list too. */
  laterSections?: string[]
}

export interface Section {
  title: string
  /** One unless given. A section in several columns holds no table. */
  columns?: number
  blocks: Block[]
}

export type Block = Paragraph | Subheading | Table | Tree

export interface Paragraph {
  /** Running `text`, the first line of an `entry`, a `detail` indented under it, or a line of an `index`. */
  kind: 'text' | 'entry' | 'detail' | 'index'
  runs: Run[]
  /** The name by which links lead here: ASCII letters and digits, a letter first. */
  anchor?: string
  /** How many steps further in than usual a `detail` stands, under a lower protoform. */
  depth?: number
  /** What a running head calls an `entry`. */
  guideWord?: string
}

export interface Subheading {
  kind: 'subheading'
  text: string
}

/** What is numbered and can be referred to. The caption has its number already, and stays on one page with it. */
export interface Captioned {
  caption?: Run[]
  anchor?: string
}

/** Every row has as many cells as the header, which is repeated on each page. */
export interface Table extends Captioned {
  kind: 'table'
  /** Each column's share of the width of the page. Unless given, they follow the longest cells. */
  shares?: number[]
  header: Run[][]
  rows: Run[][][]
}

/** A family tree. */
export interface Tree extends Captioned {
  kind: 'tree'
  root: Branch
}

export interface Branch {
  runs: Run[]
  children: Branch[]
}

export type Style = 'bold' | 'italic' | 'subscript'

/** A stretch of text, never of markup. A bare string is upright and leads nowhere. */
export type Run = string | StyledRun

export interface StyledRun {
  text: string
  style?: Style
  /** The anchor that it leads to. */
  link?: string
  /** It is a source as it is stored, which `references.ts` turns into authors and years. */
  isSource?: boolean
}

export function bold(text: string): Run {
  return { text, style: 'bold' }
}

export function italic(text: string): Run {
  return { text, style: 'italic' }
}

/** Bold, unless it has a style already. */
export function emboldened(run: Run): Run {
  return typeof run === 'string' ? bold(run) : { ...run, style: run.style ?? 'bold' }
}

export function joined(pieces: readonly Run[][], separator: string): Run[] {
  return pieces.flatMap((runs, index) => (index === 0 ? runs : [separator, ...runs]))
}

/** Text on one line, without the control characters that XML and TeX refuse. */
export function printable(text: string): string {
  return text.replace(/[\t-\r\u2028\u2029]+/g, ' ').replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '')
}

/** Runs as a writer wants them: printable, none empty, and neighbours of one style made one. */
export function tidied(runs: readonly Run[]): StyledRun[] {
  const tidy: StyledRun[] = []
  for (const given of runs) {
    const run = typeof given === 'string' ? { text: given } : given
    const text = printable(run.text)
    const last = tidy.at(-1)
    if (last && last.style === run.style && last.link === run.link) last.text += text
    else if (text !== '') tidy.push({ ...run, text })
  }
  return tidy
}
