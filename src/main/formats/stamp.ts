import { createHash } from 'node:crypto'
import { strFromU8, strToU8, zipSync } from 'fflate'
import { isArchive, unpack } from './archive.ts'
import type { Content } from './format.ts'

// An export's stamp is the version of the project that it shows, a hyphen, and a digest of the export as written.
// The declared tones may follow, as in `:tones=A+B`, since no format has another place for them.

export const stampHeader = 'URFORM'

const stampPattern = /([a-z][\da-f]{16}-[\da-f]{4})-([\da-f]{8})/i
const noDigest = '00000000'

/** The stamp to write. `sealed` fills in its digest. */
export function stampFor(version: string, tones: readonly string[] = []): string {
  const listed = new URLSearchParams({ tones: tones.join(' ') }).toString().replaceAll('-', '%2D')
  return `${version}-${noDigest}${tones.length > 0 ? `:${listed}` : ''}`
}

/** The tones in the first stamp of a text. */
export function tonesIn(text: string): string[] | undefined {
  const listed = /-[\da-f]{4}-[\da-f]{8}:(tones=[\w%+.*]+)/i.exec(text)?.[1]
  return new URLSearchParams(listed).get('tones')?.split(' ')
}

/** The version in the first stamp of a text. */
export function versionIn(text: string): string | undefined {
  return stampPattern.exec(text)?.[1]!.toLowerCase()
}

function digestOf(texts: readonly string[]): string {
  const digest = createHash('sha256')
  for (const text of texts) digest.update(text)
  return digest.digest('hex').slice(0, noDigest.length)
}

const sheetParts = (parts: Record<string, Uint8Array>): string[] =>
  Object.keys(parts)
    .filter((name) => /^xl\/.*\.xml$/.test(name))
    .sort()

/** The texts that the digest covers. */
function textsOf(content: Content): string[] {
  if (typeof content === 'string') return [content]
  if (content instanceof Map) return [...content.keys()].sort().map((name) => content.get(name)!)
  if (!isArchive(content)) return [Buffer.from(content).toString()]
  const parts = unpack(content, 'The file')
  return sheetParts(parts).map((name) => strFromU8(parts[name]!))
}

/** An export that was written with `stampFor(version)`, with its digest in each stamp. */
export function sealed(content: Content, version: string): Content {
  const stamp = `${version}-${digestOf(textsOf(content))}`
  const seal = (text: string): string => text.replaceAll(stampFor(version), stamp)
  if (typeof content === 'string') return seal(content)
  if (content instanceof Map) return new Map([...content].map(([name, text]) => [name, seal(text)]))
  const parts = unpack(content, 'The export')
  for (const name of sheetParts(parts)) parts[name] = strToU8(seal(strFromU8(parts[name]!)))
  return zipSync(parts)
}

/** Whether an export is still as it was written. Null for anything without a stamp. */
export function sealOf(content: Content): 'intact' | 'broken' | null {
  const texts = textsOf(content)
  const [stamp, version, digest] = texts.map((text) => stampPattern.exec(text)).find(Boolean) ?? []
  if (!stamp) return null
  return digestOf(texts.map((text) => text.replaceAll(stamp, stampFor(version!)))) === digest
    ? 'intact'
    : 'broken'
}
