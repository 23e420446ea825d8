// Office kept its documents in OLE compound files until 2003, and still keeps those with a password there.

export function isCompound(bytes: Buffer): boolean {
  return bytes.toString('hex', 0, 8) === 'd0cf11e0a1b11ae1'
}

const mainStreams = new Set(['Workbook', 'Book', 'WordDocument', 'EncryptedPackage'])
const entry = { size: 128, nameLength: 64, type: 66, stream: 2 }

/** The name of the stream that tells what a compound file holds. Those of embedded objects come later in its directory. */
export function mainStreamOf(bytes: Buffer): string | undefined {
  for (let at = 512; at + entry.size <= bytes.length; at += entry.size) {
    const length = bytes.readUInt16LE(at + entry.nameLength)
    if (bytes[at + entry.type] !== entry.stream || length > entry.nameLength) continue
    const name = bytes.toString('utf16le', at, at + length - 2)
    if (mainStreams.has(name)) return name
  }
  return undefined
}
