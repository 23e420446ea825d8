import { isArchive, unpack } from './archive.ts'

/** The start of a file, as text. */
export const opening = (bytes: Buffer): string => bytes.toString('utf8', 0, 4096)

/** Word and Excel put their user's name here when they save. */
export function wasSavedLastByUrform(bytes: Buffer, mainPart: string): boolean {
  const parts = isArchive(bytes) ? unpack(bytes, 'The file') : {}
  const properties = new TextDecoder().decode(parts['docProps/core.xml'])
  return mainPart in parts && properties.includes('<cp:lastModifiedBy>Urform<')
}
